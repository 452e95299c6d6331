#include "ui/tensor/arena_chart.h"

#include "core/model/describe.h"
#include "core/report/deployment_report.h"
#include "ui/common/plain_text.h"

#include <QApplication>
#include <QKeyEvent>

#include <cmath>

namespace netlens::ui {
namespace {

constexpr QRectF kWholeArena(0, 0, 1, 1);
constexpr double kSmallestPart = 1e-6;

} // namespace

ArenaChart::ArenaChart(QWidget* parent) : Chart(tr("Memory plan"), 2, parent) {
    connect(this, &Chart::activated, this, [this](int item) {
        if (block(item).value != kNone) Q_EMIT valueChosen(block(item).value);
    });
}

void ArenaChart::setArena(std::shared_ptr<const ArenaPicture> arena) {
    m_arena = std::move(arena);
    m_visible = kWholeArena;
    resetItems();
}

int ArenaChart::itemCount() const {
    return m_arena != nullptr ? static_cast<int>(use().blocks.size()) : 0;
}

void ArenaChart::highlight(ValueId value) {
    int found = kNoItem;
    for (int item = 0; item < itemCount() && value != kNone; ++item) {
        if (block(item).value == value && (found == kNoItem || item == current())) found = item;
    }
    setCurrent(found);
    revealCurrent();
}

QString ArenaChart::describe(int item) const {
    const Model& model = *m_arena->model;
    const bool estimated = m_arena->memory->estimated;
    if (item == kNoItem) {
        const NodeId node = plan().steps[use().peakStep];
        const QString where = (estimated ? tr("Step %1") : tr("Instruction %1")).arg(use().peakStep);
        return toQString(describePeak(*m_arena->memory, m_arena->arena)) + u'\n' + where +
               (node == kNone ? QString() : QStringLiteral("  ") + toQString(model.operatorOf(model.nodes[node]).name));
    }
    const MemoryPlan::Block& shown = block(item);
    const QString size = toQString(formatBytes(shown.size));
    const QString extent = estimated ? tr("%1, steps %2 to %3").arg(size)
                                     : tr("%1 at offset %2, instructions %3 to %4").arg(size).arg(shown.offset);
    return m_arena->nameOf(shown) + QStringLiteral("  ") +
           (shown.value == kNone ? QString() : toQString(describeType(model.typeOf(shown.value)))) + u'\n' +
           extent.arg(shown.firstStep).arg(shown.lastStep);
}

QRectF ArenaChart::plotArea() const {
    const int line = fontMetrics().height();
    const int labels = fontMetrics().horizontalAdvance(QStringLiteral("0.000 MiB"));
    const QRectF area = pictureArea().adjusted(labels, line, 0, -line - 2);
    // A dock can be smaller than the margins, and the ticks and the zoom divide by this size.
    return {area.topLeft(), area.size().expandedTo({1, 1})};
}

QTransform ArenaChart::toPixels() const {
    const QRectF area = plotArea();
    return QTransform::fromTranslate(area.left(), area.bottom())
        .scale(area.width() / m_visible.width(), -area.height() / m_visible.height())
        .translate(-m_visible.x(), -m_visible.y());
}

QRectF ArenaChart::placeOf(const MemoryPlan::Block& shown) const {
    const auto steps = static_cast<double>(plan().steps.size());
    const auto bytes = static_cast<double>(use().extent);
    return {shown.firstStep / steps, shown.offset / bytes, (shown.lastStep - shown.firstStep + 1) / steps,
            shown.size / bytes};
}

QRectF ArenaChart::boxOf(int item, const QTransform& pixels) const {
    QRectF box = pixels.mapRect(placeOf(block(item)));
    box.setWidth(std::max(box.width(), 1.0));
    box.setTop(std::min(box.top(), box.bottom() - 1));
    return box;
}

/// Where boxes overlap or are thin, the smallest one near the point.
int ArenaChart::itemAt(QPointF point) const {
    if (!plotArea().adjusted(-1, -1, 1, 1).contains(point)) return kNoItem;
    const QTransform pixels = toPixels();
    int found = kNoItem;
    double smallest = INFINITY;
    for (int item = 0; item < itemCount(); ++item) {
        const QRectF box = boxOf(item, pixels);
        if (!box.adjusted(-1, -1, 1, 1).contains(point) || box.width() * box.height() >= smallest) continue;
        smallest = box.width() * box.height();
        found = item;
    }
    return found;
}

QSizeF ArenaChart::readableView(QSizeF size) const {
    const double line = fontMetrics().height();
    return {std::clamp(size.width() * plotArea().width() / (6 * line), kSmallestPart, 1.0),
            std::clamp(size.height() * plotArea().height() / (1.3 * line), kSmallestPart, 1.0)};
}

void ArenaChart::lookAt(QPointF centre, QSizeF size) {
    m_visible.setSize(size);
    m_visible.moveCenter(centre);
    pan({});
}

void ArenaChart::zoomToBlock(std::uint32_t block) {
    setCurrent(static_cast<int>(std::ranges::find(use().blocks, block) - use().blocks.begin()));
    const QRectF place = placeOf(plan().blocks[block]);
    lookAt(place.center(), readableView(place.size()));
}

/// Zooms to the block that the instruction at the peak writes, or else to the largest block of the largest kind there.
void ArenaChart::zoomToPeak() {
    if (itemCount() == 0) return;
    const auto written =
        std::ranges::find(use().blocks, use().peakStep, [&](auto index) { return plan().blocks[index].firstStep; });
    const std::uint32_t block = written != use().blocks.end() ? *written : m_arena->shares.front().blocks.front();
    lookAt(
        {(use().peakStep + 0.5) / static_cast<double>(plan().steps.size()), placeOf(plan().blocks[block]).center().y()},
        readableView(m_arena->medianBlock));
}

void ArenaChart::showWhole() {
    lookAt(kWholeArena.center(), kWholeArena.size());
}

/// Zooming in first stretches the axis along which the median block is less readable, until both axes are level.
void ArenaChart::zoom(double factor, QPointF about) {
    const QPointF fixed = toPixels().inverted().map(about);
    const QSizeF readable = readableView(m_arena->medianBlock);
    const double farthest = std::max(m_visible.width() / readable.width(), m_visible.height() / readable.height());
    const auto zoomed = [&](double size, double goal) {
        return std::clamp(factor > 1 ? std::min(size, goal * farthest / factor) : size / factor, kSmallestPart, 1.0);
    };
    const QSizeF size(zoomed(m_visible.width(), readable.width()), zoomed(m_visible.height(), readable.height()));
    m_visible = {QPointF(fixed.x() - (fixed.x() - m_visible.x()) * size.width() / m_visible.width(),
                         fixed.y() - (fixed.y() - m_visible.y()) * size.height() / m_visible.height()),
                 size};
    pan({});
}

void ArenaChart::pan(QPointF pixels) {
    const QSizeF size = m_visible.size();
    m_visible.moveTo(
        std::clamp(m_visible.x() - pixels.x() / plotArea().width() * size.width(), 0.0, 1 - size.width()),
        std::clamp(m_visible.y() + pixels.y() / plotArea().height() * size.height(), 0.0, 1 - size.height()));
    update();
}

void ArenaChart::revealCurrent() {
    if (current() == kNoItem) return;
    const QRectF box = boxOf(current(), toPixels());
    if (!box.intersects(plotArea())) pan(plotArea().center() - box.center());
}

void ArenaChart::wheelEvent(QWheelEvent* event) {
    if (itemCount() != 0) zoom(std::exp2(event->angleDelta().y() / 360.0), event->position());
}

void ArenaChart::mousePressEvent(QMouseEvent* event) {
    m_pressedAt = event->position();
    m_dragging = false;
}

void ArenaChart::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton) || itemCount() == 0) return Chart::mouseMoveEvent(event);
    m_dragging = m_dragging || (event->position() - m_pressedAt).manhattanLength() >= QApplication::startDragDistance();
    if (!m_dragging) return;
    pan(event->position() - m_pressedAt);
    m_pressedAt = event->position();
}

void ArenaChart::mouseReleaseEvent(QMouseEvent* event) {
    if (!m_dragging) Chart::mouseReleaseEvent(event);
}

void ArenaChart::keyPressEvent(QKeyEvent* event) {
    if (itemCount() == 0) return Chart::keyPressEvent(event);
    const QPointF about = current() == kNoItem ? plotArea().center() : boxOf(current(), toPixels()).center();
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal: return zoom(2, about);
    case Qt::Key_Minus: return zoom(0.5, about);
    case Qt::Key_0: return showWhole();
    default: Chart::keyPressEvent(event); revealCurrent();
    }
}

} // namespace netlens::ui
