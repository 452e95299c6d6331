#include "core/analysis/compare/lifted/term_numbers.h"

#include "core/analysis/compare/attributes.h"
#include "core/analysis/compare/lifted/match_terms.h"
#include "core/analysis/compare/lifted/term_wording.h"

#include <algorithm>
#include <cmath>

namespace netlens::compare {
namespace {

Change changeOfArgument(const terms::Argument& a, const terms::Argument& b) {
    return {Change::Aspect::Attribute, std::string(a.name), {describeArgument(a), describeArgument(b)}};
}

bool hasNarrowNumbers(const Model* model) {
    const auto isNarrow = [](const DType& dtype) {
        return dtype.encoding != Encoding::Bool && dtype.bits > 0 && dtype.bits < 32;
    };
    return std::ranges::any_of(model->tensors, isNarrow, &Tensor::dtype) ||
           std::ranges::any_of(model->types, isNarrow, &Type::dtype);
}

} // namespace

void compareArguments(const terms::Term& a, const terms::Term& b, bool layoutsDiffer, std::vector<Change>& changes) {
    const std::size_t before = changes.size();
    for (const terms::Argument& own : a.arguments) {
        const auto other = std::ranges::find(b.arguments, own.name, &terms::Argument::name);
        if (other == b.arguments.end() || areEqual(own, *other)) continue;
        if (own.followsSizes && (layoutsDiffer || changes.size() > before)) continue;
        addChange(changes, changeOfArgument(own, *other));
    }
    if (a.limits && b.limits) {
        // Rounding the zero point moves the ends of a range by up to half a step.
        const double halfStep = std::max(a.quantizationStep, b.quantizationStep) / 2;
        const auto range = [&](terms::Interval limits) {
            return terms::Argument{"quantized range", {{limits.least, halfStep}, {limits.most, halfStep}}};
        };
        if (!areEqual(range(*a.limits), range(*b.limits)))
            addChange(changes, changeOfArgument(range(*a.limits), range(*b.limits)));
    }
    // Only a term with a doubt leaves out an argument that it has.
    if (a.arguments.size() != b.arguments.size() && !a.doubt && !b.doubt && a.operands.size() == b.operands.size())
        addChange(changes, {Change::Aspect::Attribute,
                            std::string((a.arguments.size() > b.arguments.size() ? a : b).arguments.back().name)});
}

LooseAgreements::LooseAgreements(const std::array<const Model*, 2>& models)
    : m_hasNarrowNumbers(std::ranges::any_of(models, hasNarrowNumbers)) {}

bool LooseAgreements::isLoose(terms::Approximate a, terms::Approximate b, double scale) const {
    if (terms::actsAsInfinity(a.value) || !agree(a, b)) return false;
    // Adding a large number and taking it off again leaves the same offset, and rounds the data.
    const double lost = m_hasNarrowNumbers ? 0 : std::abs(a.bound - b.bound);
    return std::max(std::abs(a.value - b.value), lost) >
           (m_hasNarrowNumbers ? terms::kMostNarrowRounding : terms::kMostRounding) *
               std::max({std::abs(a.value), std::abs(b.value), scale});
}

bool LooseAgreements::inScaling(const terms::Operand& a, const terms::Operand& b) const {
    return isLoose(a.factor, b.factor, 0) || isLoose(a.offset, b.offset, std::abs(a.factor.value));
}

void LooseAgreements::findInArguments(const terms::Term& a, const terms::Term& b, std::vector<Change>& changes) const {
    // Half precision rounds a small epsilon to zero.
    constexpr double kLeastNormalHalf = 0x1p-14;
    for (const terms::Argument& own : a.arguments) {
        const auto other = std::ranges::find(b.arguments, own.name, &terms::Argument::name);
        if (other == b.arguments.end() || !areEqual(own, *other)) continue;
        const auto isFirm = [&](terms::Approximate x, terms::Approximate y) {
            return !isLoose(x, y, kLeastNormalHalf);
        };
        if (!std::ranges::equal(own.numbers, other->numbers, isFirm)) addChange(changes, changeOfArgument(own, *other));
    }
}

} // namespace netlens::compare
