#include "ui/window/help.h"

#include "ui/window/actions.h"
#include "ui/window/icons.h"
#include "ui/window/manual_view.h"

#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QMenuBar>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QScreen>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace netlens::ui {
namespace {

QDialog* dialogAround(QWidget* parent, const QString& title, QWidget* content, QSize size) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    content->setAccessibleName(title);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(content);
    layout->addWidget(buttons);
    dialog->resize(size.boundedTo(parent->screen()->availableSize() * 0.9));
    return dialog;
}

class ShortcutList : public QTreeWidget {
    Q_DECLARE_TR_FUNCTIONS(ShortcutList)

public:
    explicit ShortcutList(const QMenuBar& menus) {
        setHeaderLabels({tr("Command"), tr("Keys")});
        setRootIsDecorated(false);
        addCanvasKeys(addHeading(tr("In the graph")));
        for (const QAction* menu : menus.actions()) addMenu(addHeading(commandName(*menu)), *menu);
        expandAll();
        header()->setStretchLastSection(false);
        header()->setSectionResizeMode(0, QHeaderView::Stretch);
        header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    }

private:
    QTreeWidgetItem* addHeading(const QString& text) {
        auto* heading = new QTreeWidgetItem(this, {text});
        QFont bold = font();
        bold.setBold(true);
        heading->setFont(0, bold);
        return heading;
    }

    static void addMenu(QTreeWidgetItem* heading, const QAction& menu) {
        for (const auto& [action, path] : itemsOf(menu)) {
            if (action->shortcut().isEmpty()) continue;
            const QString keys = QKeySequence::listToString(action->shortcuts(), QKeySequence::NativeText);
            heading->addChild(new QTreeWidgetItem({commandName(*action), keys}));
        }
    }

    static void addCanvasKeys(QTreeWidgetItem* heading) {
        const auto add = [&](const QString& command, const QList<QKeySequence>& keys) {
            heading->addChild(
                new QTreeWidgetItem({command, QKeySequence::listToString(keys, QKeySequence::NativeText)}));
        };
        add(tr("Go to a producer or a consumer"), {Qt::Key_Up, Qt::Key_Down});
        add(tr("Go to the box beside"), {Qt::Key_Left, Qt::Key_Right});
        add(tr("Go to the group around"), {Qt::Key_Backspace});
        add(tr("Fold or unfold"), {Qt::Key_Return, Qt::Key_Space});
        add(tr("Select nothing"), {Qt::Key_Escape});
        add(tr("Scroll"), {Qt::Key_PageUp, Qt::Key_PageDown});
        add(tr("Zoom in or out"), {Qt::SHIFT | Qt::Key_Up, Qt::SHIFT | Qt::Key_Down});
        add(tr("Actual Size"), {Qt::SHIFT | Qt::Key_Backspace});
    }
};

} // namespace

void showText(QWidget* parent, const QString& title, const QString& text) {
    auto* page = new QPlainTextEdit(text);
    page->setReadOnly(true);
    dialogAround(parent, title, page, {640, 360})->open();
}

void showShortcuts(QWidget* parent, const QMenuBar& menus) {
    dialogAround(parent, QCoreApplication::translate("Help", "Keyboard Shortcuts"), new ShortcutList(menus), {560, 680})
        ->open();
}

void showManual(QWidget* parent, const QString& page) {
    dialogAround(parent, QCoreApplication::translate("Help", "Manual"), new ManualView(page), {980, 760})->show();
}

void showAbout(QWidget* parent) {
    auto* box = new QMessageBox(parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle(QCoreApplication::translate("Help", "About netlens"));
    box->setIconPixmap(applicationIcon().pixmap(64));
    box->setText(QStringLiteral("<h3>netlens %1</h3>").arg(QCoreApplication::applicationVersion()));
    box->setInformativeText(QCoreApplication::translate(
        "Help", "A viewer for neural-network model files. It runs nothing from a file and never uses the network.\n\n"
                "MIT licence. Built with Qt and Graphviz."));
    box->open();
}

} // namespace netlens::ui
