#pragma once

#include "core/analysis/compare/matching.h"
#include "core/analysis/terms/computation.h"

#include <algorithm>

namespace netlens::compare {

/// One graph of each model, as terms.
struct TermGraphs {
    std::array<const Model*, 2> models{};
    Pair graphs{};
    std::array<terms::Computation, 2> computations;
    // The values of the signatures that correspond. `kNone` on a side that lacks one.
    std::vector<Pair> inputs;
    std::vector<Pair> outputs;

    [[nodiscard]] const terms::Term& term(std::size_t side, terms::TermId id) const {
        return computations[side].terms[id];
    }
    /// The input of the signature that a term is, or `kNone`.
    [[nodiscard]] ValueId inputOf(std::size_t side, terms::TermId id) const {
        if (term(side, id).kind != terms::Term::Kind::Input) return kNone;
        const auto found = std::ranges::find_if(inputs, [&](Pair values) {
            return operand(side, values[side]) != nullptr && operand(side, values[side])->term == id;
        });
        return found == inputs.end() ? kNone : (*found)[side];
    }
    /// The operand that a value stands for. Null for `kNone`, and if there is none.
    [[nodiscard]] const terms::Operand* operand(std::size_t side, ValueId value) const {
        const std::optional<terms::Operand>* found = value == kNone ? nullptr : &computations[side].values[value];
        return found != nullptr && *found ? &**found : nullptr;
    }
};

/// Pairs the terms that correspond, also where they differ. It only guesses: a wrong pair costs a needless row in the
/// report, and never hides a difference. Takes about linear time.
[[nodiscard]] Matching matchTerms(const TermGraphs& graphs, const Progress& progress);

/// The second term's operands in the order of the first's: the other way round if they commute and that fits better.
[[nodiscard]] std::vector<const terms::Operand*> operandsLike(const terms::Term& first, const terms::Term& second,
                                                              const Matching& matching);

[[nodiscard]] bool areEqual(const terms::Argument& a, const terms::Argument& b);
/// Whether the factors and the offsets agree.
[[nodiscard]] bool areScaledAlike(const terms::Operand& a, const terms::Operand& b);

} // namespace netlens::compare
