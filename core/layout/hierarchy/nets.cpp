#include "core/layout/hierarchy/nets.h"

#include <algorithm>
#include <unordered_set>

namespace netlens {
namespace {

class NetBuilder {
public:
    explicit NetBuilder(Hierarchy& hierarchy)
        : m_hierarchy(hierarchy), m_model(*hierarchy.model), m_sourceOfValue(m_model.values.size(), kNone),
          m_controlNet(hierarchy.elements.size(), kNone) {
        hierarchy.netOfValue.assign(m_model.values.size(), kNone);
        hierarchy.nets.reserve(hierarchy.elements.size());
    }

    void build() {
        const std::vector<Element>& elements = m_hierarchy.elements;
        for (ElementId id = 0; id < elements.size(); ++id) {
            if (elements[id].kind == Element::Kind::Input) m_sourceOfValue[elements[id].value] = id;
            if (elements[id].kind != Element::Kind::Node) continue;
            for (const Port& port : m_model.nodes[elements[id].node].outputs) {
                for (const ValueId value : port.values) m_sourceOfValue[value] = id;
            }
        }
        for (ElementId id = 0; id < elements.size(); ++id) {
            const Element& element = elements[id];
            if (element.kind == Element::Kind::Output) read(element.value, id);
            if (element.kind == Element::Kind::Node) readOperands(m_model.nodes[element.node], id);
            if (element.node != kNone && m_hierarchy.elementOfNode[element.node] == id) {
                for (const NodeId before : m_model.nodes[element.node].controlInputs) addControlEdge(before, id);
            }
        }
    }

private:
    void readOperands(const Node& node, ElementId box) {
        const bool showsSubgraphs =
            m_hierarchy.elements[m_hierarchy.elements[box].parent].node == m_hierarchy.elements[box].node;
        // What an owner hands to its subgraphs is drawn to the nodes in there that use it.
        std::unordered_set<ValueId> handedOn;
        for (const GraphId inner : node.subgraphs) {
            for (const ValueId value : m_model.graphs[inner].outputs) read(value, box);
            for (const ValueId id : m_model.graphs[inner].inputs) {
                const Value& input = m_model.values[id];
                if (showsSubgraphs && !input.consumers.empty()) handedOn.insert(input.boundTo);
            }
        }
        for (const Port& port : node.inputs) {
            for (const ValueId value : port.values) {
                if (handedOn.empty() || !handedOn.contains(value)) read(value, box);
            }
        }
    }

    /// Follows `Value::boundTo` to the first value that some box produces, or else to its end.
    [[nodiscard]] ValueId withSource(ValueId value) const {
        while (m_sourceOfValue[value] == kNone && m_model.values[value].boundTo != kNone)
            value = m_model.values[value].boundTo;
        return value;
    }

    [[nodiscard]] UnitId unitOf(ElementId element) const {
        const NodeId node = element == kNone ? kNone : m_hierarchy.elements[element].node;
        return node == kNone ? kNone : m_hierarchy.lifting->unitOfNode[node];
    }

    /// Between two units, the edge that the value stands for is drawn, and the stored one is hidden.
    void read(ValueId value, ElementId target) {
        const ValueId stored = withSource(value);
        const Lifting* lifting = m_hierarchy.lifting.get();
        const UnitId unit = lifting == nullptr ? kNone : unitOf(target);
        if (lifting == nullptr || (unit != kNone && unit == unitOf(m_sourceOfValue[stored])))
            return connect(stored, target, false);
        const ValueId edge = lifting->values[value].edge;
        const bool isDrawn = edge != kNone && (unit == kNone || lifting->units[unit].inputOn(edge) != nullptr);
        if (isDrawn) connect(edge, target, false);
        if (!isDrawn || edge != stored) connect(stored, target, true);
    }

