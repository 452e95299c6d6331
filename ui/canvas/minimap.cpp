#include "ui/canvas/minimap.h"

#include "ui/canvas/diagram_view.h"
#include "ui/picture/painter_surface.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>

namespace netlens::ui {
namespace {

constexpr double kLargestMapScale = 0.2;
/// The whole diagram is shown unless that takes a smaller scale than this.
constexpr double kSlidingMapScale = 0.04;

/// The scene coordinate at the map's left or top edge. Along that axis the diagram has `start` and `size`, and the map
/// has room for `shown`.
double mapStart(double start, double size, double shown, double middleOfView) {
    if (shown >= size) return start - (shown - size) / 2;
    return start + (size - shown) * std::clamp((middleOfView - start) / size, 0.0, 1.0);
}

} // namespace

Minimap::Minimap(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Minimap"));
    setMinimumSize(80, 80);
}

void Minimap::setView(DiagramView* view) {
    if (m_view != nullptr) m_view->disconnect(this);
    m_view = view;
    if (view != nullptr) {
        connect(view, &ZoomView::visibleAreaChanged, this, qOverload<>(&QWidget::update));
        connect(view, &DiagramView::pictureChanged, this, qOverload<>(&QWidget::update));
    }
    update();
}

bool Minimap::hasDiagram() const {
    return m_view != nullptr && m_view->diagram() != nullptr;
}

QTransform Minimap::fromScene() const {
    if (m_whileDragging) return *m_whileDragging;
    const QRectF all = m_view->content();
    const auto [fitsBothAxes, fitsOneAxis] = std::minmax({width() / all.width(), height() / all.height()});
    const double scale = std::min(
        kLargestMapScale, std::max(fitsBothAxes, std::min({fitsOneAxis, kSlidingMapScale, m_view->zoom() / 16})));
    const QPointF middle = m_view->visibleArea().center();
    return QTransform::fromScale(scale, scale)
        .translate(-mapStart(all.x(), all.width(), width() / scale, middle.x()),
                   -mapStart(all.y(), all.height(), height() / scale, middle.y()));
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
    if (!hasDiagram()) return;
    const PaintOptions& paint = m_view->paintOptions();
    const QTransform transform = fromScene();
    QPainter painter(this);
    painter.fillRect(rect(), QColor(paint.theme->background));
    painter.setTransform(transform);
    const QRectF area = transform.inverted().mapRect(QRectF(rect()));
    PainterSurface surface(painter, area);
    paintDiagram(surface, *m_view->diagram(), paint, {area, transform.m11()}, area);

    painter.resetTransform();
    QColor tint(paint.theme->accent);
    painter.setPen(tint);
    tint.setAlpha(28);
    painter.setBrush(tint);
    painter.drawRect(
        transform.mapRect(m_view->visibleArea()).intersected(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5)));
}

void Minimap::mousePressEvent(QMouseEvent* event) {
    if (!hasDiagram() || event->button() != Qt::LeftButton) return;
    m_whileDragging = fromScene();
    mouseMoveEvent(event);
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    if (!hasDiagram() || !m_whileDragging) return;
    m_view->hold(m_whileDragging->inverted().map(event->position()), m_view->viewMiddle(), m_view->zoom());
}

void Minimap::mouseReleaseEvent(QMouseEvent* /*event*/) {
    m_whileDragging.reset();
    update();
}

} // namespace netlens::ui
