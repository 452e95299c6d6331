#pragma once

#include "core/analysis/tensor/content.h"
#include "core/analysis/tensor/views.h"
#include "ui/base/background_task.h"

#include <QWidget>

class QBoxLayout;
class QComboBox;
class QLabel;
class QPushButton;
class QTabWidget;

namespace netlens::ui {

class HeatMapChart;
class HistogramChart;
class SlicePicker;
class StatisticsPanel;
class ValueTable;

/// The panel for one tensor: statistics, values, heat map and histogram. It reads only while it is visible, only for
/// the tab in front, and never on the GUI thread. It lays itself out for a tall dock or a wide one.
class TensorInspector : public QWidget {
    Q_OBJECT

public:
    explicit TensorInspector(QWidget* parent = nullptr);

    /// A null model or `kNone` empties the panel.
    void setTensor(std::shared_ptr<const Model> model, TensorId tensor);
    /// Goes to the element at a row-major position of the tensor, as soon as that can be shown.
    void showElement(quint64 position);
    /// Whether anything is still being computed or saved.
    [[nodiscard]] bool busy() const { return m_reading.running() || m_saving.running(); }

    [[nodiscard]] QSize sizeHint() const override { return {360, 520}; }

private:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

    [[nodiscard]] QWidget* makeSummary();
    [[nodiscard]] QWidget* makeHistogramTab();
    void connectParts();

    void restart();
    /// Starts whichever job comes next for what is in view.
    void advance();
    template <typename Work, typename Done>
    void read(Work work, Done done);
    void showContent(TensorContent content);
    void showPickedElement();
    void revealElement();
    void stop(const QString& message);
    void setNote(const QString& note);
    void updateButtons();
    /// Saves the numbers that are shown now, in the background; the save goes on if another tensor is chosen.
    void askToSave();

    std::shared_ptr<const Model> m_model;
    TensorId m_tensor = kNone;
    std::optional<std::uint64_t> m_awaitedElement;
    // What is known so far.
    std::optional<TensorContent> m_content;
    std::optional<Statistics> m_statistics;
    std::optional<Slice> m_shownSlice;
    bool m_hasHistogram = false;
    bool m_hasHeatMap = false;
    bool m_stopped = false;

    BackgroundTask m_reading;
    BackgroundTask m_saving;

    QBoxLayout* m_layout;
    QLabel* m_name;
    QLabel* m_type;
    QComboBox* m_readings;
    QPushButton* m_copy;
    QPushButton* m_save;
    StatisticsPanel* m_figures;
    QLabel* m_note;
    QPushButton* m_retry;
    SlicePicker* m_picker;
    QTabWidget* m_tabs;
    ValueTable* m_values;
    HeatMapChart* m_heatMap;
    HistogramChart* m_histogram;
};

} // namespace netlens::ui
