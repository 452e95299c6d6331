#include "ui/window/workspace.h"

#include "ui/canvas/minimap.h"
#include "ui/tensor/memory_chart.h"
#include "ui/tensor/tensor_inspector.h"
#include "ui/tensor/weights_table.h"
#include "ui/window/actions.h"
#include "ui/window/lazy_dock.h"

#include <QMenu>

#include <algorithm>

namespace netlens::ui {

template <typename Panel>
std::function<QWidget*()> Workspace::follower(std::function<void(Panel*)> prepare) {
    return [this, prepare = std::move(prepare)] {
        auto* panel = new Panel;
        if (prepare) prepare(panel);
        m_followers.emplace_back([this, panel] { panel->setView(m_view); })();
        return panel;
    };
}

Workspace::Workspace() {
    setWindowFlags(Qt::Widget);
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setDocumentMode(true);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);

    constexpr int kLeft = 240;
    constexpr int kRight = 320;
    constexpr QSize kBelow(600, 260);
    const auto dock = [this](const char* id, const QString& title, QSize size, std::function<QWidget*()> make) {
        return new LazyDock(id, title, size, std::move(make), this);
    };
    m_minimap = dock("minimap", tr("Minimap"), {kLeft, 220}, follower<Minimap>());
    m_tensorDock = dock("tensor", tr("Tensor"), {kRight, 900}, [this] { return makeTensorPanel(); });
    m_weightsDock = dock("weightsTable", tr("Weights"), kBelow, [this] { return makeWeightsPanel(); });
    m_memoryDock = dock("memory", tr("Memory Plan"), kBelow, [this] { return makeMemoryPanel(); });
    resetLayout();
}

Workspace::~Workspace() {
    // The view is a descendant, and outlives this part of the object.
    if (m_view != nullptr) m_view->disconnect(this);
}

void Workspace::resetLayout() {
    for (LazyDock* dock : findChildren<LazyDock*>()) dock->setFloating(false);
    addDockWidget(Qt::LeftDockWidgetArea, m_minimap);
    addDockWidget(Qt::RightDockWidgetArea, m_tensorDock);
    addDockWidget(Qt::BottomDockWidgetArea, m_weightsDock);
    tabifyDockWidget(m_weightsDock, m_memoryDock);
    for (LazyDock* dock : {m_tensorDock, m_weightsDock, m_memoryDock}) dock->hide();
}

void Workspace::setLocked(bool locked) {
    m_minimap->setTitleShown(!locked);
}

void Workspace::fillPanelsMenu(QMenu* menu) {
    for (LazyDock* dock : findChildren<LazyDock*>()) menu->addAction(dock->toggleViewAction());
}

QWidget* Workspace::makeTensorPanel() {
    m_inspector = new TensorInspector;
    m_inspector->setTensor(m_model, m_tensor);
    return m_inspector;
}

QWidget* Workspace::makeWeightsPanel() {
    m_weights = new WeightsTable;
    m_weights->setModel(m_model);
    m_weights->selectTensor(m_tensor);
    connect(m_weights, &WeightsTable::tensorChosen, this, &Workspace::showTensor);
    connect(m_weights, &WeightsTable::tensorActivated, this, [this](TensorId tensor) {
        const auto value = std::ranges::find(m_model->values, tensor, &Value::tensor);
        if (value != m_model->values.end()) m_view->goTo({.value = ValueId(value - m_model->values.begin())});
    });
    return m_weights;
}

QWidget* Workspace::makeMemoryPanel() {
    m_memory = new MemoryChart;
    m_memory->setGraph(m_model, m_graph);
    connect(m_memory, &MemoryChart::valueChosen, this, [this](ValueId value) { m_view->goTo({.value = value}); });
    return m_memory;
}

void Workspace::setView(GraphView* view) {
    if (m_view != nullptr) m_view->disconnect(this);
    m_view = view;
    // Connected before the panels are, so that a tensor that one of them names is looked up in the right model.
    if (view != nullptr) connect(view, &GraphView::selectionChanged, this, &Workspace::followSelection);
    followSelection();
    for (const auto& follow : m_followers) follow();
}

void Workspace::followModel() {
    const DiagramWish shown = hasDiagram() ? m_view->wish() : DiagramWish();
    const bool newModel = std::exchange(m_model, shown.model) != shown.model;
    const bool newGraph = std::exchange(m_graph, shown.graph) != shown.graph;
    if (m_memory != nullptr && (newModel || newGraph)) m_memory->setGraph(m_model, m_graph);
    if (!newModel) return;
    m_tensor = kNone;
    if (m_inspector != nullptr) m_inspector->setTensor(nullptr, kNone);
    if (m_weights != nullptr) m_weights->setModel(m_model);
}

void Workspace::followSelection() {
    followModel();
    const Selection selection = hasDiagram() ? m_view->selection() : Selection();
    if (m_memory != nullptr) m_memory->highlightValue(selection.value);
    if (selection.value != kNone) showTensor(m_model->values[m_model->resolve(selection.value)].tensor);
}

void Workspace::showTensor(TensorId tensor) {
    if (tensor == kNone) return;
    if (std::exchange(m_tensor, tensor) != tensor && m_inspector != nullptr) m_inspector->setTensor(m_model, tensor);
    if (m_weights != nullptr) m_weights->selectTensor(tensor);
    m_tensorDock->bringToFront();
}

} // namespace netlens::ui
