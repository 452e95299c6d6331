#include "core/layout/hierarchy/order.h"

#include <algorithm>
#include <deque>
#include <functional>

namespace netlens {
namespace {

/// The node that is `node` or owns it and lies in `graph`, or `kNone`.
NodeId ancestorInGraph(const Model& model, NodeId node, GraphId graph) {
    while (node != kNone && model.nodes[node].graph != graph) node = model.graphs[model.nodes[node].graph].owner;
    return node;
}

} // namespace

NodeOrder::NodeOrder(const Model& model, const Lifting* lifting)
    : m_model(model), m_lifting(lifting), m_scopes(model), m_waiting(model.nodes.size()),
      m_position(model.nodes.size(), kNone), m_ready(model.scopes.size() + 1) {
    const IndexLists::Pairs pairs = dependencies();
    m_dependents = IndexLists(model.nodes.size(), pairs);
    for (const auto& pair : pairs) ++m_waiting[pair.second];
}

/// The nodes in a subgraph of a unit's node stand for themselves.
NodeId NodeOrder::representativeOf(NodeId node) const {
    if (m_lifting == nullptr || m_lifting->unitOfNode[node] == kNone) return node;
    const NodeId main = m_lifting->units[m_lifting->unitOfNode[node]].mainNode();
    return m_model.nodes[main].graph == m_model.nodes[node].graph ? main : node;
}

UnitId NodeOrder::unitLedBy(NodeId node) const {
    const UnitId unit = m_lifting == nullptr ? kNone : m_lifting->unitOfNode[node];
    return unit != kNone && m_lifting->units[unit].mainNode() == node ? unit : kNone;
}

ScopeId NodeOrder::scopeOf(NodeId node) const {
    const UnitId unit = unitLedBy(node);
    return unit != kNone ? m_lifting->units[unit].scope : m_model.nodes[node].scope;
}

IndexLists::Pairs NodeOrder::dependencies() const {
    IndexLists::Pairs pairs;
    // An edge of the simple view may come straight from inside a frame.
    const auto depend = [&](NodeId before, NodeId reader) {
        for (; before != kNone; before = m_model.graphs[m_model.nodes[before].graph].owner) {
            const NodeId after = ancestorInGraph(m_model, reader, m_model.nodes[before].graph);
            if (after == kNone && m_lifting != nullptr) continue;
            if (after != kNone && representativeOf(after) != representativeOf(before))
                pairs.emplace_back(representativeOf(before), representativeOf(after));
            return;
        }
    };
    const auto read = [&](ValueId value, NodeId reader) {
        while (m_model.values[value].producer == kNone && m_model.values[value].boundTo != kNone) {
            value = m_model.values[value].boundTo;
        }
        const NodeId before = m_model.values[value].producer;
        // The edges between units are those of `Unit::inputs`.
        const bool isWithinUnit = before != kNone && m_lifting != nullptr && m_lifting->unitOfNode[before] != kNone &&
                                  m_lifting->unitOfNode[before] == m_lifting->unitOfNode[reader];
        if (m_lifting == nullptr || isWithinUnit) depend(before, reader);
    };
    const auto hasBox = [&](NodeId node) {
        return m_lifting == nullptr || m_lifting->roles[node] <= NodeRole::Operation;
    };
    for (NodeId id = 0; id < m_model.nodes.size(); ++id) {
        const Node& node = m_model.nodes[id];
        for (const Port& port : node.inputs) {
            for (const ValueId value : port.values) read(value, id);
        }
        for (const GraphId inner : node.subgraphs) {
            for (const ValueId value : m_model.graphs[inner].outputs) read(value, id);
        }
        for (const NodeId before : node.controlInputs) {
            if (hasBox(before) && hasBox(id)) depend(before, id);
        }
        if (const UnitId unit = unitLedBy(id); unit != kNone) {
            for (const Unit::Input& input : m_lifting->units[unit].inputs)
                depend(m_model.values[input.edge].producer, id);
        }
    }
    return pairs;
}

std::vector<OrderedNode> NodeOrder::of(GraphId graph) {
    std::vector<NodeId> nodes = m_model.graphs[graph].nodes;
    std::erase_if(nodes, [&](NodeId node) { return representativeOf(node) != node; });
    std::vector<OrderedNode> order = sort(nodes);
    adoptUnscoped(order);
    sinkSources(order);
    countLive(order);
    return order;
}

std::vector<OrderedNode> NodeOrder::sort(const std::vector<NodeId>& nodes) {
    const auto heapOf = [&](ScopeId scope) -> auto& {
        return scope == kNone ? m_ready.back() : m_ready[scope];
    };
    // A ready node enters the heap of every scope around it; entries of nodes already placed are skipped later.
    const auto makeReady = [&](NodeId node) {
        for (ScopeId scope = scopeOf(node);; scope = m_model.scopes[scope].parent) {
            heapOf(scope).push_back(node);
            std::ranges::push_heap(heapOf(scope), std::greater());
            if (scope == kNone) break;
        }
    };
    const auto takeReadyNear = [&](ScopeId scope) {
        for (;; scope = m_model.scopes[scope].parent) {
            for (std::vector<NodeId>& heap = heapOf(scope); !heap.empty(); heap.pop_back()) {
                if (m_position[heap.front()] == kNone) return heap.front();
                std::ranges::pop_heap(heap, std::greater());
            }
            if (scope == kNone) return kNone;
        }
    };

    for (const NodeId node : nodes) {
        if (m_waiting[node] == 0) makeReady(node);
    }
    std::vector<OrderedNode> order;
    order.reserve(nodes.size());
    // Compilers put the writing back of state at the very end; it belongs with the block that it comes from.
    std::deque<NodeId> deadEnds;
    auto firstUnplaced = nodes.begin();
    for (ScopeId current = kNone; order.size() < nodes.size();) {
        while (m_position[*firstUnplaced] != kNone) ++firstUnplaced;
        NodeId node = deadEnds.empty() ? takeReadyNear(current) : deadEnds.front();
        if (!deadEnds.empty()) deadEnds.pop_front();
        if (node == kNone) node = *firstUnplaced;
        m_position[node] = order.size();
        order.push_back({node, scopeOf(node)});
        if (order.back().scope != kNone) current = order.back().scope;
        for (const NodeId dependent : m_dependents[node]) {
            if (--m_waiting[dependent] != 0 || m_position[dependent] != kNone) continue;
            if (m_dependents[dependent].empty() && scopeOf(dependent) == kNone) {
                deadEnds.push_back(dependent);
            } else {
                makeReady(dependent);
            }
        }
    }
    return order;
}

void NodeOrder::adoptUnscoped(std::vector<OrderedNode>& order) const {
    std::size_t previous = order.size();
    for (std::size_t next = 0; next < order.size(); ++next) {
        if (order[next].scope == kNone) continue;
        // Modules have no order of execution, so they take no scope from their neighbours.
        if (previous + 1 < next && m_model.nodes[order[next].node].kind != Node::Kind::Module) {
            const ScopeId shared = m_scopes.common(order[previous].scope, order[next].scope);
            for (std::size_t index = previous + 1; index < next; ++index) order[index].scope = shared;
        }
        previous = next;
    }
}

/// Whether a node has no scope, is needed by others, and reads nothing but weights.
bool NodeOrder::isLooseSource(NodeId id) const {
    const Node& node = m_model.nodes[id];
    const UnitId unit = unitLedBy(id);
    if (unit != kNone && (m_lifting->units[unit].isAuxiliary() || !m_lifting->units[unit].inputs.empty())) return false;
    if (scopeOf(id) != kNone || m_dependents[id].empty() || !node.controlInputs.empty() || !node.subgraphs.empty())
        return false;
    return std::ranges::all_of(node.inputs, [&](const Port& port) {
        return std::ranges::all_of(port.values, [&](ValueId each) {
            const Value& value = m_model.values[m_model.resolve(each)];
            return value.tensor != kNone && value.producer == kNone;
        });
    });
}

/// Exporters put loose sources at the start of the graph. Each moves to just before its first consumer, and into that
/// one's scope, unless another scope reads it too.
void NodeOrder::sinkSources(std::vector<OrderedNode>& order) {
    std::vector<std::pair<std::uint64_t, OrderedNode>> keyed;
    keyed.reserve(order.size());
    bool anyMoves = false;
    for (const OrderedNode& each : order) {
        keyed.emplace_back(2 * std::uint64_t{m_position[each.node]} + 1, each);
        if (!isLooseSource(each.node)) continue;
        const auto readers = m_dependents[each.node];
        const NodeId first = std::ranges::min(readers, {}, [&](NodeId reader) { return m_position[reader]; });
        const ScopeId scope = order[m_position[first]].scope;
        if (!std::ranges::all_of(readers, [&](NodeId reader) { return order[m_position[reader]].scope == scope; }))
            continue;
        keyed.back() = {2 * std::uint64_t{m_position[first]}, {each.node, scope}};
        anyMoves = true;
    }
    if (!anyMoves) return;
    std::ranges::stable_sort(keyed, {}, [](const auto& entry) { return entry.first; });
    for (std::uint32_t index = 0; index < order.size(); ++index) {
        order[index] = keyed[index].second;
        m_position[order[index].node] = index;
    }
}

void NodeOrder::countLive(std::vector<OrderedNode>& order) {
    std::vector<std::uint32_t> dying(order.size());
    std::uint32_t live = 0;
    for (std::uint32_t index = 0; index < order.size(); ++index) {
        order[index].liveBefore = live;
        std::uint32_t last = index;
        for (const NodeId dependent : m_dependents[order[index].node]) last = std::max(last, m_position[dependent]);
        ++dying[last];
        live = live + 1 - dying[index];
    }
}

} // namespace netlens
