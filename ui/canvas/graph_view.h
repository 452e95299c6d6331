#pragma once

#include "ui/canvas/diagram_view.h"
#include "ui/canvas/hit.h"

namespace netlens::ui {

/// The canvas: a diagram in which the user selects, folds and follows data, by mouse or keyboard.
///
/// A click selects, and on a tag goes to its source. A double click or a click on the triangle folds. The arrow keys
/// walk the graph, Enter and Space fold, Backspace goes to the group around the selection, and Escape clears it.
class GraphView : public DiagramView {
    Q_OBJECT

public:
    explicit GraphView(Document& document, QWidget* parent = nullptr);

    /// While tracing, everything fades except what the selection depends on and what depends on it.
    void setTracing(bool tracing);
    [[nodiscard]] bool tracing() const { return m_tracing; }
    /// Draws a ring around these nodes and the closed groups that hold them, until the hierarchy is replaced.
    void markNodes(const std::vector<NodeId>& nodes);

protected:
    void hierarchyReplaced() override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    [[nodiscard]] Hit hitAtView(QPointF viewPoint) const;
    void activate(const Hit& hit);
    void updateHover();
    void walk(Step step);
    void toggle(ElementId group);
    /// Goes to the stored nodes behind a mark on a line: see `Hit::Part::Mark`.
    void openMark(ValueId value);
    void updateSelectionMarks();
    void updateLitNets();

    std::optional<QPointF> m_pointer; ///< while it is over the viewport
    Hit m_hovered;
    bool m_tracing = false;
};

} // namespace netlens::ui
