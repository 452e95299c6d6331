#include "ui/document/id_map.h"

#include "core/base/hash.h"

#include <algorithm>
#include <numeric>

namespace netlens::ui {
namespace {

/// The hashed name and the id of each graph, node, value or tensor of a model, sorted.
using KeyedIds = std::vector<std::pair<std::uint64_t, std::uint32_t>>;

template <typename KeyOf>
KeyedIds sortedByKey(std::size_t count, KeyOf keyOf) {
    KeyedIds keyed(count);
    for (std::uint32_t id = 0; id < count; ++id) keyed[id] = {keyOf(id), id};
    std::ranges::sort(keyed);
    return keyed;
}

/// For each id of `from`, the id of `to` that has the same key, or `kNone`. Equal keys are paired in their order.
std::vector<std::uint32_t> pairKeys(const KeyedIds& from, const KeyedIds& to) {
    std::vector<std::uint32_t> table(from.size(), kNone);
    auto next = to.begin();
    for (const auto& [key, id] : from) {
        while (next != to.end() && next->first < key) ++next;
        if (next == to.end() || next->first != key) continue;
        table[id] = next->second;
        ++next;
    }
    return table;
}

KeyedIds graphKeys(const Model& model) {
    return sortedByKey(model.graphs.size(), [&](GraphId id) {
        return hashCombine(hashBytes(model.graphs[id].name), model.graphs[id].owner == kNone ? 1 : 0);
    });
}

KeyedIds tensorKeys(const Model& model) {
    return sortedByKey(model.tensors.size(), [&](TensorId id) { return hashBytes(model.tensors[id].name); });
}

// Nodes and values are paired only within paired top-level graphs, so their keys include the graph. `graphs` maps the
// graph ids of `model` to those of the new model.
KeyedIds nodeKeys(const Model& model, const std::vector<GraphId>& graphs) {
    return sortedByKey(model.nodes.size(), [&](NodeId id) {
        const Node& node = model.nodes[id];
        const Str name = node.name.empty() && node.scope != kNone ? model.scopes[node.scope].path : node.name;
        return hashCombine(hashBytes(name), graphs[model.rootOf(id)]);
    });
}

KeyedIds valueKeys(const Model& model, const std::vector<GraphId>& graphs) {
    return sortedByKey(model.values.size(), [&](ValueId id) {
        const Value& value = model.values[id];
        const NodeId node =
            value.producer != kNone || value.consumers.empty() ? value.producer : value.consumers.front();
        return hashCombine(hashBytes(value.name), node == kNone ? kNone : graphs[model.rootOf(node)]);
    });
}

} // namespace

std::optional<ElementRef> ElementRef::of(const Hierarchy& hierarchy, ElementId element) {
    if (element == kNone) return std::nullopt;
    const Element& found = hierarchy.elements[element];
    if (const Unit* unit = hierarchy.unitOf(element)) return ElementRef{unit->mainNode(), 0, true};
    return ElementRef{found.node, found.node == kNone ? found.key : 0, found.isGroup()};
}

ElementId ElementRef::findIn(const Hierarchy& hierarchy) const {
    if (node == kNone) return hierarchy.elementWithKey(key);
    const ElementId element = hierarchy.elementOfNode[node];
    if (element == kNone || !isGroup) return element;
    // A node with subgraphs may be both a group and a box inside that group.
    const ElementId parent = hierarchy.elements[element].parent;
    return hierarchy.elements[parent].node == node ? parent : hierarchy.unitAround(element);
}

IdMap IdMap::identity() {
    IdMap map;
    map.m_identity = true;
    return map;
}

IdMap IdMap::byName(const Model& from, const Model& to) {
    Tables tables{.graphs = pairKeys(graphKeys(from), graphKeys(to))};
    std::vector<GraphId> unchanged(to.graphs.size());
    std::iota(unchanged.begin(), unchanged.end(), 0);
    tables.nodes = pairKeys(nodeKeys(from, tables.graphs), nodeKeys(to, unchanged));
    tables.values = pairKeys(valueKeys(from, tables.graphs), valueKeys(to, unchanged));
    tables.tensors = pairKeys(tensorKeys(from), tensorKeys(to));
    IdMap map;
    map.m_tables = std::make_shared<Tables>(std::move(tables));
    return map;
}

IdMap IdMap::withHierarchies(std::shared_ptr<const Hierarchy> from, std::shared_ptr<const Hierarchy> to) const {
    IdMap map = *this;
    map.m_from = std::move(from);
    map.m_to = std::move(to);
    return map;
}

std::uint32_t IdMap::lookUp(Table Tables::*table, std::uint32_t id) const {
    if (m_identity || id == kNone) return id;
    return m_tables == nullptr ? kNone : ((*m_tables).*table)[id];
}

std::optional<ElementRef> IdMap::elementRef(std::optional<ElementRef> ref) const {
    if (!ref || !related()) return std::nullopt;
    if (ref->node == kNone) return ref;
    ref->node = node(ref->node);
    return ref->node == kNone ? std::nullopt : ref;
}

bool IdMap::sameGraph() const {
    return m_from != nullptr && related() && graph(m_from->graph) == m_to->graph &&
           (m_from->graph == kNone) == (m_to->graph == kNone);
}

ElementId IdMap::element(ElementId id) const {
    if (!sameGraph()) return kNone;
    if (m_from == m_to) return id;
    const std::optional<ElementRef> ref = elementRef(ElementRef::of(*m_from, id));
    return ref ? ref->findIn(*m_to) : kNone;
}

} // namespace netlens::ui
