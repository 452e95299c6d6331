#include "core/analysis/compare/lifted/constants.h"

#include "core/analysis/compare/aligned_weights.h"
#include "core/analysis/compare/distance.h"
#include "core/analysis/tensor/views.h"
#include "core/base/threads.h"

#include <atomic>

namespace netlens::compare {
namespace {

using terms::Constant;
using terms::Elements;

/// The most elements of a graph's constants that are evaluated beyond the stored ones: two masks for 8,192 tokens.
constexpr std::uint64_t kMostComputedElements = std::uint64_t{1} << 27U;
constexpr unsigned kMostConstantReaders = 8;
/// Calibration clips outliers and moves codes to their neighbours. That costs a few steps, or this share of the norm.
constexpr double kMostSteps = 3;
constexpr double kLargestQuantizationError = 0.25;
/// A gap this small is never taken for cancellation. Half precision rounds numbers near zero by a little less.
constexpr double kNegligibleGap = 0x1p-20;

bool areStoredAlike(const ConstantPair& constants) {
    const auto& [a, b] = constants;
    return a.elements->kind == Elements::Kind::Stored && b.elements->kind == Elements::Kind::Stored &&
           a.elements->tensor.dtype == b.elements->tensor.dtype;
}

/// What the elements of two constants show beyond their `Distance`.
struct Gaps {
    bool allAgree = true;
    double squaredGaps = 0;
    double squaredBounds = 0;
    std::array<double, 2> sums{};
    double squares = 0;
    double excess = 0; ///< the most by which a gap is wider than a `share` of its number
};

/// Adds a block to `gaps`, and puts its numbers into `values`.
Gaps withBlock(Gaps gaps, std::span<const terms::Approximate> a, std::span<const terms::Approximate> b, bool exactly,
               double share, std::array<std::vector<double>, 2>& values) {
    // The sums are local copies, so that the compiler can keep them in registers.
    auto [allAgree, squaredGaps, squaredBounds, sums, squares, excess] = gaps;
    for (std::vector<double>& each : values) each.resize(a.size());
    for (std::size_t at = 0; at < a.size(); ++at) {
        const double x = a[at].value;
        const double y = b[at].value;
        const double gap = std::abs(x - y);
        const double bound = exactly ? 0 : a[at].bound + b[at].bound;
        const bool areSameExtreme = !(gap <= bound) && terms::agree({x}, {y});
        values[kA][at] = areSameExtreme ? 0 : x;
        values[kB][at] = areSameExtreme ? 0 : y;
        if (areSameExtreme) continue;
        allAgree = allAgree && gap <= bound;
        squaredGaps += gap * gap;
        squaredBounds += bound * bound;
        sums[kA] += x;
        sums[kB] += y;
        squares += x * x;
        excess = std::max(excess, gap - share * std::abs(x));
    }
    return {allAgree, squaredGaps, squaredBounds, sums, squares, excess};
}

/// `origin` is that of both constants together. With `exactly`, the numbers' bounds for rounding do not count.
Agreement measure(const ConstantPair& constants, const terms::Provenance& origin, bool exactly,
                  const Progress& progress) {
    const double share = origin.floatBits == 16 ? terms::kMostNarrowRounding : terms::kMostRounding;
    Distance distance;
    Gaps gaps;
    std::array<std::vector<double>, 2> values;
    terms::readTogether(constants, progress,
                        [&](std::span<const terms::Approximate> a, std::span<const terms::Approximate> b) {
                            gaps = withBlock(gaps, a, b, exactly, share, values);
                            distance.add(values[kA], values[kB]);
                        });
    const auto [allAgree, squaredGaps, squaredBounds, sums, squares, excess] = gaps;
    const WeightFigures figures = distance.figures();

    const double typical = std::sqrt(squares / static_cast<double>(constants[kA].view.count()));
    const bool isFine = !origin.quantized && (origin.floatBits == 0 || origin.floatBits >= 16);
    if (allAgree && isFine && excess > std::max(share * typical, kNegligibleGap))
        return {Agreement::Verdict::Loose, figures};
    // Steps can be so large that anything lies within them.
    const bool isTooCoarse = origin.quantized && figures.relativeNorm > kLargestQuantizationError;
    if (allAgree) return {isTooCoarse ? Agreement::Verdict::Close : Agreement::Verdict::Same, figures};
    const bool isNear = origin.stepUnknown || squaredGaps <= kMostSteps * kMostSteps * squaredBounds;
    if (origin.quantized && isNear && figures.relativeNorm <= kLargestQuantizationError)
        return {Agreement::Verdict::Close, figures};

    // They differ. Parallel vectors suggest a factor, and equal norms and sums suggest another order.
    constexpr double kNormSlack = 1e-6;
    constexpr double kCosineSlack = 1e-9;
    constexpr double kSumSlack = 1e-4;
    constexpr double kLeastReorderingError = 0.01;
    Agreement agreement{Agreement::Verdict::Different, figures};
    const bool sameNorm = std::abs(distance.ratio() - 1) < kNormSlack;
    if (1 - std::abs(figures.cosine) < kCosineSlack && (!sameNorm || figures.cosine < 0))
        agreement.factor = std::copysign(distance.ratio(), figures.cosine);
    agreement.reordered = sameNorm && figures.relativeNorm > kLeastReorderingError &&
                          std::abs(sums[kA] - sums[kB]) <= kSumSlack * std::abs(sums[kA]);
    return agreement;
}

/// How many more elements a comparison visits than the files store.
std::uint64_t countComputed(const ConstantPair& constants) {
    const auto visited = static_cast<std::uint64_t>(distinctPositions(constants).count());
    return visited - std::min(visited, std::max(constants[kA].elements->origin.storedElements,
                                                constants[kB].elements->origin.storedElements));
}

std::array<std::uint64_t, 2> keysOfConstants(const ConstantPair& constants) {
    return {keyOf(constants[kA]), keyOf(constants[kB])};
}

} // namespace

Agreement compareConstants(const ConstantPair& constants, const Progress& progress) {
    terms::Provenance origin = constants[kA].elements->origin;
    origin.add(constants[kB].elements->origin);
    if (constants[kA].view.count() == 0) return {};
    if (origin.unreadable) return {Agreement::Verdict::Unread};
    const auto compare = [&]() -> Agreement {
        const terms::View positions = distinctPositions(constants);
        if (countComputed(constants) > kMostComputedElements) return {Agreement::Verdict::Unread};
        const ConstantPair distinct{viewed(constants[kA], positions), viewed(constants[kB], positions)};
        const bool exactly = areStoredAlike(distinct);
        return exactly && terms::haveEqualBytes(distinct, progress) ? Agreement()
                                                                    : measure(distinct, origin, exactly, progress);
    };
    return shapes::ifKnown(compare).value_or(Agreement{Agreement::Verdict::Unread});
}

void Agreements::add(const ConstantPair& constants) {
    if (!m_indices.try_emplace(keysOfConstants(constants), m_pairs.size()).second) return;
    const std::uint64_t computed = countComputed(constants);
    const bool isAffordable = m_computed + computed <= kMostComputedElements;
    m_computed += isAffordable ? computed : 0;
    m_pairs.push_back(constants);
    m_agreements.push_back({isAffordable ? Agreement::Verdict::Same : Agreement::Verdict::Unread});
}

void Agreements::compareAll(Progress& progress) {
    std::atomic<std::size_t> next = 0;
    runOnThreads(kMostConstantReaders, [&] {
        for (std::size_t index = next++; index < m_pairs.size(); index = next++) {
            progress.report(index, m_pairs.size());
            if (m_agreements[index].verdict != Agreement::Verdict::Unread)
                m_agreements[index] = compareConstants(m_pairs[index], progress);
        }
    });
}

const Agreement& Agreements::of(const ConstantPair& constants) const {
    return m_agreements[m_indices.at(keysOfConstants(constants))];
}

TensorId mainWeightOf(const Model& model, const Constant& constant) {
    const std::vector<TensorId>& weights = constant.elements->origin.weights;
    const auto largest =
        std::ranges::max_element(weights, {}, [&](TensorId id) { return model.tensors[id].elementCount(); });
    return largest == weights.end() ? kNone : *largest;
}

std::optional<std::array<Tensor, 2>> alignedWeights(const Comparison& comparison, Pair tensors) {
    if (!comparison.lifted || !comparison.tensors.joins(tensors)) return std::nullopt;
    const std::map<TensorId, ConstantPair>& all = comparison.lifted->alignments->byFirst;
    const auto found = all.find(tensors[kA]);
    if (found == all.end()) return std::nullopt;
    const ConstantPair& constants = found->second;
    if (constants[kA].elements->origin.unreadable || constants[kB].elements->origin.unreadable) return std::nullopt;
    return shapes::ifKnown([&] {
        terms::View view = distinctPositions(constants);
        if (view.count() == constants[kA].view.count()) view.shape = constants[kA].view.shape;
        // Both get the shape and the order in which the first file stores its weight, if the layer reads all of that.
        const Tensor& first = comparison.models[kA]->tensors[tensors[kA]];
        const std::optional<terms::View> seen = compose(leavesOf(constants[kA]).front().view, view);
        const std::optional<terms::View> back =
            seen && first.strides.empty() ? inverse(*seen, first.shape) : std::nullopt;
        const auto aligned = [&](const Constant& constant) {
            const Constant distinct = viewed(constant, view);
            return terms::realTensorOf(back ? viewed(distinct, *back) : distinct);
        };
        return std::array{aligned(constants[kA]), aligned(constants[kB])};
    });
}

} // namespace netlens::compare
