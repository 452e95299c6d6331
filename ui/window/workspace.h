#pragma once

#include "ui/canvas/graph_view.h"

#include <QMainWindow>
#include <QPointer>

namespace netlens::ui {

class ActivationsPanel;
class ColourButton;
class CostPanel;
class LazyDock;
class SearchPanel;
class TensorPanels;
class ViewCommands;

/// The docks around the tabs, and their commands. Their panels observe the document of one view at a time.
class Workspace : public QMainWindow {
    Q_OBJECT

public:
    Workspace();
    ~Workspace() override;

    /// May be null.
    void setView(GraphView* view);
    /// While locked, the docks that are open at first have no title bars.
    void setLocked(bool locked);
    void resetLayout();
    /// If the selection's panel is in front, the model's takes its place.
    void raiseModelOverSelection();

    void fillSearchMenu(QMenu* menu, QToolBar* bar, ViewCommands& commands);
    void fillAnalysisMenu(QMenu* menu, ViewCommands& commands);
    void fillPanelsMenu(QMenu* menu, QToolBar* bar, ViewCommands& commands);

private:
    /// Makes a `DocumentPanel`, and keeps it on the current document.
    template <typename Panel>
    [[nodiscard]] Panel* makePanel();
    /// The same for one that has links to tensors.
    template <typename Panel>
    [[nodiscard]] Panel* makePanelWithTensorLinks();
    /// The same for one whose rows stand for sets of nodes.
    template <typename Panel>
    [[nodiscard]] Panel* makePanelWithNodeSets();
    [[nodiscard]] QWidget* makeSelectionPanel();
    [[nodiscard]] QWidget* makeCostPanel();
    [[nodiscard]] QWidget* makeSearchPanel();
    [[nodiscard]] QWidget* makeMinimap();
    [[nodiscard]] QWidget* makeActivationsPanel();
    void followSelection();
    void enterSearch();
    /// Through the marked nodes if there are any, and else through the hits of the search.
    void findNext(int direction);
    void makeRoomForInspector(bool open);

    QPointer<GraphView> m_view;
    QPointer<Document> m_document;
    std::vector<std::function<void()>> m_panelUpdaters; ///< each gives one panel the current view or document
    TensorPanels* m_tensorPanels;
    bool m_hadSelection = false;

    LazyDock* m_outline;
    LazyDock* m_search;
    LazyDock* m_summary;
    LazyDock* m_minimap;
    LazyDock* m_model;
    LazyDock* m_selection;
    LazyDock* m_signature;
    LazyDock* m_costs;
    LazyDock* m_tensor;
    LazyDock* m_weights;
    LazyDock* m_memory;
    LazyDock* m_activations;
    ActivationsPanel* m_activationsPanel = nullptr; ///< null until its dock is first seen
    SearchPanel* m_searchPanel = nullptr;           ///< likewise
    CostPanel* m_costPanel = nullptr;               ///< likewise
    ColourButton* m_colourButton;
    int m_widthBeforeInspector = 0; ///< of the docks at the right; 0 unless the inspector has widened them
};

} // namespace netlens::ui
