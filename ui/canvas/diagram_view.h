#pragma once

#include "ui/base/background_task.h"
#include "ui/canvas/zoom_view.h"
#include "ui/picture/arrange.h"
#include "ui/picture/paint.h"

namespace netlens::ui {

class DiagramItem;

/// Shows a diagram, and changes it: each change is laid out on a worker thread while the old diagram stays up, and the
/// user's place is kept. The scene's coordinates are the picture's. Element ids are those of `diagram()`.
class DiagramView : public ZoomView {
    Q_OBJECT

public:
    enum class Place : std::uint8_t { Start, Keep };

    explicit DiagramView(QWidget* parent = nullptr);

    /// Null until the first is shown.
    [[nodiscard]] const std::shared_ptr<const Diagram>& diagram() const { return m_diagram; }
    /// Shows a diagram that `arrange` made, or nothing, and drops a change that is under way.
    void setDiagram(std::shared_ptr<const Diagram> diagram, Place place);
    /// What would give the present diagram again. With another model in it, it reloads with the folds kept.
    [[nodiscard]] DiagramRequest currentRequest() const;
    /// The same, with the change that is under way.
    [[nodiscard]] DiagramRequest nextRequest() const;
    /// The folds from before the neighbourhood that is shown.
    [[nodiscard]] const SavedFolds& foldsBeforeNeighbourhood() const { return m_foldsBeforeNeighbourhood; }

    // These do nothing while there is no diagram.
    /// Another graph of the same model.
    void showGraph(GraphId graph);
    /// The same graph of a model that has the same ids, such as one with inferred shapes.
    void showModel(std::shared_ptr<const Model> model);
    void setDiagramStyle(const DiagramStyle& style);
    /// A neighbourhood (`filter.only`) shows unfolded, and the folds come back when it ends.
    void setFilter(const NodeFilter& filter);
    void setOpen(ElementId group, bool open);
    void expand(Expansion expansion);
    /// Opens the groups around the element, and brings it into view.
    void reveal(ElementId element);

    /// The layout under way, for a progress bar or for waiting. Cancelling it leaves the diagram as it was.
    [[nodiscard]] BackgroundTask& layoutTask() { return m_task; }

    /// Light or dark follows the palette.
    [[nodiscard]] const PaintOptions& paintOptions() const { return m_paint; }
    void setOverlay(std::shared_ptr<const Overlay> overlay);
    /// Where an element is in the scene, or the closed group that hides it.
    [[nodiscard]] QRectF rectOf(ElementId element) const;

Q_SIGNALS:
    /// Element ids have changed; `diagramChanged` follows.
    void hierarchyChanged();
    void diagramChanged();
    void paintOptionsChanged();
    void failed(const QString& message);

protected:
    using ElementMap = std::function<ElementId(ElementId)>;

    /// Call `paintOptionsEdited` afterwards.
    [[nodiscard]] PaintOptions& editPaintOptions() { return m_paint; }
    void paintOptionsEdited();
    /// Called when the hierarchy has changed, before any signal. `old` may be null; `map` turns its ids into the new.
    virtual void adoptHierarchy(const Hierarchy* old, const ElementMap& map) = 0;
    void bringIntoView(ElementId element);

    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    /// What stays put when the diagram changes, and what is then brought into view.
    struct Focus {
        Place place = Place::Keep;
        ElementId pinned = kNone; ///< by its corner; if not set, whatever is in the middle of the view
        ElementId revealed = kNone;
    };

    void startLayout(DiagramRequest request, Focus focus);
    void present(std::shared_ptr<const Diagram> diagram, Focus focus);
    [[nodiscard]] ElementId elementInMiddle() const;
    void showStart();
    void followPalette();

    std::shared_ptr<const Diagram> m_diagram;
    SavedFolds m_foldsBeforeNeighbourhood;
    std::shared_ptr<const Diagram> m_beforeNeighbourhood; ///< saves a layout, until the model is replaced
    DiagramRequest m_pending;                             ///< meaningful while the task runs: further changes add to it
    PaintOptions m_paint;
    DiagramItem* m_item;
    BackgroundTask m_task;
    bool m_startWhenShown = false;
};

} // namespace netlens::ui
