#pragma once

#include "core/model/model.h"
#include "ui/base/background_task.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace netlens::ui {

class DataTable;
class LayerMap;
class WeightsModel;

/// The panel that lists every tensor of a model, checks their health, and maps it by layer.
class WeightsTable : public QWidget {
    Q_OBJECT

public:
    explicit WeightsTable(QWidget* parent = nullptr);

    /// Reads no weights. Null empties the table.
    void setModel(std::shared_ptr<const Model> model);
    /// Selects the tensor's row if the filter shows it, and none otherwise. Sends no signal.
    void selectTensor(TensorId tensor);

    /// Reads every tensor in the background, then fills the further columns.
    void checkAll();
    /// Copies the selected rows, or all if none is selected.
    void copyRows();
    /// Saves the rows that the filter shows, in their order, in the background.
    void saveCsv(const QString& path);
    [[nodiscard]] bool busy() const { return m_checking.running() || m_mapping.running() || m_saving.running(); }

    [[nodiscard]] QSize sizeHint() const override { return {360, 400}; }

Q_SIGNALS:
    /// The user has moved to a row.
    void tensorChosen(netlens::TensorId tensor);
    /// Follows `tensorChosen` if the row, or its cell, is about one element. `position` is row-major.
    void elementChosen(quint64 position);
    /// Sent for a double click or Enter.
    void tensorActivated(netlens::TensorId tensor);

private:
    void arrangeParts();
    void connectParts();
    void refresh();
    void fitColumns();
    void listViews();
    void showView();
    void chooseElement(std::optional<std::uint64_t> position);
    [[nodiscard]] std::vector<int> allRows() const;

    std::shared_ptr<const Model> m_model;
    TensorId m_selected = kNone;
    BackgroundTask m_checking;
    BackgroundTask m_mapping;
    BackgroundTask m_saving;

    WeightsModel* m_rows;
    QLineEdit* m_filter;
    QPushButton* m_check;
    QComboBox* m_views; ///< the table, or the map of a `WeightMeasure`
    DataTable* m_table;
    LayerMap* m_map;
    QLabel* m_summary;
    QCheckBox* m_problemsOnly;
    QPushButton* m_copy;
    QPushButton* m_save;
};

} // namespace netlens::ui
