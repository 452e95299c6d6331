#pragma once

#include "core/analysis/compare/lifted/constants.h"
#include "core/analysis/compare/lifted/match_terms.h"

#include <set>

namespace netlens::compare {

/// Gathers what comparing the terms of all graphs finds, and puts it into the comparison.
class TermReport {
public:
    TermReport(Comparison& comparison, std::size_t source) : m_comparison(comparison) { m_findings.source = source; }

    [[nodiscard]] Comparison& comparison() const { return m_comparison; }
    [[nodiscard]] LiftedFindings& findings() { return m_findings; }

    /// An entry for nodes, which is named after the first on each side. Either list may be empty.
    [[nodiscard]] Difference ofNodes(Difference::Kind kind, Pair graphs,
                                     const std::array<std::vector<NodeId>, 2>& nodes) const;
    /// An entry for two weights, in the module of the nodes `readers`.
    [[nodiscard]] Difference ofWeights(Difference::Kind kind, Pair tensors, Pair readers) const;
    /// Entries are listed by ascending `position`, within each graph. `factor` is set if all that differs is that the
    /// second model scales something by this much more.
    void add(Difference difference, std::uint32_t position, std::optional<double> factor = std::nullopt);
    /// Moves the entries that were added for one pair of graphs into the comparison.
    void endGraph();

    void noteRewrite(Rewrite::Kind kind, std::size_t count = 1, std::optional<double> error = std::nullopt);
    /// Pairs the weights that the constants are made from, and notes what was done to them if they are the same.
    void noteConstants(const ConstantPair& constants, const Agreement& agreement, bool foldsBatchNorm);
    /// Call it after the last graph. It fills in the comparison's totals and `Comparison::lifted`.
    void finish();

private:
    struct Entry {
        std::uint32_t position = 0;
        Difference difference;
        std::optional<double> factor;
    };

    void findMovedFactors();
    [[nodiscard]] std::string moduleOf(Pair nodes) const;

    Comparison& m_comparison;
    LiftedFindings m_findings;
    WeightAlignments m_alignments;
    std::vector<Entry> m_entries;
    std::map<Rewrite::Kind, Rewrite> m_rewrites;
    std::set<const Agreement*> m_noted;
    std::array<std::set<TensorId>, 2> m_sameWeights;
};

} // namespace netlens::compare
