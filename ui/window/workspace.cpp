#include "ui/window/workspace.h"

#include "ui/activations/activations_panel.h"
#include "ui/canvas/minimap.h"
#include "ui/panels/cost/colour_chooser.h"
#include "ui/panels/cost_panel.h"
#include "ui/panels/infer_shapes_dialog.h"
#include "ui/panels/model_panel.h"
#include "ui/panels/outline_panel.h"
#include "ui/panels/search_panel.h"
#include "ui/panels/selection_panel.h"
#include "ui/panels/signature_panel.h"
#include "ui/panels/summary_panel.h"
#include "ui/window/colour_button.h"
#include "ui/window/lazy_dock.h"
#include "ui/window/node_stepper.h"
#include "ui/window/tensor_panels.h"
#include "ui/window/view_commands.h"

#include <QLayout>
#include <QMenu>
#include <QToolBar>

namespace netlens::ui {
namespace {

constexpr QSize kInspectorSize(510, 560);

} // namespace

template <typename Panel>
Panel* Workspace::makePanel() {
    auto* panel = new Panel;
    panel->setDocument(m_document);
    m_panelUpdaters.emplace_back([this, panel] { panel->setDocument(m_document); });
    return panel;
}

template <typename Panel>
Panel* Workspace::makePanelWithTensorLinks() {
    auto* panel = makePanel<Panel>();
    connect(panel, &Panel::tensorChosen, m_tensorPanels, &TensorPanels::showTensor);
    return panel;
}

template <typename Panel>
Panel* Workspace::makePanelWithNodeSets() {
    auto* panel = makePanel<Panel>();
    connect(panel, &Panel::nodesChosen, this, [this](const QString& title, const std::vector<NodeId>& nodes) {
        NodeStepper::choose(*m_view, title, nodes);
    });
    return panel;
}

QWidget* Workspace::makeSelectionPanel() {
    auto* panel = makePanelWithTensorLinks<SelectionPanel>();
    connect(panel, &SelectionPanel::searchRequested, this, [this](const QString& query) {
        enterSearch();
        m_searchPanel->setQuery(query);
    });
    return panel;
}

QWidget* Workspace::makeCostPanel() {
    m_costPanel = makePanelWithNodeSets<CostPanel>();
    m_colourButton->follow(m_costPanel->colourChooser().choices());
    return m_costPanel;
}

QWidget* Workspace::makeSearchPanel() {
    m_searchPanel = makePanel<SearchPanel>();
    connect(m_searchPanel, &SearchPanel::escaped, this, [this] {
        if (m_view != nullptr) m_view->setFocus();
    });
    connect(m_searchPanel, &SearchPanel::edited, this, [this] {
        if (NodeStepper* stepper = NodeStepper::of(m_view)) stepper->dismiss();
    });
    return m_searchPanel;
}

QWidget* Workspace::makeMinimap() {
    auto* minimap = new Minimap;
    minimap->setView(m_view);
    m_panelUpdaters.emplace_back([this, minimap] { minimap->setView(m_view); });
    return minimap;
}

QWidget* Workspace::makeActivationsPanel() {
    m_activationsPanel = makePanel<ActivationsPanel>();
    connect(m_activationsPanel, &ActivationsPanel::compared, this, [this] {
        m_costs->bringToFront();
        m_costPanel->colourChooser().setColourBy(ColourBy::Error);
    });
    return m_activationsPanel;
}

Workspace::Workspace() : m_tensorPanels(new TensorPanels(this)) {
    setWindowFlags(Qt::Widget);
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setDocumentMode(true);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);

