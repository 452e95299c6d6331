#pragma once

#include "ui/document/document.h"

#include <QPointer>

class QWidget;

namespace netlens::ui {

class MemoryChart;
class SidesInspector;
class WeightsTable;

/// Keeps the inspector, the weights table and the memory plan, which know nothing of documents, in step with a document
/// and with each other.
class TensorPanels : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// May be null. Call it before giving the document to a panel that calls `showTensor`.
    void setDocument(Document* document);
    /// A tensor of the document's model.
    void showTensor(TensorId tensor);

    // Each is called at most once, and the caller owns the panel.
    [[nodiscard]] QWidget* makeInspector();
    [[nodiscard]] QWidget* makeWeightsTable();
    [[nodiscard]] QWidget* makeMemoryChart();

Q_SIGNALS:
    /// The user has chosen something for the inspector to show.
    void tensorChosen();

private:
    void followChange(const DocumentChange& change);
    void showModel(TensorId tensor);
    void showGraph();
    void followSelection();
    [[nodiscard]] std::shared_ptr<const Model> model() const;
    [[nodiscard]] ValueId selectedValue() const;
    [[nodiscard]] ValueId valueToHighlight() const;
    [[nodiscard]] TensorId selectedTensor() const;
    void setTensor(TensorId tensor);
    void inspect();
    void goToTensor(TensorId tensor);

    QPointer<Document> m_document;
    TensorId m_tensor = kNone;
    ValueId m_recorded = kNone; ///< the value whose recording is inspected while `m_tensor` is `kNone`
    SidesInspector* m_inspector = nullptr;
    WeightsTable* m_weights = nullptr;
    MemoryChart* m_memory = nullptr;
};

} // namespace netlens::ui
