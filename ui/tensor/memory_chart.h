#pragma once

#include "core/model/model.h"
#include "ui/base/background_task.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace netlens::ui {

class ArenaChart;
struct ArenaPicture;
class CompactTree;
class GroupedRows;

/// The panel for a graph's memory plan, or for an estimate if it has none: offset against instruction, one arena at a
/// time, beside a list of what is alive at the peak.
class MemoryChart : public QWidget {
    Q_OBJECT

public:
    explicit MemoryChart(QWidget* parent = nullptr);

    /// Works out the graph's memory use in the background. A null model, or a graph with too few values of known size,
    /// leaves a note.
    void setGraph(std::shared_ptr<const Model> model, GraphId graph);
    [[nodiscard]] bool busy() const { return m_measuring.running(); }
    /// Marks the value, turning to its arena; `kNone`, or a value with no place, marks nothing. Sends no signal.
    void highlightValue(ValueId value);

    [[nodiscard]] QSize sizeHint() const override { return {360, 280}; }

Q_SIGNALS:
    void valueChosen(netlens::ValueId value);

protected:
    void changeEvent(QEvent* event) override;

private:
    using Pictures = std::vector<std::shared_ptr<const ArenaPicture>>;

    [[nodiscard]] QWidget* makePeakSide();
    void showPictures(Pictures pictures, const QString& note);
    void showArena();
    void listPeak();
    void chooseRow(const QModelIndex& index);
    /// Null if there is none.
    [[nodiscard]] std::shared_ptr<const ArenaPicture> shownArena() const;

    Pictures m_pictures; ///< of the arenas that hold something
    ValueId m_highlighted = kNone;
    BackgroundTask m_measuring;
    QComboBox* m_arenas;
    ArenaChart* m_chart;
    QLabel* m_title;
    GroupedRows* m_rows;
    CompactTree* m_list;
    QWidget* m_content;
    QLabel* m_note;
};

} // namespace netlens::ui
