#include "ui/tensor/heat_map_chart.h"

#include "core/report/tensor_text.h"
#include "ui/common/plain_text.h"

#include <QEvent>
#include <QPainter>

#include <cmath>

namespace netlens::ui {
namespace {

constexpr QRgb kNotFiniteColor = 0xffe600c8;
constexpr int kLegendBar = 6;

} // namespace

HeatMapChart::HeatMapChart(QWidget* parent) : Chart(tr("Heat map"), 1, parent) {
    connect(this, &Chart::activated, this, [this](int cell) {
        const auto position = static_cast<qint64>(m_map.positions[cell]);
        Q_EMIT elementChosen(position / m_matrixColumns, position % m_matrixColumns);
    });
}

void HeatMapChart::setMap(HeatMap map, std::int64_t matrixColumns) {
    m_map = std::move(map);
    m_matrixColumns = matrixColumns;
    renderImage();
    resetItems();
}

int HeatMapChart::cellsThatFit() const {
    return std::clamp(static_cast<int>(std::min(mapArea().width(), mapArea().height())), 64, 512);
}

QRectF HeatMapChart::mapArea() const {
    return pictureArea().adjusted(0, 0, 0, -fontMetrics().height() - kLegendBar);
}

int HeatMapChart::itemAt(QPointF point) const {
    const QRectF area = mapArea();
    if (!area.contains(point)) return kNoItem;
    const auto along = [](double fraction, std::int64_t cells) {
        return std::min(static_cast<std::int64_t>(fraction * cells), cells - 1);
    };
    return static_cast<int>(along((point.y() - area.top()) / area.height(), m_map.rows) * m_map.columns +
                            along((point.x() - area.left()) / area.width(), m_map.columns));
}

QString HeatMapChart::describe(int cell) const {
    if (cell == kNoItem) return m_notFinite.empty() ? QString() : tr("NaN and Inf are magenta.");
    const std::uint64_t position = m_map.positions[cell];
    return tr("Row %1, column %2: %3")
        .arg(position / m_matrixColumns)
        .arg(position % m_matrixColumns)
        .arg(toQString(formatEstimate(m_map.cells[cell])));
}

/// Zero is the background, with one hue for each sign. Numbers of one sign use their hue's whole range.
QColor HeatMapChart::colorOf(double number) const {
    if (!std::isfinite(number)) return kNotFiniteColor;
    const double peak = std::max(-m_map.low, m_map.high);
    const double floor = m_map.low == m_map.high ? 0 : std::max({m_map.low, -m_map.high, 0.0});
    const double size = peak == 0 ? 0 : std::clamp((std::abs(number) - floor) / (peak - floor), 0.0, 1.0);
    // A few outliers must not wash out all the rest.
    return tint(number < 0 ? cool() : warm(), std::pow(size, 0.6));
}

void HeatMapChart::renderImage() {
    m_image = QImage(static_cast<int>(m_map.columns), static_cast<int>(m_map.rows), QImage::Format_RGB32);
    m_notFinite.clear();
    for (int cell = 0; cell < itemCount(); ++cell) {
        m_image.setPixel(cell % itemsInRow(), cell / itemsInRow(), colorOf(m_map.cells[cell]).rgb());
        if (!std::isfinite(m_map.cells[cell])) m_notFinite.push_back(cell);
    }
}

void HeatMapChart::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) renderImage();
    Chart::changeEvent(event);
}

void HeatMapChart::paintPicture(QPainter& painter) const {
    const QRectF area = mapArea();
    const QSizeF size(area.width() / m_map.columns, area.height() / m_map.rows);
    const auto cellRect = [&](int cell) {
        const int row = cell / itemsInRow();
        return QRectF(area.topLeft() + QPointF(cell % itemsInRow() * size.width(), row * size.height()), size);
    };
    painter.drawImage(area, m_image);
    // If NaN and Inf are rare and the cells are tiny, those cells are drawn larger so that they are not overlooked.
    constexpr std::size_t kMostEnlarged = 1000;
    if (m_notFinite.size() <= kMostEnlarged && std::min(size.width(), size.height()) < 5) {
        for (const int cell : m_notFinite) painter.fillRect(cellRect(cell).adjusted(-2, -2, 2, 2), kNotFiniteColor);
    }
    painter.setPen(ink(0.25));
    painter.drawRect(area);
    painter.setPen(ink(1));
    if (pointedItem() != kNoItem) painter.drawRect(cellRect(pointedItem()).adjusted(-1, -1, 1, 1));
    paintLegend(painter);
}

void HeatMapChart::paintLegend(QPainter& painter) const {
    const QRectF row(mapArea().bottomLeft() + QPointF(0, kLegendBar),
                     QSizeF(mapArea().width(), fontMetrics().height()));
    QRectF low;
    QRectF high;
    painter.setPen(ink(0.7));
    painter.drawText(row, Qt::AlignLeft, toQString(formatEstimate(m_map.low)), &low);
    painter.drawText(row, Qt::AlignRight, toQString(formatEstimate(m_map.high)), &high);
    const QRectF bar(QPointF(low.right() + kLegendBar, row.center().y() - kLegendBar / 2.0),
                     QPointF(high.left() - kLegendBar, row.center().y() + kLegendBar / 2.0));
    for (int x = 0; x < bar.width(); ++x) {
        painter.fillRect(QRectF(bar.left() + x, bar.top(), 1, bar.height()),
                         colorOf(std::lerp(m_map.low, m_map.high, x / bar.width())));
    }
}

} // namespace netlens::ui
