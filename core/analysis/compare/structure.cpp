#include "core/analysis/compare/changes.h"
#include "core/analysis/compare/stages.h"
#include "core/base/disjoint_sets.h"

#include <algorithm>
#include <numeric>

namespace netlens::compare {
namespace {

/// Sets of the nodes of one model that are reported together.
class Clusters {
public:
    explicit Clusters(const Model& model)
        : m_model(model), m_isMember(model.nodes.size()), m_sets(model.nodes.size()) {}

    void add(NodeId node) { m_isMember[node] = true; }
    [[nodiscard]] bool has(NodeId node) const { return node != kNone && m_isMember[node]; }

    /// Unites the members wherever one feeds or owns another.
    void connect() {
        for (NodeId id = 0; id < m_isMember.size(); ++id) {
            if (!has(id)) continue;
            const Node& node = m_model.nodes[id];
            unite(id, m_model.graphs[node.graph].owner);
            for (const ValueId value : valuesOf(node.inputs)) unite(id, m_model.values[value].producer);
        }
    }

    void unite(NodeId node, NodeId other) {
        if (has(node) && has(other)) m_sets.unite(node, other);
    }

    NodeId leader(NodeId node) { return m_sets.leaderOf(node); }

private:
    const Model& m_model;
    std::vector<bool> m_isMember;
    DisjointSets m_sets;
};

bool isOfType(const Change& change) {
    return change.aspect == Change::Aspect::Shape || change.aspect == Change::Aspect::DType ||
           change.aspect == Change::Aspect::Type;
}

/// Whether an unpaired node gets an entry. A module with weights is reported through its weights, and one that only
/// holds other modules through those. The operators of a module tree follow from an attribute, which is compared.
bool isReportedAlone(const Model& model, const Node& node) {
    if (node.kind != Node::Kind::Module) return !model.graphs[node.graph].isModuleTree;
    if (node.scope != kNone && model.scopes[node.scope].path == node.name && node.attributes.empty()) return false;
    return std::ranges::none_of(valuesOf(node.inputs), [&](ValueId value) { return tensorOf(model, value) != kNone; });
}

void appendNodes(const Model& model, GraphId graph, std::vector<NodeId>& nodes) {
    for (const NodeId node : model.graphs[graph].nodes) {
        nodes.push_back(node);
        for (const GraphId inner : model.nodes[node].subgraphs) appendNodes(model, inner, nodes);
    }
}

class StructureReport {
public:
    StructureReport(Comparison& comparison, const Digests& digests, const Progress& progress)
        : m_comparison(comparison), m_finder(comparison, digests),
          m_changes(model(kB).nodes.size()), m_unpaired{Clusters(model(kA)), Clusters(model(kB))},
          m_retyped(model(kB)) {
        for (const Pair nodes : comparison.nodes.pairs()) {
            progress.checkCancelled();
            std::vector<Change>& changes = m_changes[nodes[kB]];
            changes = m_finder.ofNodes(nodes);
            if (!changes.empty() && std::ranges::all_of(changes, isOfType)) m_retyped.add(nodes[kB]);
        }
        m_retyped.connect();
        for (const std::size_t side : kSides) clusterUnpaired(side);
    }

    void run() {
        for (const GraphId root : model(kA).roots) {
            if (m_comparison.graphs.has(kA, root)) {
                addPairedGraphs({root, m_comparison.graphs.partner(kA, root)});
            } else {
                addGraph(Difference::Kind::Removed, {root, kNone}, {});
            }
        }
        for (const GraphId root : model(kB).roots) {
            if (!m_comparison.graphs.has(kB, root)) addGraph(Difference::Kind::Added, {kNone, root}, {});
        }
    }

private:
    [[nodiscard]] const Model& model(std::size_t side) const { return *m_comparison.models[side]; }

    void clusterUnpaired(std::size_t side) {
        for (NodeId node = 0; node < m_comparison.nodes.size(side); ++node) {
            if (!m_comparison.nodes.has(side, node) && isReportedAlone(model(side), model(side).nodes[node]))
                m_unpaired[side].add(node);
        }
        m_unpaired[side].connect();
        // A layer's asserts and size arithmetic have edges only to its input, so they join the node that follows them.
        for (const Graph& graph : model(side).graphs) {
            for (std::size_t i = 1; i < graph.nodes.size(); ++i) {
                const Node& node = model(side).nodes[graph.nodes[i - 1]];
                if (model(side).operatorOf(node).info.category == Category::Bookkeeping)
                    m_unpaired[side].unite(graph.nodes[i - 1], graph.nodes[i]);
            }
        }
    }

