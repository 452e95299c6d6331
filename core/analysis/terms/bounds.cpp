#include "core/analysis/terms/bounds.h"

#include "core/analysis/terms/algebra.h"
#include "core/analysis/terms/scalar_functions.h"

#include <algorithm>
#include <utility>

namespace netlens::terms {
namespace {

Interval hullOf(Interval a, Interval b) {
    return {std::min(a.least, b.least), std::max(a.most, b.most)};
}

Interval mapped(Interval range, double factor, double offset) {
    if (!std::isnormal(factor) || !std::isfinite(offset)) return {};
    const double first = range.least * factor + offset;
    const double last = range.most * factor + offset;
    return {std::min(first, last), std::max(first, last)};
}

Bounds ofActivation(Interval range) {
    return {range, true, range.width() > 0 ? range.width() : HUGE_VAL};
}

/// The bounds of a term that only picks or averages values of these operands.
Bounds amongOperands(std::span<const Operand> operands, const std::vector<Bounds>& terms) {
    Bounds all{{HUGE_VAL, -HUGE_VAL}};
    for (const Operand& operand : operands) {
        const Bounds own = boundsOf(operand, terms);
        all = {hullOf(all.range, own.range), false, std::min(all.narrowest, own.narrowest)};
    }
    return all;
}

Bounds ofElementwise(const Term& term, const std::vector<Bounds>& terms) {
    using enum Function;
    const auto rangeAt = [&](std::size_t place) { return boundsOf(term.operands.at(place), terms).range; };
    switch (term.function) {
    case Sigmoid:
    case HardSigmoid: return ofActivation({0, 1});
    case Tanh:
    case Erf:
    case Sin:
    case Cos: return ofActivation({-1, 1});
    case Clamp: {
        const Interval limits{term.arguments.at(0).numbers[0].value, term.arguments.at(1).numbers[0].value};
        const auto clamp = [&](double x) { return std::min(std::max(x, limits.least), limits.most); };
        const Interval range{clamp(rangeAt(0).least), clamp(rangeAt(0).most)};
        return std::isinf(rangeAt(0).width()) ? ofActivation(range) : Bounds{range};
    }
    case Abs:
    case Exp: return {{0, HUGE_VAL}};
    case Add: return {{rangeAt(0).least + rangeAt(1).least, rangeAt(0).most + rangeAt(1).most}};
    case Multiply: {
        const Interval b = rangeAt(1);
        const auto times = [&](double x) { return x == 0 ? Interval{0, 0} : mapped(b, x, 0); };
        return {hullOf(times(rangeAt(0).least), times(rangeAt(0).most))};
    }
    case Remainder: return {term.operands.size() == 2 ? hullOf(rangeAt(1), {0, 0}) : Interval()};
    // This is the term that `truncated` adds, which rounds towards zero.
    case Other: return {hullOf(rangeAt(0), {0, 0})};
    case Minimum:
    case Maximum: return {amongOperands(term.operands, terms).range};
    case Where: return {amongOperands(std::span(term.operands).subspan(1), terms).range};
    default: return {isLogical(term.function) ? Interval{0, 1} : Interval()};
    }
}

Bounds ofTerm(const Term& term, const std::vector<Bounds>& terms) {
    using enum Term::Kind;
    if (term.doubt) return {};
    switch (term.kind) {
    case Elementwise: return ofElementwise(term, terms);
    case Softmax: return term.function == Function::Softmax ? ofActivation({0, 1}) : Bounds{{-HUGE_VAL, 0}};
    case Copy:
    case Concatenation: return amongOperands(term.operands, terms);
    case Reduction: return term.function == Function::Multiply ? Bounds() : amongOperands(term.operands, terms);
    case Pooling: {
        // A mean may count the zeros that pad.
        const Bounds input = amongOperands(term.operands, terms);
        return {hullOf(input.range, {0, 0}), false, input.narrowest};
    }
    case RunningSum: {
        const Interval one = amongOperands(term.operands, terms).range;
        return {hullOf(one, mapped(one, static_cast<double>(term.shape.back()), 0))};
    }
    default: return {};
    }
}

} // namespace

std::vector<Bounds> boundsOfTerms(const Computation& computation, std::vector<Interval> known) {
    for (const Term& term : computation.terms) {
        if (term.kind != Term::Kind::Lookup || !term.needed || term.operands[0].isConstant()) continue;
        const Operand& indices = term.operands[0];
        if (!inverse(indices.view, computation.terms[indices.term].shape)) continue;
        const auto rows = static_cast<double>(term.operands[1].shape()[0]);
        const double factor = 1 / indices.factor.value;
        known[indices.term] = known[indices.term].within(mapped({-rows, rows}, factor, -indices.offset.value * factor));
    }
    std::vector<Bounds> terms;
    for (const Term& term : computation.terms) {
        Bounds bounds = ofTerm(term, terms);
        bounds.range = bounds.range.within(known[terms.size()]);
        terms.push_back(bounds);
    }
    return terms;
}

Bounds boundsOf(const Operand& operand, const std::vector<Bounds>& terms) {
    if (operand.isConstant()) {
        const std::optional<Approximate> number =
            shapes::ifKnown([&] { return numberOf(operand); }).value_or(std::nullopt);
        return {number && std::isfinite(number->value) ? Interval{number->value, number->value} : Interval()};
    }
    const Bounds& own = terms[operand.term];
    if (!std::isnormal(operand.factor.value)) return {};
    return {mapped(own.range, operand.factor.value, operand.offset.value), own.isActivation,
            own.narrowest * std::abs(operand.factor.value)};
}

Interval rangeOf(const DType& dtype) {
    const double codes = std::exp2(dtype.bits);
    if (dtype.encoding == Encoding::Bool) return {0, 1};
    if (dtype.encoding == Encoding::Signed) return {-codes / 2, codes / 2 - 1};
    return dtype.encoding == Encoding::Unsigned ? Interval{0, codes - 1} : Interval();
}

} // namespace netlens::terms
