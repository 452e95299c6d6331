#include "core/analysis/compare/lifted/term_wording.h"

#include "core/analysis/compare/changes.h"
#include "core/operations/names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace netlens::compare {

using terms::Term;

std::string describeTerm(const Model& model, const Term& term) {
    Str title;
    if (term.kind == Term::Kind::Elementwise || term.kind == Term::Kind::Softmax ||
        term.kind == Term::Kind::Normalization)
        title = ops::nameOf(term.function).title;
    if (term.kind == Term::Kind::Elementwise && term.function == ops::Function::Clamp)
        title = ops::nameOfClamp(term.arguments[0].numbers[0].value, term.arguments[1].numbers[0].value).title;
    if (!title.empty()) return std::string(title);
    return term.node == kNone ? Text::tr("input") : operatorText(model, term.node);
}

std::string describeSource(const TermGraphs& graphs, std::size_t side, const terms::Operand& operand) {
    constexpr std::size_t kLongestSource = 120;
    if (operand.isConstant()) return Text::tr("constant");
    const Model& model = *graphs.models[side];
    const Term& term = graphs.term(side, operand.term);
    if (const ValueId input = graphs.inputOf(side, operand.term); input != kNone)
        return elided(model.values[input].name, kLongestSource);
    const Str name = term.node != kNone ? model.nodes[term.node].name : Str();
    return name.empty() ? describeTerm(model, term) : elided(name, kLongestSource);
}

std::string describeNumber(terms::Approximate number) {
    return fmt::format("{:.7g}", number.value);
}

std::string describeArgument(const terms::Argument& argument) {
    if (!argument.word.empty()) return std::string(argument.word);
    std::vector<std::string> numbers;
    for (const terms::Approximate number : argument.numbers) numbers.push_back(describeNumber(number));
    return numbers.size() == 1 ? numbers[0] : fmt::format("[{}]", fmt::join(numbers, ", "));
}

std::string describeScaling(const terms::Operand& operand) {
    std::string text = operand.factor.value == 1    ? "x"
                       : operand.factor.value == -1 ? "−x"
                                                    : describeNumber(operand.factor) + "·x";
    if (operand.offset.value != 0)
        text += (operand.offset.value < 0 ? " − " : " + ") + describeNumber({std::abs(operand.offset.value)});
    return text;
}

std::string describeSteps(const terms::Computation& computation, const terms::Operand& operand) {
    constexpr std::size_t kMostNamedSteps = 3;
    std::vector<std::string> texts;
    for (std::uint32_t at = operand.step; at != kNone && texts.size() < kMostNamedSteps;
         at = computation.steps[at].previous) {
        const terms::Computation::Step& step = computation.steps[at];
        texts.insert(texts.begin(), fmt::format("{}({})", std::string_view(step.name), fmt::join(step.numbers, ",")));
    }
    return fmt::format("{}", fmt::join(texts, ", "));
}

std::string describeDoubt(const Model& model, const terms::Doubt& doubt) {
    using Cause = terms::Doubt::Cause;
    if (doubt.node == kNone) return Text::tr("a value is not known");
    const std::string name = operatorText(model, doubt.node);
    switch (doubt.cause) {
    case Cause::Attribute:
        return Text::tr("netlens does not interpret the attribute “{0}” of {1}",
                        elided(doubt.name, kLongestNameInChange), name);
    case Cause::Sizes: return Text::tr("the sizes of {} are not known", name);
    case Cause::Unspecified: return Text::tr("the file does not tell all that {} does", name);
    case Cause::Effect: return Text::tr("netlens does not follow what {} does", name);
    default: return Text::tr("netlens does not interpret this use of {}", name);
    }
}

} // namespace netlens::compare
