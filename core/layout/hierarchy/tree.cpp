#include "core/layout/hierarchy/tree.h"

#include "core/layout/delegates.h"
#include "core/layout/hierarchy/draft.h"
#include "core/layout/hierarchy/order.h"
#include "core/model/describe.h"
#include "core/model/notes.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace netlens {
namespace {

/// A scope that lies inside this many frames gets no frame of its own.
constexpr std::size_t kDeepestScope = 48;
constexpr std::size_t kMostPorts = 16;
constexpr std::size_t kMostPortsInOverview = 6;
constexpr std::size_t kPortsKeptApart = 4;

class TreeBuilder {
public:
    using Ids = DraftTree::Ids;

    TreeBuilder(Hierarchy& hierarchy, Progress& progress)
        : m_hierarchy(hierarchy), m_model(*hierarchy.model), m_progress(progress),
          m_order(m_model, hierarchy.lifting.get()), m_tree(hierarchy), m_delegates(m_model) {
        chooseNodes();
    }

    void build() {
        const Graph& graph = m_hierarchy.rootGraph();
        Ids children;
        const ScopeId scope = m_hierarchy.graph == kNone ? kNone : addContent(m_hierarchy.graph, 0, children);
        const Ids outputs = gatherPorts(addOutputs(graph), Text::tr("more outputs"));
        children.insert(children.end(), outputs.begin(), outputs.end());
        const std::string_view className = scope == kNone ? Str() : m_model.scopes[scope].className;
        m_tree.finish(m_tree.addGroup(
            {.kind = Element::Kind::Scope, .scope = scope, .name = graph.name, .className = className}, children));
    }

private:
    struct OpenScope {
        ScopeId scope;
        Ids children;
    };

    void chooseNodes() {
        const NodeFilter& filter = m_hierarchy.filter;
        m_shown.assign(m_model.nodes.size(), filter.only.empty());
        for (NodeId node : filter.only) {
            for (; node != kNone; node = m_model.graphs[m_model.nodes[node].graph].owner) m_shown[node] = true;
        }
        const Lifting* lifting = m_hierarchy.lifting.get();
        if (lifting == nullptr || filter.only.empty()) return;
        std::vector<bool> shownUnits(lifting->units.size());
        for (NodeId id = 0; id < m_model.nodes.size(); ++id) {
            if (m_shown[id] && lifting->unitOfNode[id] != kNone) shownUnits[lifting->unitOfNode[id]] = true;
        }
        for (NodeId id = 0; id < m_model.nodes.size(); ++id) {
            if (lifting->unitOfNode[id] != kNone) m_shown[id] = shownUnits[lifting->unitOfNode[id]];
        }
    }

    [[nodiscard]] bool touchesShownNode(ValueId id) const {
        if (m_hierarchy.filter.only.empty()) return true;
        const Value& value = m_model.values[id];
        return (value.producer != kNone && m_shown[value.producer]) ||
               std::ranges::any_of(value.consumers, [&](NodeId node) { return m_shown[node]; });
    }

    Ids gatherPorts(Ids ports, std::string name) {
        if (ports.size() <= (m_hierarchy.grouping == Grouping::Overview ? kMostPortsInOverview : kMostPorts))
            return ports;
        m_hierarchy.hasSections |= ports.size() <= kMostPorts;
        // The user's inputs and outputs come first, and have no `className`.
        const auto apart = std::find_if(ports.begin(), ports.begin() + kPortsKeptApart,
                                        [&](std::uint32_t port) { return !m_tree.element(port).className.empty(); });
        const Ids rest(apart, ports.end());
        ports.erase(apart, ports.end());
        ports.push_back(
            m_tree.addGroup({.kind = Element::Kind::Ports, .name = m_tree.keepName(std::move(name))}, rest));
        return ports;
    }

    Ids addOutputs(const Graph& graph) {
        Ids children;
        std::unordered_set<ValueId> seen;
        const auto add = [&](ValueId value, std::string_view kind) {
            if (value == kNone || !touchesShownNode(value)) return;
            const bool isNew = seen.insert(value).second;
            if (!isNew) return;
            children.push_back(m_tree.addLeaf({.kind = Element::Kind::Output,
                                               .value = value,
                                               .name = outputNameOf(m_model, value),
                                               .className = kind}));
        };
        for (const ValueId value : graph.outputs) add(value, {});
        for (const SignatureEntry& entry : graph.signature.outputs) add(entry.value, entry.kind);
        return children;
    }

    /// Fills `children` with a graph's inputs and nodes, and returns the scope that all the nodes share, which gets no
    /// frame.
    ScopeId addContent(GraphId graph, std::size_t depth, Ids& children) {
        for (const ValueId id : m_model.graphs[graph].inputs) {
            const Value& value = m_model.values[id];
            if (value.boundTo != kNone || value.tensor != kNone || !touchesShownNode(id)) continue;
            children.push_back(m_tree.addLeaf({.kind = Element::Kind::Input, .value = id, .name = value.name}));
        }
        children = gatherPorts(std::move(children), Text::tr("more inputs"));
        std::vector<OrderedNode> order = m_order.of(graph);
        std::erase_if(order, [&](const OrderedNode& each) { return !m_shown[each.node]; });
        if (order.empty()) return kNone;
        ScopeId shared = order.front().scope;
        for (const OrderedNode& each : order) shared = m_order.scopes().common(shared, each.scope);
        // A module whose forward is unknown keeps its frame, which says so.
        if (shared != kNone && (order.size() == 1 || m_model.scopes[shared].forwardUnknown))
            shared = m_model.scopes[shared].parent;

        std::vector<OpenScope> open{{shared, std::move(children)}};
        std::vector<ScopeId> path;
        for (const OrderedNode& each : order) {
            m_progress.checkCancelled();
            path.clear();
            for (ScopeId scope = each.scope; scope != shared; scope = m_model.scopes[scope].parent)
                path.push_back(scope);
            path.push_back(shared);
            std::ranges::reverse(path);
            path.resize(std::min(path.size(), depth < kDeepestScope ? kDeepestScope - depth : 1));
            moveTo(path, open);
            open.back().children.push_back(addUnitOrNode(each, depth + open.size()));
        }
        moveTo({shared}, open);
        children = std::move(open.front().children);
        return shared;
    }

