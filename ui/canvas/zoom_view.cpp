#include "ui/canvas/zoom_view.h"

#include <QApplication>
#include <QMouseEvent>
#include <QScrollBar>

#include <algorithm>
#include <cmath>
#include <utility>

namespace netlens::ui {
namespace {

constexpr double kZoomStep = 1.25;
constexpr double kLargestZoom = 6;
/// Scroll bars count in `int`.
constexpr double kLongestScroll = 1e9;
constexpr double kFitMargin = 12;
constexpr double kKeptInView = 24;
constexpr double kWheelNotch = 120;

} // namespace

ZoomView::ZoomView(QWidget* parent) : QGraphicsView(parent) {
    setScene(new QGraphicsScene(this));
    scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
    setTransformationAnchor(NoAnchor);
    setViewportUpdateMode(FullViewportUpdate);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setFrameShape(NoFrame);
    setInteractive(false);
    // The window handles dropped files.
    setAcceptDrops(false);
}

QRectF ZoomView::visibleArea() const {
    return viewportTransform().inverted().mapRect(QRectF(viewport()->rect()));
}

double ZoomView::zoomToFit() const {
    const auto fitting = [](double room, double size) {
        return std::max(room - 2 * kFitMargin, 1.0) / std::max(size, 1.0);
    };
    return std::min(
        {1.0, fitting(viewport()->width(), m_content.width()), fitting(viewport()->height(), m_content.height())});
}

void ZoomView::hold(QPointF scenePoint, QPointF viewPoint, double zoom) {
    m_holding = true;
    const double across = std::max(0.0, viewport()->width() - kKeptInView) / zoom;
    const double down = std::max(0.0, viewport()->height() - kKeptInView) / zoom;
    setTransform(QTransform::fromScale(zoom, zoom));
    setSceneRect(m_content.adjusted(-across, -down, across, down));
    const QPointF corner = scenePoint * zoom - viewPoint;
    horizontalScrollBar()->setValue(qRound(corner.x()));
    verticalScrollBar()->setValue(qRound(corner.y()));
    m_holding = false;
    Q_EMIT visibleAreaChanged();
}

void ZoomView::zoomAbout(QPointF viewPoint, double factor) {
    const double largest =
        std::min(kLargestZoom, kLongestScroll / std::max({m_content.width(), m_content.height(), 1.0}));
    const double smallest = std::min(zoom(), zoomToFit() / 2);
    hold(toScene(viewPoint), viewPoint, std::max(smallest, std::min(zoom() * factor, largest)));
}

void ZoomView::setZoom(double zoom) {
    zoomAbout(viewMiddle(), zoom / this->zoom());
}

void ZoomView::zoomIn() {
    zoomAbout(viewMiddle(), kZoomStep);
}

void ZoomView::zoomOut() {
    zoomAbout(viewMiddle(), 1 / kZoomStep);
}

void ZoomView::fit() {
    hold(m_content.center(), viewMiddle(), zoomToFit());
}

void ZoomView::panBy(QPointF pixels) {
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() - qRound(pixels.x()));
    verticalScrollBar()->setValue(verticalScrollBar()->value() - qRound(pixels.y()));
}

void ZoomView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton || event->button() == Qt::MiddleButton) {
        m_pressedAt = event->position().toPoint();
    } else {
        event->ignore();
    }
}

void ZoomView::mouseMoveEvent(QMouseEvent* event) {
    if (!m_pressedAt) return;
    const QPointF moved = event->position().toPoint() - *m_pressedAt;
    if (!m_dragging && moved.manhattanLength() < QApplication::startDragDistance()) return;
    if (!m_dragging) viewport()->setCursor(Qt::ClosedHandCursor);
    m_dragging = true;
    panBy(moved);
    *m_pressedAt += moved;
}

void ZoomView::mouseReleaseEvent(QMouseEvent* event) {
    if (!m_pressedAt) return;
    m_pressedAt.reset();
    if (m_dragging) {
        m_dragging = false;
        viewport()->unsetCursor();
    } else if (event->button() == Qt::LeftButton) {
        Q_EMIT clicked(event->position());
    }
}

void ZoomView::wheelEvent(QWheelEvent* event) {
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        zoomAbout(event->position(), std::pow(kZoomStep, event->angleDelta().y() / kWheelNotch));
        return;
    }
    // A touchpad gives pixels; a notch of a wheel moves as many as it has eighths of a degree.
    const QPoint pixels = event->pixelDelta().isNull() ? event->angleDelta() : event->pixelDelta();
    panBy(event->modifiers().testFlag(Qt::ShiftModifier) && pixels.x() == 0 ? pixels.transposed() : pixels);
}

bool ZoomView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::NativeGesture) return QGraphicsView::viewportEvent(event);
    const auto* gesture = static_cast<QNativeGestureEvent*>(event);
    if (gesture->gestureType() == Qt::ZoomNativeGesture) zoomAbout(gesture->position(), 1 + gesture->value());
    if (gesture->gestureType() == Qt::PanNativeGesture) panBy(gesture->delta());
    return true;
}

void ZoomView::resizeEvent(QResizeEvent* event) {
    const QPointF topMiddle = toScene({event->oldSize().width() / 2.0, 0});
    QGraphicsView::resizeEvent(event);
    if (event->oldSize().isValid()) hold(topMiddle, {viewMiddle().x(), 0}, zoom());
}

void ZoomView::scrollContentsBy(int dx, int dy) {
    QGraphicsView::scrollContentsBy(dx, dy);
    if (!m_holding) Q_EMIT visibleAreaChanged();
}

} // namespace netlens::ui