    constexpr QSize kLeft(290, 600);
    constexpr QSize kRight(320, 400);
    constexpr QSize kBelow(600, 250);
    const auto dock = [this](const char* id, const QString& title, QSize size, std::function<QWidget*()> make) {
        return new LazyDock(id, title, size, std::move(make), this);
    };
    m_outline = dock("outline", tr("Outline"), kLeft, [this] { return makePanel<OutlinePanel>(); });
    m_search = dock("search", tr("Search"), kLeft, [this] { return makeSearchPanel(); });
    m_summary = dock("summary", tr("Summary"), kLeft, [this] { return makePanelWithNodeSets<SummaryPanel>(); });
    m_minimap = dock("minimap", tr("Minimap"), {kLeft.width(), 200}, [this] { return makeMinimap(); });
    m_model = dock("model", tr("Model"), kRight, [this] { return makePanelWithTensorLinks<ModelPanel>(); });
    m_selection = dock("selection", tr("Selection"), kRight, [this] { return makeSelectionPanel(); });
    m_signature = dock("signature", tr("Signature"), kRight, [this] { return makePanel<SignaturePanel>(); });
    m_costs = dock("costs", tr("Costs"), kRight, [this] { return makeCostPanel(); });
    m_tensor = dock("tensor", tr("Tensor"), {kRight.width(), 600}, [this] { return m_tensorPanels->makeInspector(); });
    m_weights = dock("weightsTable", tr("Weights"), kBelow, [this] { return m_tensorPanels->makeWeightsTable(); });
    m_memory = dock("memory", tr("Memory Plan"), kBelow, [this] { return m_tensorPanels->makeMemoryChart(); });
    m_activations =
        dock("activations", tr("Activations"), {kBelow.width(), 300}, [this] { return makeActivationsPanel(); });
    resetLayout();
    connect(m_tensorPanels, &TensorPanels::tensorChosen, m_tensor, &LazyDock::bringToFront);
    // Queued, so that the dock has its place in the layout first.
    connect(m_tensor->toggleViewAction(), &QAction::toggled, this, &Workspace::makeRoomForInspector,
            Qt::QueuedConnection);

    m_colourButton = new ColourButton([this]() -> QComboBox& {
        m_costs->build();
        return m_costPanel->colourChooser().choices();
    });
    // The Costs panel has the legend of the colours.
    connect(m_colourButton, &ColourButton::chosen, m_costs, &LazyDock::bringToFront);
}

Workspace::~Workspace() {
    // The document belongs to a child widget, which is destroyed later.
    if (m_document != nullptr) m_document->disconnect(this);
}

void Workspace::resetLayout() {
    const auto stack = [this](Qt::DockWidgetArea area, const QList<LazyDock*>& docks, bool open) {
        for (LazyDock* dock : docks) {
            if (dock->isFloating()) dock->setFloating(false);
            addDockWidget(area, dock);
            if (dock != docks.front()) tabifyDockWidget(docks.front(), dock);
            dock->setVisible(open);
        }
        docks.front()->raise();
    };
    stack(Qt::LeftDockWidgetArea, {m_outline, m_summary, m_search}, true);
    stack(Qt::LeftDockWidgetArea, {m_minimap}, true);
    stack(Qt::RightDockWidgetArea, {m_model, m_selection, m_signature, m_costs}, true);
    stack(Qt::RightDockWidgetArea, {m_tensor}, false);
    stack(Qt::BottomDockWidgetArea, {m_weights, m_memory, m_activations}, false);
}

void Workspace::setLocked(bool locked) {
    for (LazyDock* dock : {m_outline, m_summary, m_search, m_minimap, m_model, m_selection, m_signature, m_costs})
        dock->setTitleShown(!locked);
}

/// Enlarges the inspector's dock when it opens, and restores the column's width when it closes. With an even share of
/// the column, it would show only a few values on a small screen.
void Workspace::makeRoomForInspector(bool open) {
    if (m_tensor->isFloating() || dockWidgetArea(m_tensor) != Qt::RightDockWidgetArea) return;
    const int before = std::exchange(m_widthBeforeInspector, 0);
    const QList<QDockWidget*> others{m_model, m_selection, m_signature, m_costs};
    if (!open && before > 0) resizeDocks(others, QList<int>(others.size(), before), Qt::Horizontal);
    if (!open) return;
    layout()->activate();
    const QSize wanted(std::min(kInspectorSize.width(), width() * 3 / 8),
                       std::min(kInspectorSize.height(), height() * 7 / 10));
    const auto above =
        std::ranges::find_if(others, [](QDockWidget* dock) { return static_cast<LazyDock*>(dock)->inFront(); });
    if (const int more = wanted.height() - m_tensor->height(); more > 0 && above != others.end())
        resizeDocks({*above, m_tensor}, {(*above)->height() - more, wanted.height()}, Qt::Vertical);
    if (m_tensor->width() >= wanted.width()) return;
    m_widthBeforeInspector = m_tensor->width();
    resizeDocks({m_tensor}, {wanted.width()}, Qt::Horizontal);
}

void Workspace::enterSearch() {
    m_search->focusPanel();
    m_searchPanel->focusSearch();
}

