#include "ui/tensor/arena_chart.h"

#include "core/base/text.h"
#include "core/model/describe.h"
#include "ui/common/plain_text.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>

#include <cmath>

namespace netlens::ui {
namespace {

constexpr QRectF kWholeArena(0, 0, 1, 1);

/// The smallest of 1, 2, 5, 10, 20... that is at least `least`.
double roundStep(double least) {
    const double power = std::pow(10, std::floor(std::log10(std::max(least, 1.0))));
    for (const double factor : {1, 2, 5}) {
        if (power * factor >= least) return power * factor;
    }
    return power * 10;
}

} // namespace

ArenaChart::ArenaChart(QWidget* parent) : Chart(tr("Memory plan"), 2, parent) {
    connect(this, &Chart::activated, this, [this](int item) {
        if (block(item).value != kNone) Q_EMIT valueChosen(block(item).value);
    });
}

void ArenaChart::setArena(std::shared_ptr<const Model> model, GraphId graph, std::uint32_t arena) {
    m_model = std::move(model);
    m_graph = graph;
    m_use = m_model ? measureArena(plan(), arena) : ArenaUse{};
    m_visible = kWholeArena;
    resetItems();
}

void ArenaChart::highlight(ValueId value) {
    int found = kNoItem;
    for (int item = 0; item < itemCount() && value != kNone; ++item) {
        if (block(item).value == value && (found == kNoItem || item == current())) found = item;
    }
    setCurrent(found);
    revealCurrent();
}

QString ArenaChart::nameOf(int item) const {
    return block(item).value == kNone ? QString() : toQString(elided(m_model->values[block(item).value].name, 200));
}

QString ArenaChart::describe(int item) const {
    if (item == kNoItem) {
        const NodeId node = plan().steps[m_use.peakStep];
        const QString where = tr("Instruction %1").arg(m_use.peakStep);
        return tr("Peak: %1 of %2").arg(toQString(formatBytes(m_use.peakBytes)), toQString(formatBytes(m_use.extent))) +
               u'\n' + where +
               (node == kNone ? QString()
                              : QStringLiteral("  ") + toQString(m_model->operatorOf(m_model->nodes[node]).name));
    }
    const MemoryPlan::Block& shown = block(item);
    return nameOf(item) + QStringLiteral("  ") +
           (shown.value == kNone ? QString() : toQString(describeType(m_model->typeOf(shown.value)))) + u'\n' +
           tr("%1 at offset %2, instructions %3 to %4")
               .arg(toQString(formatBytes(shown.size)))
               .arg(shown.offset)
               .arg(shown.firstStep)
               .arg(shown.lastStep);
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

QRectF ArenaChart::boxOf(int item, const QTransform& pixels) const {
    const MemoryPlan::Block& shown = block(item);
    const auto steps = static_cast<double>(plan().steps.size());
    const auto bytes = static_cast<double>(m_use.extent);
    QRectF box = pixels.mapRect(QRectF(shown.firstStep / steps, shown.offset / bytes,
                                       (shown.lastStep - shown.firstStep + 1) / steps, shown.size / bytes));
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

void ArenaChart::paintPicture(QPainter& painter) const {
    paintAxes(painter);
    painter.setClipRect(plotArea().adjusted(0, 0, 1, 1));
    paintBlocks(painter);
    painter.setClipping(false);
    paintPeak(painter);
}

void ArenaChart::paintAxes(QPainter& painter) const {
    const QRectF area = plotArea();
    const QTransform pixels = toPixels();
    const double line = fontMetrics().height();
    const auto bytes = static_cast<double>(m_use.extent);
    const double byteStep =
        std::exp2(std::ceil(std::log2(std::max(1.0, bytes * m_visible.height() * 2.5 * line / area.height()))));
    for (auto tick = static_cast<qint64>(std::ceil(m_visible.top() * bytes / byteStep));
         tick * byteStep <= std::min(m_visible.bottom() * bytes, 0x1p63); ++tick) {
        const double y = pixels.map(QPointF(0, tick * byteStep / bytes)).y();
        painter.setPen(ink(0.1));
        painter.drawLine(QLineF(area.left(), y, area.right(), y));
        painter.setPen(ink(0.7));
        painter.drawText(QRectF(0, y - line / 2, area.left() - 4, line), Qt::AlignRight,
                         toQString(formatBytes(static_cast<std::uint64_t>(tick * byteStep))));
    }
    const auto steps = static_cast<double>(plan().steps.size());
    const auto step = static_cast<qint64>(roundStep(steps * m_visible.width() * 3.5 * line / area.width()));
    painter.setPen(ink(0.7));
    for (qint64 tick = static_cast<qint64>(m_visible.left() * steps) / step * step; tick < steps; tick += step) {
        const double x = pixels.map(QPointF((tick + 0.5) / steps, 0)).x();
        if (x > area.right()) break;
        if (x < area.left()) continue;
        painter.drawText(QRectF(x - 2 * line, area.bottom() + 2, 4 * line, line), Qt::AlignHCenter,
                         QString::number(tick));
    }
    painter.drawLine(area.bottomLeft(), area.bottomRight());
}

void ArenaChart::paintPeak(QPainter& painter) const {
    const QRectF area = plotArea();
    const double x = toPixels().map(QPointF((m_use.peakStep + 0.5) / plan().steps.size(), 0)).x();
    if (x < area.left() || x > area.right()) return;
    const QString text = tr("Peak");
    const double width = fontMetrics().horizontalAdvance(text) + 2;
    const double left = std::max(area.left(), std::min(x - width / 2, area.right() - width));
    painter.setPen(QPen(warm(), 1, Qt::DashLine));
    painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
    painter.drawText(QRectF(left, pictureArea().top() - 2, width, fontMetrics().height()), Qt::AlignHCenter, text);
}

/// The values that are alive at the peak have its colour.
void ArenaChart::paintBlocks(QPainter& painter) const {
    const QRectF area = plotArea().adjusted(-2, -2, 2, 2);
    const QTransform pixels = toPixels();
    const int line = fontMetrics().height();
    for (int item = 0; item < itemCount(); ++item) {
        const QRectF box = boxOf(item, pixels) & area;
        if (box.isEmpty()) continue;
        const bool atPeak = block(item).firstStep <= m_use.peakStep && m_use.peakStep <= block(item).lastStep;
        const QColor hue = atPeak ? warm() : cool();
        painter.fillRect(box, tint(hue, 0.8));
        if (box.width() < 4 || box.height() < 4) continue;
        painter.fillRect(box.adjusted(1, 1, -1, -1), tint(hue, 0.3));
        if (box.width() < 3 * line || box.height() < line) continue;
        painter.setPen(ink(1));
        painter.drawText(box, Qt::AlignCenter,
                         fontMetrics().elidedText(nameOf(item), Qt::ElideRight, qRound(box.width()) - 6));
    }
    for (const int item : {current(), pointedItem()}) {
        if (item == kNoItem) continue;
        painter.setPen(QPen(ink(1), item == current() ? 2 : 1));
        painter.drawRect(boxOf(item, pixels).adjusted(-1, -1, 1, 1) & area);
    }
}

void ArenaChart::zoom(double factor, QPointF about) {
    constexpr double kSmallestPart = 1e-4;
    const QPointF fixed = toPixels().inverted().map(about);
    const double size = std::clamp(m_visible.width() / factor, kSmallestPart, 1.0);
    m_visible = QRectF(fixed - (fixed - m_visible.topLeft()) * size / m_visible.width(), QSizeF(size, size));
    pan({});
}

void ArenaChart::pan(QPointF pixels) {
    const double size = m_visible.width();
    m_visible.moveTo(std::clamp(m_visible.x() - pixels.x() / plotArea().width() * size, 0.0, 1 - size),
                     std::clamp(m_visible.y() + pixels.y() / plotArea().height() * size, 0.0, 1 - size));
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
    if (m_dragging) pan(event->position() - std::exchange(m_pressedAt, event->position()));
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
    case Qt::Key_0: return zoom(m_visible.width(), about);
    default: Chart::keyPressEvent(event); revealCurrent();
    }
}

} // namespace netlens::ui
