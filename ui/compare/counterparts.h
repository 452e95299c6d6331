#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/layout/folds.h"

namespace netlens::ui {

/// Maps the elements of one side's hierarchy to those of the other's, through the paired nodes. Groups need not
/// correspond one to one: an edit splits a run of alike layers on one side only.
class Counterparts {
public:
    /// All three outlive this. `from` belongs to `side`.
    Counterparts(const compare::Comparison& comparison, std::size_t side, const Hierarchy& from, const Hierarchy& to)
        : m_comparison(comparison), m_side(side), m_from(from), m_to(to) {}

    /// The element's counterpart, or `kNone`. For a group, that is the smallest element below the root that holds the
    /// partners of its nodes.
    [[nodiscard]] ElementId of(ElementId element) const;
    /// The nearest elements at or after this one, and before it, that are paired nodes; `kNone` where there is none.
    [[nodiscard]] std::array<ElementId, 2> pairedAround(ElementId element) const;
    /// Takes the folds of `to` as `own`, and changes them to show the partners of what `folds` shows of `from`.
    [[nodiscard]] Folds foldsLike(const Folds& folds, Folds own) const;
    /// The element of the node's partner; `kNone` if it has none, or if `element` is no node.
    [[nodiscard]] ElementId ofNode(ElementId element) const;

private:
    [[nodiscard]] ElementId ofPort(ElementId element) const;

    const compare::Comparison& m_comparison;
    std::size_t m_side;
    const Hierarchy& m_from;
    const Hierarchy& m_to;
};

} // namespace netlens::ui
