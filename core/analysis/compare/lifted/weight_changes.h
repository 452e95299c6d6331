#pragma once

#include "core/analysis/compare/lifted/regions.h"

namespace netlens::compare {

/// The constants that two paired terms, or two outputs of the graphs, take in the same place.
struct ConstantOperands {
    Pair terms{kNone, kNone}; ///< `kNone` for outputs
    std::size_t place = 0;    ///< among the terms' operands
    Str name;                 ///< of the operand
    ConstantPair constants;
};

/// Compares the constant operands of paired terms, and reports each weight that differs once.
class WeightChanges {
public:
    WeightChanges(const TermGraphs& graphs, TermReport& report, Progress& progress)
        : m_graphs(graphs), m_report(report), m_progress(progress) {}

    /// Both terms are needed and paired, and `operands` are what their only readers take of them. If the numbers by
    /// which those are scaled differ and the weights make up for it, notes that and returns true.
    bool foldScaling(Pair terms, const std::array<terms::Operand, 2>& operands);
    /// Call it for all constants, then `compareAll`, then `report` for each.
    void expect(const ConstantOperands& operands);
    void compareAll() { m_agreements.compareAll(m_progress); }
    /// Finds the layers whose weights may differ because other layers were merged into them, as an adapter is,
    /// and those whose bias may be added in an undecided region after them.
    void findMergedLayers(Regions& regions);
    /// A stored weight that differs gets an entry of its own. Other differences go to `changes`, and what agrees only
    /// loosely to `loose`. With `layoutsDiffer`, constants that have the shape of the data may differ in shape or
    /// order.
    void report(const ConstantOperands& operands, bool layoutsDiffer, std::vector<Change>& changes,
                std::vector<Change>& loose);

private:
    /// The constants to compare: the operands' own, or those that `foldScaling` made in their place.
    [[nodiscard]] ConstantPair folded(const ConstantOperands& operands) const;
    [[nodiscard]] bool reportBatchNormChange(Pair terms, const ConstantPair& constants);
    void addEntry(Pair terms, Pair tensors, Change change, const Agreement& agreement);

    const TermGraphs& m_graphs;
    TermReport& m_report;
    Progress& m_progress;
    Agreements m_agreements;
    /// By term of the first graph, then by side: the weight and the bias that `foldScaling` made.
    std::map<terms::TermId, std::array<std::array<terms::Constant, 2>, 2>> m_folded;
    std::vector<std::pair<Pair, ConstantPair>> m_layers; ///< paired terms with their weights
    std::vector<std::pair<Pair, ConstantPair>> m_biases; ///< paired terms with their biases
    // What `findMergedLayers` found.
    std::set<terms::TermId> m_merged;
    std::set<const Agreement*> m_movedBiases;
    // What already has an entry.
    std::set<const Agreement*> m_reported;
    std::set<Pair> m_reportedWeights;
    std::set<terms::TermId> m_reportedFolds;
};

} // namespace netlens::compare