    /// Closes and opens scopes until `open` is `path`.
    void moveTo(const std::vector<ScopeId>& path, std::vector<OpenScope>& open) {
        while (open.size() > path.size() || open.back().scope != path[open.size() - 1]) {
            const std::uint32_t closed = closeScope(open.back());
            open.pop_back();
            open.back().children.push_back(closed);
        }
        while (open.size() < path.size()) open.push_back({path[open.size()], {}});
    }

    /// A scope with one child gets no group: that child takes the scope.
    std::uint32_t closeScope(const OpenScope& open) {
        if (open.children.size() > 1) {
            return m_tree.addGroup(
                {.kind = Element::Kind::Scope, .scope = open.scope, .className = m_model.scopes[open.scope].className},
                open.children);
        }
        Element& only = m_tree.element(open.children.front());
        if (only.scope == kNone) {
            only.scope = open.scope;
            if (only.kind == Element::Kind::Owner) only.className = std::exchange(only.name, {});
        }
        return open.children.front();
    }

    /// An edge from a hidden node shows only inside an open unit, so a node that has one needs a unit's group.
    [[nodiscard]] bool readsHiddenNode(const Node& node) const {
        return std::ranges::any_of(node.inputs, [&](const Port& port) {
            return std::ranges::any_of(port.values, [&](ValueId value) {
                const NodeId producer = m_model.values[m_model.resolve(value)].producer;
                return producer != kNone && m_hierarchy.lifting->roles[producer] > NodeRole::Operation;
            });
        });
    }

    std::uint32_t addUnitOrNode(const OrderedNode& placed, std::size_t depth) {
        const UnitId id = m_order.unitLedBy(placed.node);
        if (id == kNone) return addNode(placed, depth);
        const Unit& unit = m_hierarchy.lifting->units[id];
        if (unit.nodes.size() == 1 && !unit.isAuxiliary()) {
            const Node& node = m_model.nodes[placed.node];
            if (!node.subgraphs.empty() || node.kind != Node::Kind::Operator) return addNode(placed, depth);
            if (!readsHiddenNode(node))
                return m_tree.addLeaf({.kind = Element::Kind::Node, .node = placed.node, .unit = id},
                                      placed.liveBefore);
        }
        Ids members;
        for (const NodeId node : unit.nodes) {
            members.push_back(addNode({node}, depth + 1));
            // A badge's module has no frame, so its nodes bear its name.
            const ScopeId scope = m_model.nodes[node].scope;
            if (m_hierarchy.lifting->roles[node] == NodeRole::Operation &&
                m_order.scopes().common(scope, unit.scope) != scope)
                m_tree.element(members.back()).scope = scope;
        }
        return m_tree.addUnit(id, std::move(members), placed.liveBefore);
    }

    std::uint32_t addNode(const OrderedNode& placed, std::size_t depth) {
        const Node& node = m_model.nodes[placed.node];
        const bool wiredThrough = isWiredThrough(m_model, node);
        Ids parts;
        for (const GraphId inner : node.subgraphs) {
            Ids content;
            const ScopeId scope = addContent(inner, depth + 1, content);
            if (wiredThrough) {
                parts = std::move(content);
            } else if (!content.empty()) {
                parts.push_back(m_tree.addGroup(
                    {.kind = Element::Kind::Subgraph, .scope = scope, .name = m_model.graphs[inner].name}, content));
            }
        }
        const Element box{.kind = Element::Kind::Node, .node = placed.node};
        if (parts.empty()) return m_tree.addLeaf(box, placed.liveBefore);
        if (!wiredThrough) parts.push_back(m_tree.addLeaf(box));
        const std::string_view op = shortOperatorName(m_model.operatorOf(node).name);
        Element frame{.kind = Element::Kind::Owner, .node = placed.node, .name = op};
        if (const std::uint32_t number = m_delegates.numberOf(placed.node); number != kNone) {
            frame.name = m_tree.keepName(fmt::format("{} #{}", op, number));
        } else if (wiredThrough && !node.name.empty() && node.name != op &&
                   m_model.graphs[node.subgraphs[0]].name == node.name) {
            // A model inside a model goes by its own name.
            frame.name = node.name;
            frame.className = m_model.operatorOf(node).name;
        }
        return m_tree.addGroup(frame, parts);
    }

    Hierarchy& m_hierarchy;
    const Model& m_model;
    Progress& m_progress;
    NodeOrder m_order;
    DraftTree m_tree;
    DelegateNumbers m_delegates;
    std::vector<bool> m_shown;
};

} // namespace

void buildTree(Hierarchy& hierarchy, Progress& progress) {
    TreeBuilder(hierarchy, progress).build();
}

} // namespace netlens
