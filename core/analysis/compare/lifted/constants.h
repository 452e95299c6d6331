#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/analysis/terms/constant.h"

#include <map>

namespace netlens::compare {

using ConstantPair = std::array<terms::Constant, 2>;

/// How well two constants agree.
struct Agreement {
    enum class Verdict : std::uint8_t {
        Same,  ///< up to the rounding that their types and their arithmetic explain
        Close, ///< one is quantized, and further off than rounding alone would leave it, though not by much
        Loose, ///< they agree only because large numbers cancelled, which left a wide bound for rounding
        Different,
        Unread,
    };

    Verdict verdict = Verdict::Same;
    std::optional<WeightFigures> figures; ///< unless their bytes are equal
    std::optional<double> factor;         ///< if the second is the first times this
    bool reordered = false;               ///< whether they seem to have the same numbers in another order
};

/// The constants must have equally many elements. Takes bounded memory. Throws `Error` if a file fails, or `Cancelled`.
[[nodiscard]] Agreement compareConstants(const ConstantPair& constants, const Progress& progress);

/// Compares each distinct pair once, on all cores.
class Agreements {
public:
    void add(const ConstantPair& constants);
    void compareAll(Progress& progress);
    /// The pair must have been added. Equal pairs give the same object.
    [[nodiscard]] const Agreement& of(const ConstantPair& constants) const;

private:
    std::map<std::array<std::uint64_t, 2>, std::size_t> m_indices;
    std::vector<ConstantPair> m_pairs;
    std::vector<Agreement> m_agreements;
    std::uint64_t m_computed = 0; ///< elements of the pairs that are not stored, and must be evaluated
};

/// For `alignedWeights`: the constants in which each pair of weights was compared, by the first model's tensor.
struct WeightAlignments {
    std::map<TensorId, ConstantPair> byFirst;
};

/// The largest stored tensor that a constant is made from, or `kNone`.
[[nodiscard]] TensorId mainWeightOf(const Model& model, const terms::Constant& constant);

} // namespace netlens::compare
