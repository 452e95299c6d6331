#pragma once

#include "core/model/tensor.h"
#include "ui/base/background_task.h"
#include "ui/common/data_table.h"

namespace netlens::ui {

/// A matrix of any size, of which only the cells in view are read, off the GUI thread. Qt keeps a record for each row
/// and column, so the table holds one page of a larger matrix: the one that `setCell` last went to.
class ValueTable : public DataTable {
    Q_OBJECT

public:
    static constexpr qint64 kPageSize = 1'000'000;

    explicit ValueTable(QWidget* parent = nullptr);

    /// `matrix` comes from `matrixOf`; with nothing, the table is empty.
    void setMatrix(std::optional<Tensor> matrix);
    /// Makes a cell current and scrolls to it, without a signal.
    void setCell(qint64 row, qint64 column);
    [[nodiscard]] bool isPaged() const;
    /// Puts the selected cells on the clipboard, once they are read.
    void copySelection();

Q_SIGNALS:
    void cellChanged(qint64 row, qint64 column);
    void failed(const QString& message);

private:
    class Page;

    void paintEvent(QPaintEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void fetchVisible();

    Page* m_page;
    QRect m_requested;    ///< in the page's columns and rows
    bool m_quiet = false; ///< `cellChanged` is not sent
    BackgroundTask m_fetch;
    BackgroundTask m_copy;
};

} // namespace netlens::ui