    void connect(ValueId drawn, ElementId target, bool hidden) {
        if (m_sourceOfValue[drawn] == kNone) return;
        addUse(m_hierarchy.netOfValue[drawn], drawn, m_sourceOfValue[drawn], target, hidden);
        NetId& ofResolved = m_hierarchy.netOfValue[m_model.resolve(drawn)];
        if (ofResolved == kNone) ofResolved = m_hierarchy.netOfValue[drawn];
    }

    /// A wrapper has no box, so its control edges end at the first box inside it and start from the last.
    void addControlEdge(NodeId before, ElementId target) {
        const ElementId element = m_hierarchy.elementOfNode[before];
        if (element == kNone) return;
        const ElementId source = m_hierarchy.elements[element].end - 1;
        const bool hidden = m_hierarchy.isHidden(element) || m_hierarchy.isHidden(target);
        while (m_hierarchy.elements[target].isGroup()) ++target;
        addUse(m_controlNet[source], kNone, source, target, hidden && unitOf(source) != unitOf(target));
    }

    void addUse(NetId& net, ValueId value, ElementId source, ElementId target, bool hidden) {
        if (source == target) return;
        if (net == kNone) {
            net = m_hierarchy.nets.size();
            m_hierarchy.nets.push_back({value, source});
        }
        SmallVector<Net::Use>& uses = m_hierarchy.nets[net].uses;
        if (!uses.empty() && uses.back().target == target) return;
        const bool guessed = value != kNone && (hasGuessedEdges(source) || hasGuessedEdges(target));
        uses.push_back({.target = target, .tag = hidden || target < source, .guessed = guessed, .hidden = hidden});
        m_hierarchy.nets[net].hasGuessedUse |= guessed;
    }

    [[nodiscard]] bool hasGuessedEdges(ElementId element) const {
        const NodeId node = m_hierarchy.elements[element].node;
        return node != kNone && m_model.nodes[node].edgesGuessed;
    }

    Hierarchy& m_hierarchy;
    const Model& m_model;
    std::vector<ElementId> m_sourceOfValue;
    std::vector<NetId> m_controlNet;
};

void indexCrossingsOfKind(const Hierarchy& hierarchy, bool tags, IndexLists& entering, IndexLists& leaving) {
    const std::vector<Element>& elements = hierarchy.elements;
    IndexLists::Pairs in;
    IndexLists::Pairs out;
    const auto isInUnit = [&](ElementId element) { return hierarchy.unitAround(element) != element; };
    for (NetId id = 0; id < hierarchy.nets.size(); ++id) {
        const Net& net = hierarchy.nets[id];
        ElementId previous = net.source;
        ElementId left = net.source; // the innermost element around the source that the net has not yet left
        for (const Net::Use& use : net.uses) {
            if (use.tag != tags) continue;
            // A hidden use is listed only at the nodes inside units, and not at the groups around them.
            if (use.hidden) {
                if (isInUnit(use.target)) in.emplace_back(use.target, id);
                if (left != net.source || !isInUnit(left)) continue;
                out.emplace_back(left, id);
                left = elements[left].parent;
                continue;
            }
            ElementId entered = use.target;
            for (; !hierarchy.contains(entered, net.source) && !hierarchy.contains(entered, previous);
                 entered = elements[entered].parent) {
                in.emplace_back(entered, id);
            }
            for (; !hierarchy.contains(left, use.target); left = elements[left].parent) out.emplace_back(left, id);
            previous = use.target;
        }
    }
    entering = IndexLists(elements.size(), in);
    leaving = IndexLists(elements.size(), out);
}

} // namespace

void buildNets(Hierarchy& hierarchy) {
    NetBuilder(hierarchy).build();
}

void indexCrossings(Hierarchy& hierarchy) {
    indexCrossingsOfKind(hierarchy, false, hierarchy.entering, hierarchy.leaving);
    indexCrossingsOfKind(hierarchy, true, hierarchy.tagsIn, hierarchy.tagsOut);
}

} // namespace netlens
