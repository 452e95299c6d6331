#include "ui/tensor/layer_map.h"

#include "core/report/tensor_text.h"
#include "ui/common/plain_text.h"

#include <QPainter>

#include <cmath>

namespace netlens::ui {
namespace {

constexpr int kLabelGap = 6;

} // namespace

LayerMap::LayerMap(QWidget* parent) : Chart(tr("Map of the weights by layer and kind"), 2, parent) {}

void LayerMap::setGrid(std::shared_ptr<const Model> model, LayerGrid grid) {
    m_model = std::move(model);
    m_grid = std::move(grid);
    m_layers.clear();
    m_kinds.clear();
    m_widestKind = 0;
    for (const std::string& layer : m_grid.layers)
        m_layers << (layer.empty() ? tr("other") : toQString(elided(layer, 60)));
    for (const std::string& kind : m_grid.kinds) {
        m_kinds << toQString(elided(kind, 200));
        m_widestKind = std::max(m_widestKind, fontMetrics().horizontalAdvance(m_kinds.back()) + 2);
    }
    resetItems();
}

QRectF LayerMap::firstCell() const {
    const QRectF area = pictureArea();
    const double line = fontMetrics().height();
    const QPointF labels(std::min<double>(m_widestKind + kLabelGap, area.width() / 3), line);
    return {area.topLeft() + labels, QSizeF(std::min(5 * line, (area.width() - labels.x()) / m_layers.size()),
                                            std::min(2 * line, (area.height() - labels.y()) / m_kinds.size()))};
}

QRectF LayerMap::areaOfCell(const QRectF& first, int cell) const {
    const int row = cell / itemsInRow();
    return first.translated(cell % itemsInRow() * first.width(), row * first.height());
}

int LayerMap::itemAt(QPointF point) const {
    const QRectF first = firstCell();
    if (first.isEmpty()) return kNoItem;
    const double column = std::floor((point.x() - first.left()) / first.width());
    const double row = std::floor((point.y() - first.top()) / first.height());
    if (column < 0 || column >= m_layers.size() || row < 0 || row >= m_kinds.size()) return kNoItem;
    return static_cast<int>(row * itemsInRow() + column);
}

QString LayerMap::describe(int cell) const {
    const auto figure = [&](double value) { return toQString(formatMeasurement(m_grid.measure, value)); };
    if (cell == kNoItem || m_grid.cells[cell].tensor == kNone) {
        const QString range = tr("From %1 (faint) to %2 (strong)").arg(figure(m_grid.lowest), figure(m_grid.highest));
        return m_grid.leftOut == 0 ? range : range + u'\n' + tr("Weights that do not fit: %1").arg(m_grid.leftOut);
    }
    const auto& [id, measurement] = m_grid.cells[cell];
    const Tensor& tensor = m_model->tensors[id];
    const std::string index = measurement.position ? describeIndex(unpacked(tensor).shape, *measurement.position) : "";
    return toQString(elided(tensor.name, 200) + index) + u'\n' +
           toQString(measureInfo(m_grid.measure).label.translated()) + QStringLiteral(": ") + figure(measurement.value);
}

void LayerMap::paintPicture(QPainter& painter) const {
    const QRectF first = firstCell();
    if (first.isEmpty()) return;
    const double gap = std::min(first.width(), first.height()) >= 6 ? 1 : 0;
    // Where cells are thinner than a pixel, the strong ones must not be painted over.
    for (const bool strong : {false, true}) {
        for (int cell = 0; cell < itemCount(); ++cell) {
            if (m_grid.cells[cell].tensor == kNone) continue;
            const double intensity = m_grid.intensityOf(m_grid.cells[cell].measurement.value);
            if ((intensity > 0.5) != strong) continue;
            QRectF area = areaOfCell(first, cell).adjusted(0, 0, -gap, -gap);
            area.setSize(area.size().expandedTo({1, 1}));
            painter.fillRect(area, tint(warm(), 0.1 + 0.9 * intensity));
        }
    }
    paintLabels(painter, first);
    if (pointedItem() == kNoItem) return;
    painter.setPen(ink(1));
    painter.drawRect(areaOfCell(first, pointedItem()).adjusted(0, 0, -gap, -gap));
}

void LayerMap::paintLabels(QPainter& painter, const QRectF& first) const {
    // Labels that would overlap others are skipped.
    const double line = fontMetrics().height();
    const QRectF area = pictureArea();
    painter.setPen(ink(0.75));
    const double room = first.left() - area.left() - kLabelGap;
    const auto rowStride = static_cast<qsizetype>(std::ceil(line * 0.65 / first.height()));
    for (qsizetype row = 0; row < m_kinds.size(); row += rowStride) {
        painter.drawText(QRectF(area.left(), first.center().y() + row * first.height() - line / 2, room, line),
                         Qt::AlignRight | Qt::AlignVCenter,
                         fontMetrics().elidedText(m_kinds[row], Qt::ElideLeft, qRound(room)));
    }
    double firstFreeX = 0;
    for (qsizetype column = 0; column < m_layers.size(); ++column) {
        const double left = first.left() + column * first.width();
        if (left < firstFreeX) continue;
        firstFreeX = left + fontMetrics().horizontalAdvance(m_layers[column]) + kLabelGap;
        if (firstFreeX > width()) return;
        painter.drawLine(QLineF(left, first.top() - line / 2, left, first.top()));
        painter.drawText(QPointF(left + 2, area.top() + fontMetrics().ascent()), m_layers[column]);
    }
}

} // namespace netlens::ui
