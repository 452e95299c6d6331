#pragma once

#include "ui/canvas/zoom_view.h"
#include "ui/document/document.h"
#include "ui/picture/paint.h"

namespace netlens::ui {

class DiagramItem;

/// Paints a document's diagram, and keeps the user's place when that changes. The scene's coordinates are the
/// picture's.
class DiagramView : public ZoomView {
    Q_OBJECT

public:
    /// The document may be destroyed first; the view is then empty, and `document` must not be called.
    explicit DiagramView(Document& document, QWidget* parent = nullptr);

    [[nodiscard]] Document& document() const { return m_document; }
    /// The diagram on screen, or null. It is the document's, except while `Document::changed` is on its way here.
    [[nodiscard]] const std::shared_ptr<const Diagram>& diagram() const { return m_diagram; }

    /// Their theme is light or dark as the widget's palette is.
    [[nodiscard]] const PaintOptions& paintOptions() const { return m_paint; }
    /// Where an element is in the scene, or the closed group that hides it.
    [[nodiscard]] QRectF rectOf(ElementId element) const;

Q_SIGNALS:
    /// The diagram or the paint options have changed.
    void pictureChanged();

protected:
    /// Call `repaintPicture` afterwards.
    [[nodiscard]] PaintOptions& editPaintOptions() { return m_paint; }
    void repaintPicture();
    /// Called when element ids have changed, before the view moves.
    virtual void hierarchyReplaced() {}

    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void followDocument(const DocumentChange& change);
    void takeDiagram(std::shared_ptr<const Diagram> diagram);
    [[nodiscard]] ElementId elementInMiddle() const;
    /// Shows the whole diagram if it is readable so, and else its beginning at 100%.
    void showStart();
    void moveToStart();
    void bringIntoView(ElementId element);
    void followPalette();

    Document& m_document;
    std::shared_ptr<const Diagram> m_diagram;
    PaintOptions m_paint;
    DiagramItem* m_item;
    bool m_startWhenShown = false;
    QRectF m_startArea; ///< what `showStart` last showed
};

} // namespace netlens::ui
