#include "formats/pytorch/torchscript/trace/operators.h"

#include "core/base/words.h"
#include "formats/pytorch/torchscript/syntax/types.h"
#include "formats/pytorch/torchscript/trace/fold.h"
#include "formats/pytorch/torchscript/trace/packed.h"

#include <algorithm>

namespace netlens::torchscript {
namespace {

Step::Effect effectOfSchema(const torch::Schema& schema, bool changesContainer) {
    if (changesContainer) return Step::Effect::None;
    const auto writesTensor = [](const torch::Argument& each) {
        return each.written && each.type.starts_with("Tensor");
    };
    const auto isTensor = [](const torch::Argument& each) { return each.type.starts_with("Tensor"); };
    if (std::ranges::any_of(schema.arguments, writesTensor)) return Step::Effect::Computes;
    if (schema.results.empty() && !schema.moreResults) return Step::Effect::Checks;
    const bool computes = !schema.name.starts_with("prim::") && std::ranges::any_of(schema.results, isTensor);
    return computes ? Step::Effect::Computes : Step::Effect::None;
}

/// `declared`, with a type variable filled in from the container that is the first argument.
std::string_view resultType(std::string_view declared, const torch::Schema& schema, std::string_view firstType,
                            ModelBuilder& builder) {
    if (!matchesAnyWord("t t? t[] t1* t2* tVal* Any* *,t) *,t)[] *,tVal)", declared)) return declared;
    const std::string_view first = schema.arguments.empty() ? "" : schema.arguments.front().type;
    if (declared == first && isListOrDict(firstType)) return withoutOptional(firstType);
    const std::string_view item = itemType(first) == "t" ? itemType(firstType) : "";
    if (!item.empty() && matchesAnyWord("t t? t[] *,t) *,t)[]", declared)) {
        const std::size_t at = declared.rfind('t');
        if (at == 0) return withSuffix(item, declared.substr(1), builder);
        return withSuffix(declared.substr(0, at), std::string(item).append(declared.substr(at + 1)), builder);
    }
    return declared.ends_with("[]") ? "[]" : "";
}

/// Notes that `tensor` is changed in place. If it was made by `prim::NumToTensor`, or is a view of such a tensor, that
/// step gets an effect, which keeps `fold` from taking the tensor for the original number.
void noteWrite(const Term& tensor, Recorder& recorder) {
    constexpr std::string_view kMayShareMemory =
        "aten::detach aten::alias aten::to aten::contiguous aten::view* "
        "aten::reshape* aten::flatten aten::squeeze aten::unsqueeze aten::select aten::slice aten::expand*";
    Step* step = recorder.producerOf(tensor);
    while (step != nullptr && !step->operands.empty()) {
        recorder.heap().budget().spend(1);
        if (step->op == "prim::NumToTensor") step->effect = Step::Effect::Computes;
        if (!matchesAnyWord(kMayShareMemory, step->op)) return;
        step = recorder.producerOf(step->operands.front().term);
    }
}

Term recordKnown(Recorder& recorder, const torch::Schema& schema, Arguments arguments) {
    const Term first = arguments.empty() ? Term() : arguments.front().term;
    const bool changesContainer = first.is<Mutable>() && !schema.arguments.empty() && schema.arguments[0].written &&
                                  !schema.name.starts_with("aten::_foreach");
    const bool generic = !schema.arguments.empty() && isListOrDict(schema.arguments[0].type);
    const std::string_view firstType = generic ? recorder.typeOf(first) : "";

    Step& step = recorder.addStep(schema.name, spreadPacked(std::move(arguments), recorder.heap()),
                                  effectOfSchema(schema, changesContainer));
    step.overload = schema.overload;
    for (const Operand& operand : step.operands)
        if (operand.written) noteWrite(operand.term, recorder);
    if (schema.name == "prim::RaiseException") recorder.insertPoint().block->raises = true;

    Terms results;
    for (const torch::Argument& result : schema.results) {
        const bool isContainerItself = changesContainer && result.written;
        results.push_back(isContainerItself
                              ? first
                              : recorder.addResult(step, resultType(result.type, schema, firstType, recorder.builder()),
                                                   result.name));
    }
    if (schema.moreResults) results.push_back(recorder.addResult(step, ""));
    // What a list holds after the change is a new value.
    if (changesContainer)
        recorder.heap().set(first.as<Mutable>()->cell, recorder.heap().contentOf(recorder.addResult(step, firstType)));
    if (results.empty()) return nullptr;
    return results.size() == 1 ? results.front() : makeTuple(std::move(results));
}

/// Bytecode leaves out trailing defaults, but still passes the `out` tensors that follow them.
void nameOutArguments(Arguments& arguments, const torch::Schema& schema) {
    for (std::size_t back = 1; back <= std::min(arguments.size(), schema.arguments.size()); ++back) {
        const torch::Argument& declared = schema.arguments[schema.arguments.size() - back];
        if (!declared.keywordOnly || !declared.written) return;
        arguments[arguments.size() - back].name = declared.name;
    }
}

} // namespace

Term callOperator(Recorder& recorder, std::string_view op, Arguments arguments,
                  std::optional<std::string_view> overload) {
    if (std::optional<Term> folded = fold(op, arguments, recorder)) return std::move(*folded);

    const torch::Schema* schema = overload ? torch::findSchema(op, *overload) : nullptr;
    if (schema != nullptr)
        nameOutArguments(arguments, *schema);
    else
        schema = chooseOverload(torch::findSchemas(op), arguments, recorder);
    if (schema == nullptr) {
        return callOpaque(recorder, op, std::move(arguments),
                          Text::tr("The operator {} is not known, so its arguments are numbered.", op));
    }
    nameArguments(arguments, schema, recorder.builder());
    if (Object* packed = packWeights(*schema, arguments, recorder)) return packed;
    return recordKnown(recorder, *schema, std::move(arguments));
}

Term callOpaque(Recorder& recorder, std::string_view op, Arguments arguments, std::string warning) {
    nameArguments(arguments, nullptr, recorder.builder());
    Step& step = recorder.addStep(op, spreadPacked(std::move(arguments), recorder.heap()), Step::Effect::Computes);
    step.warning = std::move(warning);
    return recorder.addResult(step, "");
}

} // namespace netlens::torchscript
