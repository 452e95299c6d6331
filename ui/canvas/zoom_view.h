#pragma once

#include <QGraphicsView>

#include <optional>

namespace netlens::ui {

/// A view that pans by dragging, wheel and touchpad, and zooms about the pointer by Ctrl+wheel and pinch. The content
/// can be moved almost out of view in every direction, so that any point of it can be held anywhere on the screen.
class ZoomView : public QGraphicsView {
    Q_OBJECT

public:
    explicit ZoomView(QWidget* parent = nullptr);

    [[nodiscard]] double zoom() const { return transform().m11(); }
    /// Zooms about the middle of the view.
    void setZoom(double zoom);
    void zoomIn();
    void zoomOut();
    /// Shows all of the content, at no more than 100%.
    void fit();

    /// In scene coordinates.
    [[nodiscard]] QRectF visibleArea() const;
    [[nodiscard]] QRectF content() const { return m_content; }
    /// Puts a point of the scene at a point of the viewport.
    void hold(QPointF scenePoint, QPointF viewPoint, double zoom);
    [[nodiscard]] QPointF toScene(QPointF viewPoint) const { return viewportTransform().inverted().map(viewPoint); }
    [[nodiscard]] QPointF toView(QPointF scenePoint) const { return viewportTransform().map(scenePoint); }
    [[nodiscard]] QPointF viewMiddle() const { return QRectF(viewport()->rect()).center(); }

Q_SIGNALS:
    /// After every pan, zoom and resize.
    void visibleAreaChanged();
    /// The left button went down and up without a drag.
    void clicked(QPointF viewPoint);

protected:
    /// Takes effect with the next `hold`.
    void setContent(const QRectF& content) { m_content = content; }
    [[nodiscard]] double zoomToFit() const;
    [[nodiscard]] bool dragging() const { return m_dragging; }

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    void zoomAbout(QPointF viewPoint, double factor);
    void panBy(QPointF pixels);

    QRectF m_content;
    std::optional<QPointF> m_pressedAt;
    bool m_dragging = false;
    bool m_holding = false; ///< inside `hold`, which sends `visibleAreaChanged` only once
};

} // namespace netlens::ui
