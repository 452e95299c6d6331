#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/analysis/terms/computation.h"

#include <array>
#include <vector>

// The numbers that terms and their operands hold beside their weights.
namespace netlens::compare {

/// Adds the arguments and the quantized ranges that differ. With `layoutsDiffer`, or once another argument differs, it
/// leaves out the arguments that only follow from sizes.
void compareArguments(const terms::Term& a, const terms::Term& b, bool layoutsDiffer, std::vector<Change>& changes);

/// Finds numbers that agree only because large ones cancelled on the way, which left a wide bound for rounding.
class LooseAgreements {
public:
    explicit LooseAgreements(const std::array<const Model*, 2>& models);

    /// Whether the factors or the offsets of two operands that `areScaledAlike` agree only loosely.
    [[nodiscard]] bool inScaling(const terms::Operand& a, const terms::Operand& b) const;
    /// Adds the arguments that agree only loosely.
    void findInArguments(const terms::Term& a, const terms::Term& b, std::vector<Change>& changes) const;

private:
    /// A gap that is small beside `scale` does not count.
    [[nodiscard]] bool isLoose(terms::Approximate a, terms::Approximate b, double scale) const;

    bool m_hasNarrowNumbers; ///< whether a model has numbers of fewer than 32 bits
};

} // namespace netlens::compare
