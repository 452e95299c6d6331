#include "ui/tensor/histogram_chart.h"

#include "core/report/tensor_text.h"
#include "ui/common/plain_text.h"

#include <QPainter>

#include <cmath>

namespace netlens::ui {

HistogramChart::HistogramChart(QWidget* parent) : Chart(tr("Histogram"), 1, parent) {}

void HistogramChart::setHistogram(Histogram histogram) {
    m_histogram = std::move(histogram);
    resetItems();
}

void HistogramChart::setLogarithmic(bool logarithmic) {
    m_logarithmic = logarithmic;
    update();
}

QRectF HistogramChart::barArea() const {
    return pictureArea().adjusted(0, 0, 0, -fontMetrics().height() - 2);
}

int HistogramChart::itemAt(QPointF point) const {
    const QRectF area = barArea();
    if (!area.contains(point)) return kNoItem;
    return std::min(static_cast<int>((point.x() - area.left()) / area.width() * itemCount()), itemCount() - 1);
}

QString HistogramChart::edgeText(WideFloat edge) const {
    const auto number = static_cast<double>(edge);
    return m_histogram.integers ? QString::number(number, 'f', 0) : toQString(formatEstimate(number));
}

QString HistogramChart::lowerEdge(int bin) const {
    return edgeText(m_histogram.edge(bin));
}

QString HistogramChart::upperEdge(int bin) const {
    return edgeText(m_histogram.edge(bin + 1) - (m_histogram.integers ? 1 : 0));
}

QString HistogramChart::describe(int bin) const {
    if (bin == kNoItem) return tr("Highest bar: %1").arg(std::ranges::max(m_histogram.counts));
    const QString range = lowerEdge(bin) == upperEdge(bin)
                              ? lowerEdge(bin)
                              : QStringLiteral("%1 … %2").arg(lowerEdge(bin), upperEdge(bin));
    return QStringLiteral("%1: %2").arg(range).arg(m_histogram.counts[bin]);
}

void HistogramChart::paintPicture(QPainter& painter) const {
    const QRectF area = barArea();
    const auto scaled = [&](std::uint64_t count) {
        return m_logarithmic ? std::log1p(static_cast<double>(count)) : static_cast<double>(count);
    };
    const double highest = scaled(std::ranges::max(m_histogram.counts));
    const double width = area.width() / itemCount();
    for (int bin = 0; bin < itemCount(); ++bin) {
        const double left = std::round(area.left() + bin * width);
        const double right = std::round(area.left() + (bin + 1) * width) - (width >= 5 ? 1 : 0);
        QRectF bar(left, area.top(), std::max(right - left, 1.0), area.height());
        if (bin == pointedItem()) painter.fillRect(bar, ink(0.1));
        if (m_histogram.counts[bin] == 0) continue;
        // A single outlier still shows.
        bar.setTop(area.bottom() - std::max(2.0, area.height() * scaled(m_histogram.counts[bin]) / highest));
        painter.fillRect(bar, bin == pointedItem() ? warm() : tint(cool(), 0.85));
    }

    painter.setPen(ink(0.7));
    painter.drawLine(area.bottomLeft(), area.bottomRight());
    const QRectF labels(area.left(), area.bottom() + 2, area.width(), fontMetrics().height());
    QRectF first;
    QRectF last;
    painter.drawText(labels, Qt::AlignLeft, lowerEdge(0), &first);
    painter.drawText(labels, Qt::AlignRight, upperEdge(itemCount() - 1), &last);
    if (m_histogram.low >= 0 || m_histogram.edge(itemCount()) <= 0) return;
    const double zero = area.left() + width * static_cast<double>(((m_histogram.integers ? 0.5 : 0) - m_histogram.low) /
                                                                  m_histogram.binWidth);
    painter.drawLine(QLineF(zero, area.bottom(), zero, area.bottom() + 3));
    const QRectF label(zero - labels.height(), labels.top(), 2 * labels.height(), labels.height());
    if (!label.intersects(first) && !label.intersects(last))
        painter.drawText(label, Qt::AlignHCenter, QStringLiteral("0"));
}

} // namespace netlens::ui
