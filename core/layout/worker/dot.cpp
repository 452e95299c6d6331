#include "core/layout/worker/dot.h"

#include <gvc.h>

#include <algorithm>
#include <climits>
#include <memory>
#include <span>
#include <utility>
#include <vector>

/// Graphviz's network simplex. libgvc exports it for the dot plugin, but installs no header for it.
extern "C" int rank(Agraph_t* graph, int balance, int mostIterations);

namespace netlens {
namespace {

constexpr int kNoBalancing = 0;

/// dot finds x coordinates by ranking an auxiliary graph, in which a rank is one unit of width (Gansner and others, "A
/// Technique for Drawing Directed Graphs", 4.2). We give Graphviz that graph ourselves, because dot's usual input
/// cannot say that a row's order is fixed, or that a box is several rows tall. Like dot's own, it is made of bare
/// records: going through `gvLayout`, with named nodes and attributes, takes many times as long as the ranking.
class AuxiliaryGraph {
public:
    explicit AuxiliaryGraph(const Piece& piece) : m_columns(piece.columns), m_nodes(m_columns + piece.pulls.size()) {
        m_edges.reserve(piece.gaps.size() + 2 * piece.pulls.size());
        for (const Piece::Gap& gap : piece.gaps) addEdge(m_nodes[gap.left], m_nodes[gap.right], gap.distance, 0);
        for (std::size_t index = 0; index < piece.pulls.size(); ++index) {
            const Piece::Pull& pull = piece.pulls[index];
            Node& leftEnd = m_nodes[m_columns + index];
            addEdge(leftEnd, m_nodes[pull.from], std::max(0, -pull.distance), pull.weight);
            addEdge(leftEnd, m_nodes[pull.to], std::max(0, pull.distance), pull.weight);
        }
    }

    [[nodiscard]] Message place() && {
        const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph(agopen(nullptr, Agdirected, nullptr), agclose);
        agbindrec(graph.get(), const_cast<char*>("Agraphinfo_t"), sizeof(Agraphinfo_t), 1);
        for (auto node = m_nodes.rbegin(); node != m_nodes.rend(); ++node) {
            node->object.base.data = &node->info.hdr;
            node->info.in = listOf(node->in);
            node->info.out = listOf(node->out);
            node->info.next = std::exchange(GD_nlist(graph.get()), &node->object);
        }
        if (rank(graph.get(), kNoBalancing, INT_MAX) != 0) return {};
        Message xs;
        for (const Node& node : std::span(m_nodes).first(m_columns)) xs.push_back(node.info.rank);
        return xs;
    }

private:
    struct Node {
        Agnode_t object{};
        Agnodeinfo_t info{};
        std::vector<Agedge_t*> in;
        std::vector<Agedge_t*> out;
    };
    struct Edge {
        Agedgepair_t halves{};
        Agedgeinfo_t info{};
    };

    /// Graphviz's lists end with a null.
    static elist listOf(std::vector<Agedge_t*>& edges) {
        edges.push_back(nullptr);
        return {edges.data(), static_cast<decltype(elist::size)>(edges.size() - 1)};
    }

    void addEdge(Node& from, Node& to, int leastLength, int weight) {
        auto& [halves, info] = m_edges.emplace_back();
        AGTYPE(&halves.out) = AGOUTEDGE;
        AGTYPE(&halves.in) = AGINEDGE;
        halves.out.base.data = &info.hdr;
        halves.out.node = &to.object;
        halves.in.node = &from.object;
        info.minlen = leastLength;
        info.weight = weight;
        from.out.push_back(&halves.out);
        to.in.push_back(&halves.out);
    }

    std::size_t m_columns;
    std::vector<Node> m_nodes; ///< the columns, and then one for each pull
    std::vector<Edge> m_edges; ///< reserved, as Graphviz gets pointers to them
};

} // namespace

Message placeWithGraphviz(const Piece& piece) {
    agseterrf([](char*) { return 0; });
    return AuxiliaryGraph(piece).place();
}

} // namespace netlens
