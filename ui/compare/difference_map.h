#pragma once

#include "core/analysis/compare/comparison.h"
#include "ui/document/selection.h"
#include "ui/picture/paint.h"

namespace netlens::ui {

/// How a box differs. Where several apply, the first counts.
enum class DifferenceMark : std::uint8_t { Added, Removed, Changed, Weights, Undecided };
inline constexpr std::array kDifferenceMarks{DifferenceMark::Added, DifferenceMark::Removed, DifferenceMark::Changed,
                                             DifferenceMark::Weights, DifferenceMark::Undecided};

[[nodiscard]] DifferenceMark markOf(const compare::Difference& difference);
[[nodiscard]] QRgb colourOf(DifferenceMark mark);
/// A symbol to show beside the colour, for those who cannot tell the colours apart.
[[nodiscard]] std::string_view symbolOf(DifferenceMark mark);

/// Where the differences lie in one side's model. A difference is named by its index in the comparison, and `kNone`
/// stands for no difference.
class DifferenceMap {
public:
    /// `comparison` outlives this.
    DifferenceMap(const compare::Comparison& comparison, std::size_t side);

    /// Colours what differs, and gives each group the counts of what it holds.
    [[nodiscard]] std::shared_ptr<const Overlay> overlayFor(std::shared_ptr<const Hierarchy> hierarchy) const;
    [[nodiscard]] std::uint32_t differenceAt(const Hierarchy& hierarchy, Selection selection) const;
    /// The top-level graph that shows the difference; `kNone` for a weight that no node reads.
    [[nodiscard]] GraphId graphOf(std::uint32_t difference) const;
    /// Empty if the hierarchy does not show it.
    [[nodiscard]] Selection selectionOf(const Hierarchy& hierarchy, std::uint32_t difference) const;

private:
    [[nodiscard]] std::uint32_t differenceAt(const Hierarchy& hierarchy, ElementId element) const;
    /// The element, or the outermost group around it that holds nothing but the difference.
    [[nodiscard]] ElementId widestWithin(const Hierarchy& hierarchy, ElementId element, std::uint32_t difference) const;
    [[nodiscard]] DifferenceMark markAt(const Element& element, std::uint32_t difference) const;

    const compare::Comparison& m_comparison;
    std::size_t m_side;
    const Model& m_model;
    std::vector<std::uint32_t> m_ofNode; ///< by node: its own difference, or else that of one of its weights
    std::vector<std::uint32_t> m_ofTensor;
    std::vector<NodeId> m_firstReader;                                       ///< by tensor
    std::array<std::unordered_map<ValueId, std::uint32_t>, 2> m_ofPortValue; ///< of inputs, and of outputs
};

} // namespace netlens::ui
