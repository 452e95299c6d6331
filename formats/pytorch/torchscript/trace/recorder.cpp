#include "formats/pytorch/torchscript/trace/recorder.h"

#include "formats/pytorch/torchscript/syntax/types.h"

#include <array>

namespace netlens::torchscript {

Step* Recorder::producerOf(const Term& term) {
    return term.is<Proxy>() ? facts(term.as<Proxy>()->id).producer : nullptr;
}

void Recorder::recordInto(Block& block, const std::function<void()>& work) {
    const InsertPoint outer = m_insertPoint;
    m_insertPoint.block = &block;
    work();
    m_insertPoint = outer;
}

ModuleCall& Recorder::addCall(Object& module, ModuleCall* caller) {
    return m_calls.emplace_back(ModuleCall{&module, caller});
}

Step& Recorder::makeStep(std::string_view op) {
    m_heap.budget().spend(30);
    return m_steps.emplace_back(Step{.op = op,
                                     .call = m_insertPoint.call,
                                     .statement = m_insertPoint.statement,
                                     .position = m_insertPoint.position});
}

Step& Recorder::addStep(std::string_view op, std::vector<Operand> operands, Step::Effect effect) {
    for (Operand& operand : operands) operand.term = snapshot(operand.term);
    Step& step = makeStep(op);
    step.operands = std::move(operands);
    step.effect = effect;
    m_insertPoint.block->steps.push_back(&step);
    return step;
}

ProxyId Recorder::addProxy(std::string_view type, Step* producer) {
    m_heap.budget().spend(10);
    m_proxies.push_back({.type = type, .producer = producer});
    return static_cast<ProxyId>(m_proxies.size() - 1);
}

Term Recorder::addResult(Step& step, std::string_view type, std::string_view port) {
    const ProxyId proxy = step.results.emplace_back(addProxy(type, &step));
    facts(proxy).port = port;
    return termOf(proxy);
}

Term Recorder::termOf(ProxyId proxy) {
    return isListOrDict(facts(proxy).type) ? m_heap.makeMutable(Proxy{proxy}) : Proxy{proxy};
}

Term Recorder::snapshot(const Term& term, const Changes& changes) {
    const StepBudget::Level level(m_heap.budget());
    Term content = m_heap.contentOf(term, changes);
    if (const Object* object = content.object()) return snapshotOfObject(*object, changes);
    const Sequence* sequence = content.sequence();
    if (sequence == nullptr) return content;
    m_heap.budget().spend(2 * sequence->items.size());
    Terms items;
    items.reserve(sequence->items.size());
    for (const Term& item : sequence->items) items.push_back(snapshot(item, changes));
    return items == sequence->items ? content : makeSequence(sequence->kind, std::move(items), sequence->type);
}

Term Recorder::snapshotOfObject(const Object& object, const Changes& changes) {
    if (object.stored && !object.packed)
        return TextConstant{TextConstant::Kind::Global, object.path.empty() ? "self" : object.path};
    std::vector<Operand> fields;
    for (const auto& [name, cell] : object.fields)
        fields.push_back({name, snapshot(m_heap.get(cell, changes), changes)});
    if (!object.packed) return addResult(addStep("prim::CreateObject", std::move(fields)), object.className);
    Terms weights;
    for (const Operand& field : fields)
        if (!isLiteral(field.term)) weights.push_back(field.term);
    return makeTuple(std::move(weights));
}

Term Recorder::singleValue(const Term& term, const Changes& changes) {
    constexpr std::array kBuilders{"prim::TupleConstruct", "prim::ListConstruct", "prim::DictConstruct"};
    Term content = snapshot(term, changes);
    const Sequence* sequence = content.sequence();
    if (sequence == nullptr || isLiteral(content)) return content;
    Step& step = addStep(kBuilders.at(static_cast<std::size_t>(sequence->kind)), {{"items", content}});
    return m_heap.contentOf(addResult(step, typeOf(content)));
}

Terms Recorder::unpack(const Term& term, std::size_t count) {
    m_heap.budget().spend(count);
    const Term content = m_heap.contentOf(term);
    if (const Sequence* known = content.sequence(); known != nullptr && known->items.size() == count)
        return known->items;
    if (content.is<Placeholder>()) return Terms(count, content);

    const std::string_view type = typeOf(content);
    Step& step = addStep(isListOrDict(type) ? "prim::ListUnpack" : "prim::TupleUnpack", {{"input", content}});
    Terms items;
    for (std::size_t index = 0; index < count; ++index) items.push_back(addResult(step, itemType(type, index)));
    return items;
}

std::string_view Recorder::typeOf(const Term& term) {
    constexpr std::array kTextTypes{"str", "Device", "complex", ""};
    const Term content = m_heap.contentOf(term);
    if (const auto* proxy = content.as<Proxy>()) return facts(proxy->id).type;
    if (const auto* constant = content.as<TextConstant>())
        return kTextTypes.at(static_cast<std::size_t>(constant->kind));
    if (const Sequence* sequence = content.sequence()) return typeOfSequence(*sequence);
    if (const Object* object = content.object()) return object->className;
    if (content.is<Weight>()) return "Tensor";
    if (content.is<bool>()) return "bool";
    if (content.is<std::int64_t>()) return "int";
    if (content.is<double>()) return "float";
    return content.isNone() ? "None" : "";
}

std::string_view Recorder::typeOfSequence(const Sequence& sequence) {
    const StepBudget::Level level(m_heap.budget());
    if (!sequence.type.empty() || sequence.kind == Sequence::Kind::Tuple) return sequence.type;
    const bool isDict = sequence.kind == Sequence::Kind::Dict;
    const Terms& items = sequence.items;
    if (items.empty()) return isDict ? "Dict(,)" : "[]";
    if (isDict)
        return withSuffix("Dict(" + std::string(typeOf(items[0])) + ",", std::string(typeOf(items.back())) + ")",
                          m_builder);

    m_heap.budget().spend(items.size());
    std::string_view common = typeOf(items.front());
    for (const Term& item : std::span(items).subspan(1)) common = commonType(common, typeOf(item), m_builder);
    return withSuffix(common, "[]", m_builder);
}

} // namespace netlens::torchscript
