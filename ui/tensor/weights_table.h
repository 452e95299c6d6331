#pragma once

#include "core/model/model.h"
#include "ui/base/background_task.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace netlens::ui {

class DataTable;
class WeightsModel;

/// The panel that lists every tensor of a model, and checks them all for NaN, Inf and all-zero tensors.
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
    [[nodiscard]] bool busy() const { return m_checking.running() || m_saving.running(); }

    [[nodiscard]] QSize sizeHint() const override { return {360, 400}; }

Q_SIGNALS:
    /// The user has moved to a row.
    void tensorChosen(netlens::TensorId tensor);
    /// By a double click or Enter.
    void tensorActivated(netlens::TensorId tensor);

private:
    void arrangeParts();
    void connectParts();
    void refresh();
    void fitColumns();
    [[nodiscard]] std::vector<int> allRows() const;

    std::shared_ptr<const Model> m_model;
    TensorId m_selected = kNone;
    BackgroundTask m_checking;
    BackgroundTask m_saving;

    WeightsModel* m_rows;
    QLineEdit* m_filter;
    QPushButton* m_check;
    DataTable* m_table;
    QLabel* m_summary;
    QCheckBox* m_problemsOnly;
    QPushButton* m_copy;
    QPushButton* m_save;
};

} // namespace netlens::ui
