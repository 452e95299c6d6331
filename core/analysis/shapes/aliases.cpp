#include "core/analysis/shapes/aliases.h"

namespace netlens::shapes {
namespace {

/// Forgets the elements of every tensor in `fact`, and with `shapeToo` their shapes.
Fact withoutTensorFacts(Fact fact, bool shapeToo) {
    if (fact.isTensor()) return tensorFact(fact.dtype, shapeToo ? std::nullopt : std::move(fact.shape));
    if (!fact.items) return fact;
    Facts items;
    for (const Fact& item : *fact.items) items.push_back(withoutTensorFacts(item, shapeToo));
    fact.items = std::make_shared<const Facts>(std::move(items));
    return fact;
}

/// Numbers and strings cannot be changed in place, so sharing one does not connect two lists or tensors.
bool isImmutable(const Type& type) {
    return type.other == "int" || type.other == "float" || type.other == "bool" || type.other == "str";
}

} // namespace

Aliases::Aliases(const Model& model) : m_sets(model.values.size()), m_changes(model.values.size()) {
    for (ValueId id = 0; id < model.values.size(); ++id) {
        if (model.values[id].boundTo != kNone) m_sets.unite(model.values[id].boundTo, id);
    }
    for (const Node& node : model.nodes) uniteAround(model, node);
}

void Aliases::uniteAround(const Model& model, const Node& node) {
    ValueId first = kNone;
    const auto uniteAll = [&](std::span<const ValueId> values) {
        for (const ValueId value : values) {
            if (isImmutable(model.typeOf(value))) continue;
            if (first == kNone) first = value;
            m_sets.unite(value, first);
        }
    };
    const OperatorRules* rules = model.operatorOf(node).info.rules;
    const bool isControlFlow = node.kind == Node::Kind::Operator && !node.subgraphs.empty();
    if (!isControlFlow && (rules == nullptr || rules->effect == OperatorRules::Effect::None)) return;
    for (const Port& port : node.outputs) uniteAll(port.values);
    if (!node.inputs.empty()) uniteAll(node.inputs.front().values);
    if (!isControlFlow) return;
    for (const Port& port : node.inputs) uniteAll(port.values);
    for (const GraphId graph : node.subgraphs) {
        uniteAll(model.graphs[graph].inputs);
        uniteAll(model.graphs[graph].outputs);
    }
}

void Aliases::noteChange(ValueId value, OperatorRules::Effect effect, std::uint64_t time) {
    using enum OperatorRules::Effect;
    ChangeTimes& changes = m_changes[m_sets.leaderOf(value)];
    if (effect == WritesElements) changes.elements = time;
    if (effect == ChangesShape) changes.shape = time;
    if (effect == ChangesList) changes.list = time;
}

Fact Aliases::stillValidPart(Fact fact, ValueId value, std::uint64_t time) {
    const ChangeTimes& changes = m_changes[m_sets.leaderOf(value)];
    if (!fact.isTensor() && changes.list > time) fact.items = nullptr;
    if (changes.shape > time || changes.elements > time)
        return withoutTensorFacts(std::move(fact), changes.shape > time);
    return fact;
}

} // namespace netlens::shapes