void Workspace::findNext(int direction) {
    if (NodeStepper* stepper = NodeStepper::of(m_view)) return stepper->step(direction);
    if (m_searchPanel == nullptr) return enterSearch();
    if (direction > 0) {
        m_searchPanel->next();
    } else {
        m_searchPanel->previous();
    }
}

void Workspace::fillSearchMenu(QMenu* menu, QToolBar* bar, ViewCommands& commands) {
    bar->addAction(
        commands.add(menu, {"find", tr("&Find…"), {Qt::CTRL | Qt::Key_F}, "search"}, [this] { enterSearch(); }));
    commands.add(menu, {"findNext", tr("Find &Next"), {Qt::Key_F3}}, [this] { findNext(1); });
    commands.add(menu, {"findPrevious", tr("Find &Previous"), {Qt::SHIFT | Qt::Key_F3}}, [this] { findNext(-1); });
}

void Workspace::fillAnalysisMenu(QMenu* menu, ViewCommands& commands) {
    commands.add(menu, {"inferShapes", tr("&Infer Shapes…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_I}}, [this] {
        auto* dialog = new InferShapesDialog(m_document, this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->open();
    });
    commands.add(menu, {"colourBy", tr("&Colour By…")}, [this] { m_costs->focusPanel(); });
    commands.add(menu, {"openRecording", tr("Open &Recording…")}, [this] {
        m_activations->bringToFront();
        m_activationsPanel->askForRecording();
    });
    commands.add(menu, {"firstDivergence", tr("Go to First Di&vergence"), {Qt::Key_F9}}, [this] {
        m_activations->bringToFront();
        m_activationsPanel->goToFirstDivergence();
    });
}

void Workspace::fillPanelsMenu(QMenu* menu, QToolBar* bar, ViewCommands& commands) {
    constexpr auto kCtrlShift = Qt::CTRL | Qt::SHIFT;
    for (const auto& [dock, keys] : {
             std::pair(m_outline, kCtrlShift | Qt::Key_O),
             {m_summary, kCtrlShift | Qt::Key_Y},
             {m_model, Qt::CTRL | Qt::Key_Return},
             {m_selection, kCtrlShift | Qt::Key_S},
             {m_signature, kCtrlShift | Qt::Key_G},
             {m_costs, kCtrlShift | Qt::Key_K},
             {m_tensor, kCtrlShift | Qt::Key_T},
             {m_weights, kCtrlShift | Qt::Key_W},
             {m_memory, kCtrlShift | Qt::Key_M},
             {m_activations, kCtrlShift | Qt::Key_A},
         }) {
        commands.add(menu, {"goToPanel", dock->windowTitle(), {keys}}, [chosen = dock] { chosen->focusPanel(); });
    }
    menu->addSeparator();
    QMenu* shown = menu->addMenu(tr("&Show or Hide"));
    for (LazyDock* dock : findChildren<LazyDock*>()) shown->addAction(dock->toggleViewAction());
    shown->addAction(bar->toggleViewAction());

    bar->addSeparator();
    bar->addWidget(m_colourButton);
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(gap);
    bar->addActions({m_memory->toggleViewAction(), m_weights->toggleViewAction(), m_tensor->toggleViewAction()});
}

void Workspace::setView(GraphView* view) {
    if (m_document != nullptr) m_document->disconnect(this);
    m_view = view;
    m_document = view != nullptr ? &view->document() : nullptr;
    m_tensorPanels->setDocument(m_document);
    for (const auto& updatePanel : m_panelUpdaters) updatePanel();
    if (m_document != nullptr) {
        connect(m_document, &Document::selectionChanged, this, &Workspace::followSelection);
        connect(m_document, &Document::changed, this, [this](const DocumentChange& change) {
            if (change.newHierarchy) followSelection();
        });
    }
    followSelection();
}

/// Switches between the Model and Selection panels, unless the user has put another panel in front.
void Workspace::followSelection() {
    const bool hasSelection = m_document != nullptr && !m_document->selection().empty();
    const bool hadSelection = std::exchange(m_hadSelection, hasSelection);
    if (hasSelection && m_model->inFront()) m_selection->raise();
    if (hadSelection && !hasSelection) raiseModelOverSelection();
}

void Workspace::raiseModelOverSelection() {
    if (m_selection->inFront()) m_model->raise();
}

} // namespace netlens::ui
