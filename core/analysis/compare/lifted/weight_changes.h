#pragma once

#include "core/analysis/compare/lifted/regions.h"

namespace netlens::compare {

/// Compares the constant operands of paired terms, and reports each weight that differs once.
class WeightChanges {
public:
    WeightChanges(const TermGraphs& graphs, TermReport& report, Progress& progress)
        : m_graphs(graphs), m_report(report), m_progress(progress) {}

    /// Both terms are needed and paired, and `operands` are what their only readers take of them. If the numbers by
    /// which those are scaled differ and the weights make up for it, notes that and returns true.
    bool foldScaling(Pair terms, const std::array<terms::Operand, 2>& operands);
    /// Call it for all constants, then `compareAll`, then `report` for each. `terms` is `kNone` for a graph's result.
    void expect(Pair terms, std::size_t place, ConstantPair constants);
    void compareAll() { m_agreements.compareAll(m_progress); }
    /// Finds the layers whose weights may differ because other layers were merged into them, as an adapter is,
    /// and those whose bias may be added in an undecided region after them.
    void findMergedLayers(Regions& regions);
    /// What is no weight's difference goes to `changes`, and what agrees only loosely to `loose`. With `layoutsDiffer`,
    /// constants that have the shape of the data may differ in shape or order.
    void report(Pair terms, std::size_t place, Str name, ConstantPair constants, bool layoutsDiffer,
                std::vector<Change>& changes, std::vector<Change>& loose);

private:
    [[nodiscard]] ConstantPair folded(Pair terms, std::size_t place, ConstantPair constants) const;
    [[nodiscard]] bool blameBatchNorm(Pair terms, const ConstantPair& constants);
    void addEntry(Pair terms, Pair tensors, Change change, const Agreement& agreement);

    const TermGraphs& m_graphs;
    TermReport& m_report;
    Progress& m_progress;
    Agreements m_agreements;
    std::map<terms::TermId, std::array<std::array<terms::Constant, 2>, 2>>
        m_folded;                                        ///< by side: the weight and the bias
    std::vector<std::pair<Pair, ConstantPair>> m_layers; ///< with their weights
    std::vector<std::pair<Pair, ConstantPair>> m_biases;
    std::set<terms::TermId> m_merged;
    std::set<const Agreement*> m_movedBiases;
    std::set<const Agreement*> m_reported;
    std::set<Pair> m_reportedWeights;
    std::set<terms::TermId> m_reportedFolds;
};

} // namespace netlens::compare
