#include "ui/window/tensor_panels.h"

#include "core/model/conversion.h"
#include "ui/activations/sides_inspector.h"
#include "ui/document/recordings.h"
#include "ui/tensor/memory_chart.h"
#include "ui/tensor/weights_table.h"

#include <algorithm>

namespace netlens::ui {

QWidget* TensorPanels::makeInspector() {
    m_inspector = new SidesInspector;
    inspect();
    return m_inspector;
}

QWidget* TensorPanels::makeWeightsTable() {
    m_weights = new WeightsTable;
    m_weights->setModel(model());
    m_weights->selectTensor(m_tensor);
    connect(m_weights, &WeightsTable::tensorChosen, this, &TensorPanels::showTensor);
    connect(m_weights, &WeightsTable::tensorActivated, this, &TensorPanels::goToTensor);
    connect(m_weights, &WeightsTable::elementChosen, this, [this](quint64 position) {
        if (m_inspector != nullptr) m_inspector->showElement(position);
    });
    return m_weights;
}

QWidget* TensorPanels::makeMemoryChart() {
    m_memory = new MemoryChart;
    showGraph();
    connect(m_memory, &MemoryChart::valueChosen, this, [this](ValueId value) { m_document->goTo({.value = value}); });
    return m_memory;
}

void TensorPanels::setDocument(Document* document) {
    if (document != nullptr && document == m_document) return;
    if (m_document != nullptr) {
        m_document->disconnect(this);
        m_document->recordings().disconnect(this);
    }
    m_document = document;
    if (document != nullptr) {
        connect(document, &Document::changed, this, &TensorPanels::followChange);
        connect(document, &Document::selectionChanged, this, &TensorPanels::followSelection);
        connect(&document->recordings(), &Recordings::changed, this, [this] {
            if (m_tensor == kNone) inspect();
        });
    }
    showGraph();
    showModel(kNone);
}

/// Does not send `tensorChosen`, so that a reload leaves a closed inspector closed.
void TensorPanels::followChange(const DocumentChange& change) {
    if (change.newModel || !change.ids.sameGraph()) showGraph();
    if (change.newModel) showModel(change.ids.tensor(m_tensor));
}

/// With no `tensor` to inspect, it takes the selected one.
void TensorPanels::showModel(TensorId tensor) {
    if (m_weights != nullptr) m_weights->setModel(model());
    m_recorded = selectedValue();
    setTensor(tensor != kNone ? tensor : selectedTensor());
}

void TensorPanels::showGraph() {
    if (m_memory == nullptr) return;
    m_memory->setGraph(model(), model() != nullptr ? m_document->hierarchy()->graph : kNone);
    m_memory->highlightValue(valueToHighlight());
}

void TensorPanels::followSelection() {
    if (m_memory != nullptr) m_memory->highlightValue(valueToHighlight());
    if (selectedTensor() != kNone) return showTensor(selectedTensor());
    if (selectedValue() == kNone || sidesOfRecorded(*m_document, selectedValue()).empty()) return;
    m_recorded = selectedValue();
    setTensor(kNone);
    Q_EMIT tensorChosen();
}

std::shared_ptr<const Model> TensorPanels::model() const {
    return m_document != nullptr ? m_document->model() : nullptr;
}

ValueId TensorPanels::selectedValue() const {
    return m_document != nullptr ? m_document->selection().value : kNone;
}

/// The selected value, or the first output of the selected node.
ValueId TensorPanels::valueToHighlight() const {
    if (m_document == nullptr || selectedValue() != kNone || m_document->selectedElement() == kNone)
        return selectedValue();
    const Element& element = m_document->hierarchy()->elements[m_document->selectedElement()];
    return element.node != kNone ? firstOutputOf(model()->nodes[element.node]) : element.value;
}

TensorId TensorPanels::selectedTensor() const {
    return selectedValue() != kNone ? model()->values[model()->resolve(selectedValue())].tensor : kNone;
}

void TensorPanels::setTensor(TensorId tensor) {
    m_tensor = tensor;
    inspect();
    if (m_weights != nullptr) m_weights->selectTensor(tensor);
}

void TensorPanels::inspect() {
    if (m_inspector == nullptr) return;
    if (model() == nullptr || (m_tensor == kNone && m_recorded == kNone)) return m_inspector->setSides({});
    m_inspector->setSides(m_tensor != kNone ? sidesOfWeight(*m_document, m_tensor)
                                            : sidesOfRecorded(*m_document, m_recorded));
}

void TensorPanels::showTensor(TensorId tensor) {
    if (tensor == kNone) return;
    setTensor(tensor);
    Q_EMIT tensorChosen();
}

/// Methods may share a tensor, each through a value of its own; the one in the graph on show is preferred.
void TensorPanels::goToTensor(TensorId tensor) {
    const Hierarchy& hierarchy = *m_document->hierarchy();
    ValueId best = kNone;
    for (ValueId value = 0; value < hierarchy.model->values.size(); ++value) {
        if (hierarchy.model->values[value].tensor != tensor) continue;
        if (hierarchy.elementOfValue(value) != kNone) return m_document->goTo({.value = value});
        best = std::min(best, value);
    }
    if (best != kNone) m_document->select({.value = best});
}

} // namespace netlens::ui
