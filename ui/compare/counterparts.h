#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/layout/folds.h"

namespace netlens::ui {

/// Leads from the elements of one side's hierarchy to those of the other's, through the paired nodes. Groups need not
/// correspond one to one: an edit splits a run of alike layers on one side only.
class Counterparts {
public:
    /// All three outlive this. `from` belongs to `side`.
    Counterparts(const compare::Comparison& comparison, std::size_t side, const Hierarchy& from, const Hierarchy& to)
        : m_comparison(comparison), m_side(side), m_from(from), m_to(to) {}

    /// For a group, the least one around the partners of what it holds. `kNone` if there is none.
    [[nodiscard]] ElementId of(ElementId element) const;
    /// The nearest elements at or after this one, and before it, that are paired nodes; `kNone` where there is none.
    [[nodiscard]] std::array<ElementId, 2> pairedAround(ElementId element) const;
    /// `own`, the other side's folds, changed to show what `folds` shows.
    [[nodiscard]] Folds foldsLike(const Folds& folds, Folds own) const;
    [[nodiscard]] ElementId ofNode(ElementId element) const;

private:
    [[nodiscard]] ElementId ofPort(ElementId element) const;

    const compare::Comparison& m_comparison;
    std::size_t m_side;
    const Hierarchy& m_from;
    const Hierarchy& m_to;
};

} // namespace netlens::ui
