#pragma once

#include "core/analysis/compare/origin_links.h"
#include "core/analysis/compare/weight_values.h"

#include <unordered_map>

namespace netlens::compare {

/// What the tensors' origins say of two models: that one was converted from the other, that it is an adapter for the
/// other, or nothing. An adapter is compared as the base would be with the adapter merged into it.
class Derivation {
public:
    /// Looks only at the comparison's models, and reads no weights.
    explicit Derivation(const Comparison& comparison);

    /// Whether one model is an adapter for the other. Only the weights of `pairs` then correspond, and no nodes do.
    [[nodiscard]] bool isAdapter() const { return !m_adapted.empty(); }
    [[nodiscard]] std::vector<Pair> pairs() const;
    /// Whether a weight that is in no pair was neither added nor removed: it is one of a stack, a factor of an update,
    /// or a weight that an adapter leaves alone.
    [[nodiscard]] bool accountsFor(std::size_t side, TensorId tensor) const;
    /// How many weights of its base an adapter leaves alone.
    [[nodiscard]] std::size_t untouchedWeights() const { return m_untouched; }

    /// As `compareValues`, with the source of one of `pairs` converted or adapted first. Safe on several threads for
    /// different pairs.
    [[nodiscard]] ValueFindings compare(Pair pair, const Progress& progress,
                                        const std::function<void(std::uint64_t)>& advance);
    /// Call it after `compare`. Removes the changes of name and shape that the pair's origin explains. For an adapter's
    /// update, it replaces the changes with the update's rank, scale and norm.
    void adjustChanges(Pair pair, std::vector<Change>& changes) const;
    /// The name under which to report a pair.
    [[nodiscard]] std::string_view nameOf(Pair pair) const;

private:
    struct Adapted : AdapterLink {
        std::optional<double> norm;       ///< of the update, once it has been compared
        std::vector<std::int64_t> misfit; ///< the shape that the adapter is for, if the base has another
    };

    [[nodiscard]] const Model& derived() const { return *m_comparison.models[m_side]; }
    [[nodiscard]] const Model& source() const { return *m_comparison.models[1 - m_side]; }
    [[nodiscard]] Pair pairOf(TensorId ofDerived, TensorId ofSource) const {
        return pairFrom(m_side, ofDerived, ofSource);
    }
    /// Null unless the pair is a conversion whose shapes fit.
    [[nodiscard]] const ConversionLink* fittingConversion(Pair pair) const;
    void linkAsConversion();
    void linkAsAdapter();
    [[nodiscard]] ValueFindings compareAdapted(Adapted& link, const Progress& progress,
                                               const std::function<void(std::uint64_t)>& advance) const;
    [[nodiscard]] ValueFindings compareViews(Tensor ofDerived, Tensor ofSource, const Progress& progress,
                                             const std::function<void(std::uint64_t)>& advance) const;

    const Comparison& m_comparison;
    std::size_t m_side = kB; ///< of the derived model
    // These two are by the source's tensor; for a stack, by its first one.
    std::unordered_map<TensorId, ConversionLink> m_converted;
    std::unordered_map<TensorId, Adapted> m_adapted;
    std::array<std::vector<bool>, 2> m_accounted;
    std::size_t m_untouched = 0;
};

} // namespace netlens::compare
