#pragma once

#include "core/model/model.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace netlens::ui {

class ArenaChart;

/// The panel for a graph's memory plan: offset against instruction, one arena at a time, with the peak marked.
class MemoryChart : public QWidget {
    Q_OBJECT

public:
    explicit MemoryChart(QWidget* parent = nullptr);

    /// A null model, or a graph with no plan, leaves a note that says so.
    void setGraph(std::shared_ptr<const Model> model, GraphId graph);
    /// Marks the value, turning to its arena; `kNone`, or a value with no place, marks nothing. Sends no signal.
    void highlightValue(ValueId value);

    [[nodiscard]] QSize sizeHint() const override { return {360, 280}; }

Q_SIGNALS:
    void valueChosen(netlens::ValueId value);

private:
    void showArena(int arena);

    std::shared_ptr<const Model> m_model;
    GraphId m_graph = kNone;
    QComboBox* m_arenas;
    ArenaChart* m_chart;
    QLabel* m_note;
};

} // namespace netlens::ui
