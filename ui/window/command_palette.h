#pragma once

#include "ui/window/actions.h"

#include <QDialog>

class QLineEdit;
class QMenuBar;

namespace netlens::ui {

class CompactTree;

/// Finds a command of the menus by any words of its name, and runs it.
class CommandPalette : public QDialog {
    Q_OBJECT

public:
    /// Lists what is enabled now, and deletes itself when it closes.
    CommandPalette(const QMenuBar& menus, QWidget* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void listMatches();
    void run(const QModelIndex& row);

    QList<MenuItem> m_commands;
    QList<MenuItem> m_matches;
    QLineEdit* m_edit;
    CompactTree* m_list;
};

} // namespace netlens::ui
