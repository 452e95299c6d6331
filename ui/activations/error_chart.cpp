#include "ui/activations/error_chart.h"

#include "core/report/divergence_report.h"
#include "ui/base/qt_strings.h"

#include <QPainter>

#include <cmath>

namespace netlens::ui {
namespace {

/// The scale runs from 1 down by so many powers of ten, to below the rounding of float32.
constexpr int kErrorDecades = 8;

} // namespace

ErrorChart::ErrorChart(QWidget* parent) : Chart(tr("Error in order of execution"), 2, parent) {}

void ErrorChart::setDivergence(std::shared_ptr<const Divergence> divergence, std::optional<double> tolerance) {
    m_tolerance = tolerance;
    const bool isNew = divergence != m_divergence;
    m_divergence = std::move(divergence);
    setCurrent(isNew ? kNoItem : current());
}

int ErrorChart::itemCount() const {
    return m_divergence != nullptr ? static_cast<int>(m_divergence->values.size()) : 0;
}

QRectF ErrorChart::plotArea() const {
    const int labels = fontMetrics().horizontalAdvance(QStringLiteral("0.00001"));
    return pictureArea().adjusted(labels, fontMetrics().height() / 2.0, 0, -fontMetrics().height() / 2.0);
}

double ErrorChart::heightOf(double error) const {
    const QRectF area = plotArea();
    return area.top() + area.height() * std::clamp(-std::log10(error) / kErrorDecades, 0.0, 1.0);
}

int ErrorChart::barCount() const {
    return std::min(itemCount(), std::max(static_cast<int>(plotArea().width()), 1));
}

int ErrorChart::firstInBar(int bar) const {
    return static_cast<int>(std::int64_t{bar} * itemCount() / barCount());
}

int ErrorChart::itemOfBar(int bar) const {
    const std::vector<ValueError>& values = m_divergence->values;
    int worst = firstInBar(bar);
    for (int item = worst, end = firstInBar(bar + 1); item < end; ++item) {
        if (values[item].diverges(m_tolerance)) return item;
        if (values[item].error.relative > values[worst].error.relative) worst = item;
    }
    return worst;
}

int ErrorChart::itemAt(QPointF point) const {
    const QRectF area = plotArea();
    if (area.isEmpty() || !area.contains(point)) return kNoItem;
    return itemOfBar(std::min(static_cast<int>((point.x() - area.left()) / area.width() * barCount()), barCount() - 1));
}

QString ErrorChart::describe(int item) const {
    if (item == kNoItem)
        return tr("The relative error of each value, in order of execution.\nThe line is the tolerance.");
    return toQString(describeComparedNode(*m_divergence, item)) + u'\n' +
           toQString(describeError(*m_divergence, item, m_tolerance));
}

void ErrorChart::paintPicture(QPainter& painter) const {
    const QRectF area = plotArea();
    const double line = fontMetrics().height();
    for (int decade = 0; decade <= kErrorDecades; decade += area.height() > 5 * line ? 2 : 4) {
        const double error = std::pow(10, -decade);
        const double y = std::round(heightOf(error));
        painter.setPen(ink(0.15));
        painter.drawLine(QLineF(area.left(), y, area.right(), y));
        painter.setPen(ink(0.7));
        painter.drawText(QRectF(0, y - line / 2, area.left() - 4, line), Qt::AlignRight, toQString(formatError(error)));
    }
    const int bars = barCount();
    const double width = area.width() / bars;
    for (int index = 0; index < bars; ++index) {
        const ValueError& value = m_divergence->values[itemOfBar(index)];
        const double left = std::round(area.left() + index * width);
        const double span = std::max(std::round(area.left() + (index + 1) * width) - left, 1.0);
        QRectF bar(left, area.top(), span - (width >= 4 ? 1 : 0), area.height());
        if (pointedItem() >= firstInBar(index) && pointedItem() < firstInBar(index + 1))
            painter.fillRect(bar, ink(0.25));
        bar.setTop(std::min(heightOf(value.error.relative), area.bottom() - 1));
        painter.fillRect(bar, value.diverges(m_tolerance) ? warm() : tint(cool(), 0.85));
        const double tolerance = m_tolerance.value_or(value.tolerance);
        if (tolerance > 0) painter.fillRect(QRectF(left, std::round(heightOf(tolerance)), span, 1), ink(0.9));
    }
}

} // namespace netlens::ui
