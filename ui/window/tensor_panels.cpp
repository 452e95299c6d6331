#include "ui/window/tensor_panels.h"

#include "ui/common/namesake.h"
#include "ui/panels/view_panel.h"
#include "ui/tensor/memory_chart.h"
#include "ui/tensor/tensor_inspector.h"
#include "ui/tensor/weights_table.h"

#include <algorithm>

namespace netlens::ui {

QWidget* TensorPanels::makeInspector() {
    m_inspector = new TensorInspector;
    m_inspector->setTensor(m_model, m_tensor);
    return m_inspector;
}

QWidget* TensorPanels::makeWeightsTable() {
    m_weights = new WeightsTable;
    m_weights->setModel(m_model);
    m_weights->selectTensor(m_tensor);
    connect(m_weights, &WeightsTable::tensorChosen, this, &TensorPanels::showTensor);
    connect(m_weights, &WeightsTable::tensorActivated, this, &TensorPanels::goToTensor);
    return m_weights;
}

QWidget* TensorPanels::makeMemoryChart() {
    m_memory = new MemoryChart;
    m_memory->setGraph(m_model, m_graph);
    m_memory->highlightValue(selectedValue());
    connect(m_memory, &MemoryChart::valueChosen, this, [this](ValueId value) { m_view->goTo({.value = value}); });
    return m_memory;
}

void TensorPanels::setView(GraphView* view) {
    if (view != nullptr && view == m_view) return;
    if (m_view != nullptr) m_view->disconnect(this);
    m_view = view;
    m_tensor = kNone;
    if (view != nullptr) {
        connect(view, &GraphView::hierarchyChanged, this, &TensorPanels::followHierarchy);
        connect(view, &GraphView::selectionChanged, this, &TensorPanels::followSelection);
    }
    followHierarchy();
}

void TensorPanels::followModel() {
    const DiagramRequest shown = m_view != nullptr ? m_view->currentRequest() : DiagramRequest();
    const std::shared_ptr<const Model> old = std::exchange(m_model, shown.model);
    const bool newGraph = std::exchange(m_graph, shown.graph) != shown.graph;
    if (m_memory != nullptr && (old != m_model || newGraph)) m_memory->setGraph(m_model, m_graph);
    if (old == m_model) return;
    if (m_weights != nullptr) m_weights->setModel(m_model);
    const bool carry = m_tensor != kNone && m_model != nullptr;
    setTensor(carry ? findNamesake(m_model->tensors, m_tensor, old->tensors[m_tensor].name) : kNone);
}

/// After a reload or a turn to another tab the user has chosen nothing, so a closed inspector stays closed.
void TensorPanels::followHierarchy() {
    m_hierarchy = hierarchyOf(m_view);
    followModel();
    if (m_memory != nullptr) m_memory->highlightValue(selectedValue());
    if (m_tensor == kNone) setTensor(selectedTensor());
}

void TensorPanels::followSelection() {
    if (behind()) return;
    if (m_memory != nullptr) m_memory->highlightValue(selectedValue());
    showTensor(selectedTensor());
}

/// A new hierarchy sends `selectionChanged` before `followHierarchy` hears of it.
bool TensorPanels::behind() const {
    return m_hierarchy.lock() != hierarchyOf(m_view);
}

ValueId TensorPanels::selectedValue() const {
    return m_view != nullptr ? m_view->selection().value : kNone;
}

TensorId TensorPanels::selectedTensor() const {
    return selectedValue() != kNone ? m_model->values[m_model->resolve(selectedValue())].tensor : kNone;
}

void TensorPanels::setTensor(TensorId tensor) {
    m_tensor = tensor;
    if (m_inspector != nullptr) m_inspector->setTensor(m_model, tensor);
    if (m_weights != nullptr) m_weights->selectTensor(tensor);
}

void TensorPanels::showTensor(TensorId tensor) {
    if (tensor == kNone || behind()) return;
    setTensor(tensor);
    Q_EMIT tensorChosen();
}

/// Methods may share a tensor, each through a value of its own; the one in the graph on show is preferred.
void TensorPanels::goToTensor(TensorId tensor) {
    const Hierarchy& hierarchy = *m_view->diagram()->hierarchy;
    ValueId best = kNone;
    for (ValueId value = 0; value < m_model->values.size(); ++value) {
        if (m_model->values[value].tensor != tensor) continue;
        if (hierarchy.elementOfValue(value) != kNone) return m_view->goTo({.value = value});
        best = std::min(best, value);
    }
    if (best != kNone) m_view->select({.value = best});
}

} // namespace netlens::ui
