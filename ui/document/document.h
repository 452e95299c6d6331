#pragma once

#include "ui/document/content.h"
#include "ui/document/costs.h"
#include "ui/document/document_file.h"
#include "ui/document/history.h"

#include <map>

namespace netlens::ui {

class Recordings;
struct Overlay;

/// What `Document::changed` says. There is always a new diagram.
struct DocumentChange {
    bool newHierarchy = false; ///< element ids have changed, and the costs and the overlay are dropped
    bool newModel = false;     ///< implies a new hierarchy
    IdMap ids;
    // These two are ids in the old hierarchy, and may be `kNone`.
    ElementId pinned = kNone;   ///< its corner should stay where it is on the screen
    ElementId revealed = kNone; ///< should be scrolled into view
    bool showsWhole = false;    ///< the diagram is an overview, so the view should zoom to fit it
};

/// An open model with all that is derived from it, its selection and its history. It has no widgets: the canvas and the
/// panels observe it, and change it only through these functions. Use it from the GUI thread.
///
/// Model, hierarchy and diagram always belong together. A change is worked out on another thread while they stay as
/// they are; then all of them, the selection and the history move on at once, and `changed` is sent.
class Document : public QObject {
    Q_OBJECT

public:
    using Message = std::function<void(const QString& message)>;

    /// Has no file, and is empty until `setDiagram`.
    Document() = default;
    /// Is empty until the file has loaded, and then follows it on disk. `formats` outlives the application.
    Document(const FormatRegistry& formats, std::shared_ptr<Loading> loading);
    ~Document() override;

    /// Null if the document has no file, as in a comparison.
    [[nodiscard]] DocumentFile* file() const { return m_file.get(); }
    /// The formats with which its recordings and profiles are read. May be null.
    [[nodiscard]] const FormatRegistry* formats() const { return m_formats; }
    void setFormats(const FormatRegistry& formats) { m_formats = &formats; }
    /// Whether it is being read or laid out.
    [[nodiscard]] bool busy() const;

    // These four are null while the document is empty.
    [[nodiscard]] const std::shared_ptr<const Diagram>& diagram() const { return m_content.diagram; }
    [[nodiscard]] std::shared_ptr<const Hierarchy> hierarchy() const;
    /// With inferred shapes, if there are any.
    [[nodiscard]] std::shared_ptr<const Model> model() const;
    [[nodiscard]] const std::shared_ptr<const Model>& loadedModel() const { return m_content.loaded; }

    /// Shows a diagram that `arrange` made, and cancels the layout. If it is of another model, nothing carries over.
    void setDiagram(std::shared_ptr<const Diagram> diagram);
    /// The request that gives the present diagram.
    [[nodiscard]] DiagramRequest currentRequest() const;

    // Derived data. The document must not be empty.
    /// Infers the shown graph's shapes from `loadedModel` on `task`, shows the result, and gives `done` a summary.
    void inferShapes(std::vector<InputSpec> inputs, BackgroundTask& task, const Message& done, const Message& failure);
    /// What the user last typed for each input, by its name.
    [[nodiscard]] std::map<std::string, QString>& typedInputs() { return m_typedInputs; }
    /// Null if they are not worked out yet; `costsReady` then follows.
    [[nodiscard]] std::shared_ptr<const HierarchyCosts> requestCosts();
    /// Colours for the present hierarchy, or null.
    [[nodiscard]] const std::shared_ptr<const Overlay>& overlay() const { return m_overlay; }
    void setOverlay(std::shared_ptr<const Overlay> overlay);
    /// The document's own recordings, or those that the two sides of a comparison share.
    [[nodiscard]] Recordings& recordings();
    /// Call it before anything observes the document.
    void shareRecordings(std::shared_ptr<Recordings> recordings) { m_recordings = std::move(recordings); }

    // What is shown. These start a layout, and do nothing while the document is empty.
    void showGraph(GraphId graph);
    void setDiagramStyle(const DiagramStyle& style);
    /// A neighbourhood (`filter.only`) shows unfolded, and the folds come back when it ends.
    void setFilter(const NodeFilter& filter);
    void setOpen(ElementId group, bool open);
    void expand(Expansion expansion);
    /// Opens the groups around the element, and asks for it to be scrolled into view.
    void reveal(ElementId element);
    /// The task that runs those layouts. Cancelling it leaves the diagram as it was.
    [[nodiscard]] BackgroundTask& layoutTask() { return m_layout; }

    [[nodiscard]] Selection selection() const { return m_selection; }
    /// The element that stands for the selection: for a value, where it comes from. May be `kNone`.
    [[nodiscard]] ElementId selectedElement() const;
    void select(Selection selection);
    /// Selects and reveals.
    void goTo(Selection selection);
    /// `step` is -1 for back and 1 for forward.
    [[nodiscard]] bool canStepHistory(int step) const { return m_history.canGo(step); }
    void stepHistory(int step);

Q_SIGNALS:
    /// The selection already has the new ids; `selectionChanged` is not sent for that.
    void changed(const netlens::ui::DocumentChange& change);
    void selectionChanged();
    /// An element is to be scrolled into view, and the diagram needs no change for that.
    void revealRequested(netlens::ElementId element);
    void overlayChanged();
    void costsReady();
    /// Something that was done in the background has failed.
    void failed(const QString& message);
    /// Unlike `destroyed`, sent while this is still a whole `Document`.
    void closing();

private:
    /// What to do once a layout has finished.
    struct AfterLayout {
        ElementId pinned = kNone;
        ElementId revealed = kNone;
        bool toHistoryEntry = false; ///< select what the history's current entry holds
        bool showsWhole = false;
    };
    using Updater = std::function<ContentUpdate(const Content& shown, const DiagramRequest& wanted, Progress&)>;

    // document.cpp
    void showFirstVersion(const Loading::Result& result);
    void showVersion(const FileVersion& version);
    void replaceModel(BackgroundTask& task, const Updater& updater, const Message& done, const Message& failure);
    void showDiagram(std::shared_ptr<const Diagram> diagram, AfterLayout after);
    void apply(ContentUpdate update, AfterLayout after);
    void keepFoldsBeforeNeighbourhood(const Content& old, bool newModel);

    // navigation.cpp
    /// `currentRequest` with the changes that are being laid out.
    [[nodiscard]] DiagramRequest nextRequest() const;
    void startLayout(DiagramRequest request, AfterLayout after);
    void goToHistoryEntry();
    void revealSelection();

    Content m_content;
    std::shared_ptr<const Diagram> m_beforeNeighbourhood; ///< kept to spare a layout when the neighbourhood ends
    std::shared_ptr<const HierarchyCosts> m_costs;
    std::shared_ptr<const Overlay> m_overlay;
    std::shared_ptr<Recordings> m_recordings; ///< null until they are asked for
    const FormatRegistry* m_formats = nullptr;
    std::map<std::string, QString> m_typedInputs;
    Selection m_selection;
    History m_history;

    DiagramRequest m_pendingRequest; ///< these two count only while `m_layout` runs
    AfterLayout m_afterPendingLayout;
    BackgroundTask m_layout;
    BackgroundTask m_costing;
    BackgroundTask m_inferring; ///< infers the shapes of a large model after its first picture
    std::unique_ptr<DocumentFile> m_file;
};

} // namespace netlens::ui
