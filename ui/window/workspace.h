#pragma once

#include "ui/canvas/graph_view.h"

#include <QMainWindow>
#include <QPointer>

namespace netlens::ui {

class LazyDock;
class MemoryChart;
class TensorInspector;
class WeightsTable;

/// The docks around the tabs. Their panels follow one view at a time.
class Workspace : public QMainWindow {
    Q_OBJECT

public:
    Workspace();
    ~Workspace() override;

    /// May be null.
    void setView(GraphView* view);
    /// While locked, the usual docks have no title bars.
    void setLocked(bool locked);
    void resetLayout();
    void fillPanelsMenu(QMenu* menu);

private:
    /// For a panel with `setView`. `prepare` sees it before it gets its first view.
    template <typename Panel>
    [[nodiscard]] std::function<QWidget*()> follower(std::function<void(Panel*)> prepare = {});
    [[nodiscard]] QWidget* makeTensorPanel();
    [[nodiscard]] QWidget* makeWeightsPanel();
    [[nodiscard]] QWidget* makeMemoryPanel();

    [[nodiscard]] bool hasDiagram() const { return m_view != nullptr && m_view->diagram() != nullptr; }
    void followModel();
    void followSelection();
    void showTensor(TensorId tensor);

    QPointer<GraphView> m_view;
    std::vector<std::function<void()>> m_followers;
    std::shared_ptr<const Model> m_model;
    GraphId m_graph = kNone;
    TensorId m_tensor = kNone;

    LazyDock* m_minimap;
    LazyDock* m_tensorDock;
    LazyDock* m_weightsDock;
    LazyDock* m_memoryDock;
    // Null until their docks are first seen.
    TensorInspector* m_inspector = nullptr;
    WeightsTable* m_weights = nullptr;
    MemoryChart* m_memory = nullptr;
};

} // namespace netlens::ui
