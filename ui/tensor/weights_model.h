#pragma once

#include "core/analysis/tensor/diagnosis.h"

#include <QAbstractTableModel>

namespace netlens::ui {

/// A model's tensors as rows, filtered and sorted. It does both itself: a proxy would compare through `QVariant`s,
/// which takes seconds for 100,000 rows.
class WeightsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// `Finding` and those from `Minimum` on are empty until there are findings. `Bits` is for encoded weights.
    enum Column {
        Name,
        Finding,
        ElementType,
        Dimensions,
        Elements,
        Size,
        Bits,
        Minimum,
        Maximum,
        Mean,
        Deviation,
        Zeros,
        Nan,
        Inf,
        FirstHealth, ///< the first of `healthMeasures`
        ColumnCount = FirstHealth + static_cast<int>(WeightMeasure::BitsPerWeight)
    };

    using QAbstractTableModel::QAbstractTableModel;

    void setModel(std::shared_ptr<const Model> model);
    void setFindings(std::vector<TensorFindings> findings);
    /// Keeps the tensors whose name, type and shape hold each word of `text`, in any case.
    void setFilter(const QString& text, bool problemsOnly);

    [[nodiscard]] TensorId tensorAt(int row) const { return m_rows[row]; }
    /// -1 if the tensor is not shown.
    [[nodiscard]] int rowOf(TensorId tensor) const;
    [[nodiscard]] int tensorCount() const { return static_cast<int>(m_sorted.size()); }
    [[nodiscard]] bool checked() const { return !m_findings->empty(); }
    [[nodiscard]] const std::shared_ptr<const std::vector<TensorFindings>>& findings() const { return m_findings; }
    /// The row-major position of the tensor element that a cell's figure comes from, or else of the one that shows the
    /// row's problem.
    [[nodiscard]] std::optional<std::uint64_t> positionAt(int row, int column) const;
    /// How many tensors have a `Problem`.
    [[nodiscard]] int problemCount() const;
    /// The heading line and these rows as CSV, with exact numbers.
    [[nodiscard]] std::string tabulate(const std::vector<int>& rows, char separator) const;
    [[nodiscard]] bool isEmptyColumn(int column) const {
        return column == Bits ? !m_hasEncodedWeights : !checked() && (column == Finding || column >= Minimum);
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    /// Column -1 is the file's order.
    void sort(int column, Qt::SortOrder order) override;

private:
    [[nodiscard]] Problem problemOf(TensorId id) const { return checked() ? m_diagnoses[id].problem : Problem::None; }
    [[nodiscard]] static std::optional<WeightMeasure> measureOfColumn(int column);
    [[nodiscard]] std::optional<Measurement> measurementAt(TensorId id, int column) const;
    /// In English, for saved tables. `headerData` translates it.
    [[nodiscard]] static const char* columnTitle(int column);
    [[nodiscard]] std::string shownTextOf(TensorId id, int column) const;
    [[nodiscard]] std::optional<Number> numberOf(TensorId id, int column) const;
    [[nodiscard]] std::string textOf(TensorId id, int column) const;
    void sortTensors();
    void filterRows();

    std::shared_ptr<const Model> m_model;
    std::shared_ptr<const std::vector<TensorFindings>> m_findings = std::make_shared<std::vector<TensorFindings>>();
    std::vector<Diagnosis> m_diagnoses; ///< by tensor
    bool m_hasEncodedWeights = false;
    std::vector<TensorId> m_sorted;
    std::vector<TensorId> m_rows;
    std::vector<QString> m_searchText; ///< by tensor, in lower case; made at the first search
    QStringList m_words;
    bool m_problemsOnly = false;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace netlens::ui
