#include "core/layout/worker/dot.h"

#include <gvc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <string>

extern "C" gvplugin_library_t gvplugin_dot_layout_LTX_library;

namespace netlens {
namespace {

char* text(const char* constant) {
    return const_cast<char*>(constant);
}

/// dot finds x coordinates by ranking an auxiliary graph, in which a rank is one unit of width (Gansner and others, "A
/// Technique for Drawing Directed Graphs", 4.2). We give it that graph ourselves, because its usual input cannot say
/// that a row's order is fixed, or that a box is several rows tall.
class DotGraph {
public:
    explicit DotGraph(const Piece& piece)
        : m_graph(agopen(text("piece"), Agdirected, nullptr), agclose),
          m_leastLength(agattr(graph(), AGEDGE, text("minlen"), text("0"))),
          m_weight(agattr(graph(), AGEDGE, text("weight"), text("0"))),
          m_rank(agattr(graph(), AGNODE, text("rank"), text("0"))) {
        agattr(graph(), AGRAPH, text("phase"), text("1"));
        agattr(graph(), AGNODE, text("shape"), text("point"));
        agattr(graph(), AGNODE, text("label"), text(""));
        for (int column = 0; column < piece.columns; ++column) m_columns.push_back(addNode());
        for (const Piece::Gap& gap : piece.gaps) addEdge(m_columns[gap.left], m_columns[gap.right], gap.distance, 0);
        for (const Piece::Pull& pull : piece.pulls) {
            Agnode_t* leftEnd = addNode();
            addEdge(leftEnd, m_columns[pull.from], std::max(0, -pull.distance), pull.weight);
            addEdge(leftEnd, m_columns[pull.to], std::max(0, pull.distance), pull.weight);
        }
    }

    [[nodiscard]] Agraph_t* graph() const { return m_graph.get(); }

    [[nodiscard]] Message xs() const {
        Message result;
        for (Agnode_t* node : m_columns) result.push_back(std::atoi(agxget(node, m_rank)));
        return result;
    }

private:
    [[nodiscard]] Agnode_t* addNode() const { return agnode(graph(), std::to_string(agnnodes(graph())).data(), 1); }

    void addEdge(Agnode_t* from, Agnode_t* to, int leastLength, int weight) const {
        Agedge_t* edge = agedge(graph(), from, to, nullptr, 1);
        agxset(edge, m_leastLength, std::to_string(leastLength).data());
        agxset(edge, m_weight, std::to_string(weight).data());
    }

    std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> m_graph;
    Agsym_t* m_leastLength;
    Agsym_t* m_weight;
    Agsym_t* m_rank;
    std::vector<Agnode_t*> m_columns;
};

GVC_t* contextWithOnlyDot() {
    static const std::array<lt_symlist_t, 2> plugins{
        {{"gvplugin_dot_layout_LTX_library", &gvplugin_dot_layout_LTX_library}, {}}};
    return gvContextPlugins(plugins.data(), 0);
}

} // namespace

Dot::Dot() : m_context(contextWithOnlyDot()) {
    agseterrf([](char*) { return 0; });
}

Message Dot::place(const Piece& piece) {
    const DotGraph graph(piece);
    agreseterrors();
    // gvLayout also returns 0 after an error that it only logged.
    const bool placed = gvLayout(m_context, graph.graph(), "dot") == 0 && agerrors() < AGERR;
    Message xs = placed ? graph.xs() : Message();
    gvFreeLayout(m_context, graph.graph());
    return xs;
}

} // namespace netlens
