#pragma once

#include <QTableView>

namespace netlens::ui {

/// A read-only table with compact rows of one height, which stays quick with a million of them. Tab leaves it, and
/// while it has the focus the Copy key is its own, whatever the window binds to it.
class DataTable : public QTableView {
    Q_OBJECT

public:
    explicit DataTable(QWidget* parent = nullptr);

Q_SIGNALS:
    void copyRequested();
    /// By a click or Enter. Unlike `activated`, it is sent once for each, whatever the desktop's habits.
    void rowChosen(const QModelIndex& index);

protected:
    bool event(QEvent* event) override;
};

} // namespace netlens::ui
