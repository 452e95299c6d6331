#pragma once

#include <QTableView>

namespace netlens::ui {

/// A read-only table with compact rows of one height, which stays quick with a million of them. Tab leaves it.
/// While it has the focus, the Copy key sends `copyRequested` instead of triggering the window's shortcut.
class DataTable : public QTableView {
    Q_OBJECT

public:
    explicit DataTable(QWidget* parent = nullptr);

Q_SIGNALS:
    void copyRequested();
    /// Sent once for a click or for Enter, whether the desktop activates items by a single or a double click.
    void rowChosen(const QModelIndex& index);

protected:
    bool event(QEvent* event) override;
};

} // namespace netlens::ui
