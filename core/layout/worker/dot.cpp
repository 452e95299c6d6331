#include "core/layout/worker/dot.h"

#include <gvc.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <set>
#include <string>

extern "C" gvplugin_library_t gvplugin_dot_layout_LTX_library;

namespace netlens {
namespace {

/// Graphviz keeps some distances in 16 bits, so a wider piece is placed at a smaller scale.
constexpr std::int64_t kWidestPiece = 30000;
/// The least separation that dot accepts is added to each slot, so it is taken off their widths.
constexpr int kSeparation = 2;

char* text(const char* constant) {
    return const_cast<char*>(constant);
}

Agsym_t* declare(Agraph_t* graph, int kind, const char* name, const char* value) {
    return agattr(graph, kind, text(name), text(value));
}

std::string inches(int points) {
    return std::to_string(points / 72.0);
}

std::string portName(int position) {
    return std::string("p").append(std::to_string(position));
}

/// dot learns where a wide box's ports are from a table of empty cells, with one narrow cell for each port.
std::string portTable(int width, const std::set<int>& positions) {
    std::string table = R"(<TABLE BORDER="0" CELLBORDER="0" CELLSPACING="0" CELLPADDING="0"><TR>)";
    int used = 0;
    const auto addCell = [&](int end, const std::string& attributes) {
        if (end > used) table += "<TD WIDTH=\"" + std::to_string(end - used) + "\"" + attributes + "></TD>";
        used = std::max(used, end);
    };
    for (const int position : positions) {
        addCell(position - 1, "");
        addCell(std::max(position, used) + 1, " PORT=\"" + portName(position) + "\"");
    }
    addCell(width, "");
    return table + "</TR></TABLE>";
}

class DotGraph {
public:
    DotGraph(const Piece& piece, int scale)
        : m_graph(agopen(text("piece"), Agdirected, nullptr), agclose), m_scale(scale), m_ports(piece.slots.size()) {
        declare(graph(), AGRAPH, "splines", "none");
        declare(graph(), AGRAPH, "nodesep", inches(kSeparation).c_str());
        declare(graph(), AGNODE, "height", "0.1");
        declare(graph(), AGNODE, "margin", "0");
        declare(graph(), AGNODE, "shape", "none");
        for (const Piece::Slot& slot : piece.slots) m_widths.push_back(std::max(2, slot.width / scale - kSeparation));
        for (const Piece::Link& link : piece.links) {
            if (link.fromOffset != 0) m_ports[link.from].insert(position(link.from, link.fromOffset));
            if (link.toOffset != 0) m_ports[link.to].insert(position(link.to, link.toOffset));
        }
        addNodes();
        addEdges(piece);
    }

    [[nodiscard]] Agraph_t* graph() const { return m_graph.get(); }

    [[nodiscard]] Message middles() const {
        Message result;
        for (Agnode_t* node : m_nodes)
            result.push_back(static_cast<std::int32_t>(std::lround(ND_coord(node).x)) * m_scale);
        return result;
    }

private:
    [[nodiscard]] int position(int slot, int offset) const { return m_widths[slot] / 2 + offset / m_scale; }

    void addNodes() {
        Agsym_t* width = declare(graph(), AGNODE, "width", "0.1");
        Agsym_t* label = declare(graph(), AGNODE, "label", "");
        for (std::size_t slot = 0; slot < m_widths.size(); ++slot) {
            Agnode_t* node = m_nodes.emplace_back(agnode(graph(), std::to_string(slot).data(), 1));
            if (m_ports[slot].empty()) {
                agxset(node, width, inches(m_widths[slot]).data());
                continue;
            }
            char* table = agstrdup_html(graph(), portTable(m_widths[slot], m_ports[slot]).data());
            agxset(node, label, table);
            agstrfree(graph(), table);
        }
    }

    void addEdges(const Piece& piece) {
        Agsym_t* weight = declare(graph(), AGEDGE, "weight", "1");
        Agsym_t* tailPort = declare(graph(), AGEDGE, "tailport", "");
        Agsym_t* headPort = declare(graph(), AGEDGE, "headport", "");
        for (const Piece::Link& link : piece.links) {
            Agedge_t* edge = agedge(graph(), m_nodes[link.from], m_nodes[link.to], nullptr, 1);
            agxset(edge, weight, std::to_string(link.weight).data());
            if (link.fromOffset != 0) agxset(edge, tailPort, portName(position(link.from, link.fromOffset)).data());
            if (link.toOffset != 0) agxset(edge, headPort, portName(position(link.to, link.toOffset)).data());
        }
    }

    std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> m_graph;
    int m_scale;
    std::vector<std::set<int>> m_ports;
    std::vector<int> m_widths;
    std::vector<Agnode_t*> m_nodes;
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
    std::int64_t total = 0;
    for (const Piece::Slot& slot : piece.slots) total += slot.width;
    const DotGraph graph(piece, static_cast<int>(total / kWidestPiece + 1));
    agreseterrors();
    // gvLayout also returns 0 after an error that it only logged.
    const bool placed = gvLayout(m_context, graph.graph(), "dot") == 0 && agerrors() < AGERR;
    Message middles = placed ? graph.middles() : Message();
    gvFreeLayout(m_context, graph.graph());
    return middles;
}

} // namespace netlens
