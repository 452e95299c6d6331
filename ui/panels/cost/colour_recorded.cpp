#include "ui/panels/cost/colour_recorded.h"

#include "core/report/divergence_report.h"
#include "core/report/profile_report.h"
#include "ui/base/qt_strings.h"

#include <QCoreApplication>

#include <cmath>

namespace netlens::ui {
namespace {

constexpr QRgb kHealthyColour = 0xFFCDEBD6;

/// The highest of the numbers that are given for the values of each element; NaN where there is none.
class ElementMaxima {
public:
    explicit ElementMaxima(const Hierarchy& hierarchy)
        : m_hierarchy(hierarchy), m_numbers(hierarchy.elements.size(), NAN) {}

    void add(ValueId value, double number) {
        const Value& found = m_hierarchy.model->values[value];
        const ElementId element =
            found.producer != kNone ? m_hierarchy.elementOfNode[found.producer] : m_hierarchy.elementOfValue(value);
        if (element != kNone) m_numbers[element] = std::fmax(m_numbers[element], number);
    }

    /// Gives each group the maximum of its children. Unless `withHidden`, a node that the simple view hides, such as
    /// one that computes a size, counts only while its group has no number yet.
    [[nodiscard]] std::vector<double> finish(bool withHidden) && {
        for (ElementId id = m_numbers.size(); id-- > Hierarchy::kRoot + 1;) {
            double& outer = m_numbers[m_hierarchy.elements[id].parent];
            if (withHidden || !m_hierarchy.isHidden(id) || std::isnan(outer)) outer = std::fmax(outer, m_numbers[id]);
        }
        return std::move(m_numbers);
    }

private:
    const Hierarchy& m_hierarchy;
    std::vector<double> m_numbers;
};

Colouring colourByNan(const Diagram& diagram, const RecordedFigures& figures) {
    Legend legend{.entries = {{kHealthyColour, QCoreApplication::translate("Panels", "Finite")},
                              {heatColour(0.25), QCoreApplication::translate("Panels", "Infinity")},
                              {heatColour(0.5), QStringLiteral("NaN")},
                              {heatColour(1), QCoreApplication::translate("Panels", "First NaN")}}};
    // Indices into the legend and the badges, in ascending severity.
    enum Severity : std::uint8_t { Finite, HasInfinity, HasNan, IsFirstNan };
    const std::array<std::string, 4> badges{"", "inf", "NaN", legend.entries.back().label.toStdString()};
    ElementMaxima maxima(*diagram.hierarchy);
    for (const RecordedFigures::OfValue& each : figures.values) {
        Severity entry = each.hasInfinity ? HasInfinity : Finite;
        if (each.hasNan) entry = HasNan;
        if (each.value == figures.firstNan) entry = IsFirstNan;
        ++legend.entries[entry].nodes;
        maxima.add(each.value, entry);
    }
    const std::vector<double> entries = std::move(maxima).finish(true);
    const auto overlay = std::make_shared<Overlay>(Overlay{diagram.hierarchy, std::vector<QRgb>(entries.size())});
    for (ElementId id = 0; id < entries.size(); ++id) {
        if (entries[id] >= 0) overlay->colours[id] = legend.entries[static_cast<std::size_t>(entries[id])].colour;
    }
    for (const ElementId id : visibleBoxes(diagram)) {
        if (entries[id] > 0) overlay->badges[id] = badges[static_cast<std::size_t>(entries[id])];
    }
    if (figures.firstNan == kNone) legend.note = QCoreApplication::translate("Panels", "No recorded value has a NaN.");
    return {overlay, std::move(legend)};
}

} // namespace

Colouring colourByRecording(const Diagram& diagram, const RecordedFigures& figures, ColourBy what) {
    if (what == ColourBy::FirstNan) return colourByNan(diagram, figures);
    const bool isRange = what == ColourBy::Range;
    ElementMaxima maxima(*diagram.hierarchy);
    for (const RecordedFigures::OfValue& each : figures.values)
        maxima.add(each.value, isRange ? each.magnitude : each.sparsity);
    const auto format = [isRange](double number) {
        return isRange ? "±" + formatProfileNumber(number, {}) : fmt::format("{:.0f}%", 100 * number);
    };
    return colourByNumbers(diagram, std::move(maxima).finish(false), format);
}

Colouring colourByError(const Diagram& diagram, const Divergence& divergence, std::size_t side,
                        std::optional<double> tolerance) {
    // The scale is fixed, so that both sides of a comparison and any two runs can be set side by side.
    constexpr double kDecades = 4;
    ElementMaxima errors(*diagram.hierarchy);
    ElementMaxima diverging(*diagram.hierarchy);
    for (const ValueError& each : divergence.values) {
        errors.add(each.values[side], each.error.relative);
        if (each.diverges(tolerance)) diverging.add(each.values[side], each.error.relative);
    }
    const std::vector<double> all = std::move(errors).finish(true);
    const std::vector<double> beyond = std::move(diverging).finish(true);
    const auto overlay = std::make_shared<Overlay>(Overlay{diagram.hierarchy, std::vector<QRgb>(all.size())});
    for (ElementId id = 0; id < all.size(); ++id) {
        if (std::isnan(all[id])) continue;
        overlay->colours[id] =
            std::isnan(beyond[id]) ? kHealthyColour : heatColour(1 + std::log10(beyond[id]) / kDecades);
    }
    for (const ElementId id : visibleBoxes(diagram)) {
        if (!std::isnan(all[id])) overlay->badges[id] = formatError(all[id]);
    }
    Legend legend{.note = QCoreApplication::translate("Panels", "Green is within the tolerance.")};
    for (const double decade : {-kDecades, -kDecades / 2, 0.0})
        legend.scale << toQString(formatError(std::pow(10, decade)));
    return {overlay, std::move(legend)};
}

} // namespace netlens::ui
