#include "ui/canvas/diagram_item.h"

#include "ui/picture/painter_surface.h"

#include <QPainter>
#include <QStyleOptionGraphicsItem>

namespace netlens::ui {

DiagramItem::DiagramItem(const PaintOptions& paint) : m_paint(paint) {
    setFlag(ItemUsesExtendedStyleOption);
}

void DiagramItem::setDiagram(std::shared_ptr<const Diagram> diagram) {
    prepareGeometryChange();
    m_diagram = std::move(diagram);
}

QRectF DiagramItem::boundingRect() const {
    constexpr double kMargin = 16;
    if (m_diagram == nullptr) return {};
    return pictureRect(*m_diagram, m_diagram->boxOf(Hierarchy::kRoot)).adjusted(-kMargin, -kMargin, kMargin, kMargin);
}

void DiagramItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* /*widget*/) {
    if (m_diagram == nullptr) return;
    PainterSurface surface(*painter, option->exposedRect);
    const QTransform toView = painter->worldTransform();
    const Viewport viewport{toView.inverted().mapRect(QRectF(painter->window())), toView.m11()};
    paintDiagram(surface, *m_diagram, m_paint, viewport, option->exposedRect);
}

} // namespace netlens::ui
