#pragma once

#include "ui/picture/paint.h"

#include <QGraphicsItem>

namespace netlens::ui {

/// The scene's only item. It paints what is exposed by descending the diagram's frames, so neither the number of nodes
/// nor a fold costs the scene anything.
class DiagramItem : public QGraphicsItem {
public:
    /// `paint` outlives the item.
    explicit DiagramItem(const PaintOptions& paint);

    void setDiagram(std::shared_ptr<const Diagram> diagram);

    [[nodiscard]] QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    const PaintOptions& m_paint;
    std::shared_ptr<const Diagram> m_diagram;
};

} // namespace netlens::ui