    void addGraph(Difference::Kind kind, Pair graphs, std::vector<Change> changes) {
        Difference& difference =
            m_comparison.differences.emplace_back(Difference{.subject = Difference::Subject::Graph,
                                                             .kind = kind,
                                                             .items = {{graphs, std::move(changes)}},
                                                             .graphs = graphs});
        difference.name = model(difference.side()).graphs[graphs[difference.side()]].name;
    }

    void addPairedGraphs(Pair graphs) {
        std::vector<Change> changes = m_finder.ofGraphs(graphs);
        if (model(kA).roots.size() > 1 && model(kB).roots.size() > 1) {
            noteChange(changes, Change::Aspect::Name, {}, model(kA).graphs[graphs[kA]].name,
                       model(kB).graphs[graphs[kB]].name);
        }
        if (!changes.empty()) addGraph(Difference::Kind::Changed, graphs, std::move(changes));
        if (!model(kA).graphs[graphs[kA]].isModuleTree && !model(kB).graphs[graphs[kB]].isModuleTree) {
            for (Difference& difference : signatureDifferences(m_comparison, graphs, m_finder))
                m_comparison.differences.push_back(std::move(difference));
        }

        // The second graph gives the order; what was removed follows the node that came before it.
        std::array<std::vector<NodeId>, 2> nodes;
        for (const std::size_t side : kSides) appendNodes(model(side), graphs[side], nodes[side]);
        std::unordered_map<NodeId, std::vector<NodeId>> removedAfter;
        NodeId last = kNone;
        for (const NodeId node : nodes[kA]) {
            if (m_unpaired[kA].has(node)) removedAfter[last].push_back(node);
            if (m_comparison.nodes.has(kA, node)) last = m_comparison.nodes.partner(kA, node);
        }
        const auto addRemovedAfter = [&](NodeId node) {
            const auto removed = removedAfter.find(node);
            if (removed == removedAfter.end()) return;
            for (const NodeId each : removed->second)
                addNode(graphs, Difference::Kind::Removed, {each, kNone}, m_unpaired[kA]);
        };
        addRemovedAfter(kNone);
        for (const NodeId node : nodes[kB]) {
            if (m_unpaired[kB].has(node)) addNode(graphs, Difference::Kind::Added, {kNone, node}, m_unpaired[kB]);
            if (!m_changes[node].empty())
                addNode(graphs, Difference::Kind::Changed, {m_comparison.nodes.partner(kB, node), node}, m_retyped);
            addRemovedAfter(node);
        }
    }

    void addNode(Pair graphs, Difference::Kind kind, Pair nodes, Clusters& clusters) {
        std::vector<Difference>& differences = m_comparison.differences;
        const std::size_t side = nodes[kB] == kNone ? kA : kB;
        const NodeId node = nodes[side];
        const NodeId leader = clusters.has(node) ? clusters.leader(node) : node;
        const auto [entry, isNew] = m_differenceOfLeader[side].emplace(leader, differences.size());
        if (isNew) differences.push_back({.kind = kind, .graphs = graphs});
        if (differences[entry->second].name.empty()) differences[entry->second].name = model(side).nodes[node].name;
        Difference::Item& item = differences[entry->second].items.emplace_back(Difference::Item{nodes});
        if (side == kB) item.changes = std::move(m_changes[node]);
    }

    Comparison& m_comparison;
    ChangeFinder m_finder;
    std::vector<std::vector<Change>> m_changes; ///< by node of the second model
    std::array<Clusters, 2> m_unpaired;
    Clusters m_retyped; ///< nodes of which only the types changed, as all do after one changed size
    std::array<std::unordered_map<NodeId, std::size_t>, 2> m_differenceOfLeader;
};

} // namespace

void findStructuralDifferences(Comparison& comparison, const Digests& digests, const Progress& progress) {
    StructureReport(comparison, digests, progress).run();
}

} // namespace netlens::compare
