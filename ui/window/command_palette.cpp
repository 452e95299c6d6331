#include "ui/window/command_palette.h"

#include "ui/common/compact_tree.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QStandardItemModel>
#include <QTimer>
#include <QVBoxLayout>

#include <algorithm>

namespace netlens::ui {

CommandPalette::CommandPalette(const QMenuBar& menus, QWidget* parent)
    : QDialog(parent), m_edit(new QLineEdit),
      m_list(new CompactTree(new QStandardItemModel(0, CompactTree::ColumnCount, this))) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Commands"));
    for (const QAction* menu : menus.actions()) m_commands += itemsOf(*menu);
    m_commands.removeIf([](const MenuItem& item) { return !item.action->isEnabled(); });
    m_edit->setPlaceholderText(tr("Type the name of a command"));
    m_edit->setAccessibleName(m_edit->placeholderText());
    m_edit->installEventFilter(this);
    m_list->setAccessibleName(windowTitle());
    m_list->setRootIsDecorated(false);
    m_list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_list->setFocusPolicy(Qt::NoFocus);
    connect(m_edit, &QLineEdit::textChanged, this, &CommandPalette::listMatches);
    connect(m_edit, &QLineEdit::returnPressed, this, [this] { run(m_list->currentIndex()); });
    connect(m_list, &QTreeView::clicked, this, &CommandPalette::run);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_edit);
    layout->addWidget(m_list);
    resize(600, 400);
    listMatches();
}

/// A name that starts with what is typed comes first, and one that needs its menu's name to match comes last.
void CommandPalette::listMatches() {
    const QString typed = m_edit->text().simplified();
    const QStringList words = typed.split(u' ');
    const auto hasAll = [&](const QString& text) {
        return std::ranges::all_of(words,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    m_matches = m_commands;
    m_matches.removeIf([&](const MenuItem& item) { return !hasAll(item.path + u' ' + commandName(*item.action)); });
    std::ranges::stable_sort(m_matches, {}, [&](const MenuItem& item) {
        const QString name = commandName(*item.action);
        return name.startsWith(typed, Qt::CaseInsensitive) ? 0 : hasAll(name) ? 1 : 2;
    });
    auto& rows = static_cast<QStandardItemModel&>(*m_list->model());
    rows.setRowCount(0);
    for (const auto& [action, path] : m_matches) {
        rows.appendRow({new QStandardItem(commandName(*action)), new QStandardItem(path),
                        new QStandardItem(action->shortcut().toString(QKeySequence::NativeText))});
    }
    m_list->setCurrentIndex(rows.index(0, 0));
}

void CommandPalette::run(const QModelIndex& row) {
    if (!row.isValid()) return;
    // The command runs later, when this dialog has closed and the window has the focus again.
    QTimer::singleShot(0, m_matches[row.row()].action, &QAction::trigger);
    accept();
}

bool CommandPalette::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown)
        return QApplication::sendEvent(m_list, event);
    return QDialog::eventFilter(watched, event);
}

} // namespace netlens::ui
