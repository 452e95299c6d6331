#pragma once

#include "ui/canvas/diagram_view.h"
#include "ui/canvas/hit.h"

namespace netlens::ui {

/// An element, or a value (an edge or a weight), or nothing. A weight also has the element in which it was chosen.
struct Selection {
    ElementId element = kNone;
    ValueId value = kNone;

    [[nodiscard]] bool empty() const { return element == kNone && value == kNone; }
    bool operator==(const Selection&) const = default;
};

/// The canvas: a diagram in which the user selects, folds and follows data, by mouse or keyboard.
///
/// A click selects, and on a tag goes to its source. A double click or a click on the triangle folds. The arrow keys
/// walk the graph, Enter and Space fold, Backspace goes to the group around the selection, and Escape clears it.
class GraphView : public DiagramView {
    Q_OBJECT

public:
    explicit GraphView(QWidget* parent = nullptr);
    ~GraphView() override;

    [[nodiscard]] Selection selection() const { return m_selection; }
    /// The element that stands for the selection: for a value, where it comes from. May be `kNone`.
    [[nodiscard]] ElementId selectedElement() const;
    /// Without moving the view.
    void select(Selection selection);
    /// Selects and reveals.
    void goTo(Selection selection);

    /// While on, all fades but what the selection depends on and what depends on it.
    void setTracing(bool tracing);
    [[nodiscard]] bool tracing() const { return m_tracing; }

Q_SIGNALS:
    /// Also after `hierarchyChanged`, when the ids mean something else.
    void selectionChanged();
    /// Unlike `destroyed`, sent while this is still a whole `GraphView`.
    void closing();

protected:
    void adoptHierarchy(const Hierarchy* old, const ElementMap& map) override;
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
    void updateSelectionMarks();
    void updateLitNets();

    Selection m_selection;
    std::optional<QPointF> m_pointer; ///< while it is over the viewport
    Hit m_hovered;
    bool m_tracing = false;
};

} // namespace netlens::ui
