#include "ui/window/tensor_panels.h"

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
    connect(m_weights, &WeightsTable::tensorActivated, this, [this](TensorId tensor) {
        const auto value = std::ranges::find(m_model->values, tensor, &Value::tensor);
        if (value != m_model->values.end()) m_view->goTo({.value = ValueId(value - m_model->values.begin())});
    });
    return m_weights;
}

QWidget* TensorPanels::makeMemoryChart() {
    m_memory = new MemoryChart;
    m_memory->setGraph(m_model, m_graph);
    if (m_view != nullptr) m_memory->highlightValue(m_view->selection().value);
    connect(m_memory, &MemoryChart::valueChosen, this, [this](ValueId value) { m_view->goTo({.value = value}); });
    return m_memory;
}

void TensorPanels::setView(GraphView* view) {
    if (m_view != nullptr) m_view->disconnect(this);
    m_view = view;
    if (view != nullptr) connect(view, &GraphView::selectionChanged, this, &TensorPanels::followSelection);
    followSelection();
}

void TensorPanels::followModel() {
    const DiagramWish shown = m_view != nullptr ? m_view->wish() : DiagramWish();
    const bool newModel = std::exchange(m_model, shown.model) != shown.model;
    const bool newGraph = std::exchange(m_graph, shown.graph) != shown.graph;
    if (m_memory != nullptr && (newModel || newGraph)) m_memory->setGraph(m_model, m_graph);
    if (!newModel) return;
    m_tensor = kNone;
    if (m_inspector != nullptr) m_inspector->setTensor(nullptr, kNone);
    if (m_weights != nullptr) m_weights->setModel(m_model);
}

void TensorPanels::followSelection() {
    followModel();
    const ValueId value = m_model != nullptr ? m_view->selection().value : kNone;
    if (m_memory != nullptr) m_memory->highlightValue(value);
    if (value != kNone) showTensor(m_model->values[m_model->resolve(value)].tensor);
}

void TensorPanels::showTensor(TensorId tensor) {
    if (tensor == kNone) return;
    if (std::exchange(m_tensor, tensor) != tensor && m_inspector != nullptr) m_inspector->setTensor(m_model, tensor);
    if (m_weights != nullptr) m_weights->selectTensor(tensor);
    Q_EMIT tensorChosen();
}

} // namespace netlens::ui
