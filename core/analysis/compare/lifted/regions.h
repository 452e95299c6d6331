#pragma once

#include "core/analysis/compare/lifted/term_report.h"
#include "core/base/disjoint_sets.h"

namespace netlens::compare {

/// The needed terms that have no partner, in connected groups. Two groups that stand in the same place of the two
/// graphs are one region.
class Regions {
public:
    Regions(const TermGraphs& graphs, const Matching& matching);

    /// If the operand is the result of an absorbed activation, gives that activation's input instead. An activation is
    /// absorbed if the other model has it within the term before: fused into it, or as the range that it quantizes to.
    [[nodiscard]] terms::Operand pastAbsorbed(std::size_t side, const terms::Operand& operand) const;
    /// Unites the regions of two terms without partners, which paired readers take in the same place.
    void link(Pair terms);
    /// Whether the region of a term without a partner may compute what the other model has there. Link all first.
    [[nodiscard]] bool isUndecided(std::size_t side, terms::TermId term);
    /// Whether an undecided region reads either of two paired terms. Link all first.
    [[nodiscard]] bool isReadByUndecided(Pair terms);
    /// For paired layers whose weights differ: whether only one model has more layers on their result, which the other
    /// may have merged into that weight. Their region is then undecided. Link all first.
    [[nodiscard]] bool noteMerge(Pair layers);
    /// The pairs that were linked.
    [[nodiscard]] const std::vector<Pair>& links() const { return m_links; }

    void report(TermReport& report);

private:
    struct Region {
        std::array<std::vector<terms::TermId>, 2> terms;
        std::string reason; ///< why it is undecided, if it is
    };

    [[nodiscard]] bool isInRegion(std::size_t side, terms::TermId id) const;
    [[nodiscard]] bool isAbsorbed(std::size_t side, terms::TermId id) const;
    [[nodiscard]] std::uint32_t rootOf(std::size_t side, terms::TermId id);
    void gather();
    [[nodiscard]] std::string reasonFor(const Region& region) const;
    [[nodiscard]] terms::TermId positionOf(const Region& region) const;
    [[nodiscard]] Difference describe(const Region& region, TermReport& report) const;

    const TermGraphs& m_graphs;
    const Matching& m_matching;
    DisjointSets m_sets; ///< of terms; the second side's terms follow the first's
    std::vector<Pair> m_links;
    /// By the terms that they read: the regions that only one side has, and that hold only layers and sums.
    std::array<std::multimap<terms::TermId, Region*>, 2> m_linearReaders;
    std::optional<std::map<std::uint32_t, Region>> m_regions;
    std::array<std::set<terms::TermId>, 2> m_readByUndecided;
};

} // namespace netlens::compare
