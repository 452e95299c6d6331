#pragma once

#include "ui/canvas/graph_view.h"

#include <QPointer>

namespace netlens::ui {

class MemoryChart;
class TensorInspector;
class WeightsTable;

/// Keeps the panels that know only a model in step with a view and with each other.
class TensorPanels : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// May be null. Call it before giving the view to a panel that calls `showTensor`.
    void setView(GraphView* view);
    /// A tensor of the view's model.
    void showTensor(TensorId tensor);

    // Each is called at most once, and the caller owns the panel.
    [[nodiscard]] QWidget* makeInspector();
    [[nodiscard]] QWidget* makeWeightsTable();
    [[nodiscard]] QWidget* makeMemoryChart();

Q_SIGNALS:
    /// The user has chosen something for the inspector to show.
    void tensorChosen();

private:
    void followModel();
    void followHierarchy();
    void followSelection();
    [[nodiscard]] bool behind() const;
    [[nodiscard]] ValueId selectedValue() const;
    [[nodiscard]] TensorId selectedTensor() const;
    void setTensor(TensorId tensor);
    void goToTensor(TensorId tensor);

    QPointer<GraphView> m_view;
    std::shared_ptr<const Model> m_model;
    std::weak_ptr<const Hierarchy> m_hierarchy;
    GraphId m_graph = kNone;
    TensorId m_tensor = kNone;
    TensorInspector* m_inspector = nullptr;
    WeightsTable* m_weights = nullptr;
    MemoryChart* m_memory = nullptr;
};

} // namespace netlens::ui
