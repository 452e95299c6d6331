#include "ui/panels/properties/text_window.h"

#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTimer>
#include <QVBoxLayout>

namespace netlens::ui {
namespace {

/// Adds the text a piece at a time, so that megabytes do not stop the program. Qt lays out a paragraph as a whole, so
/// a line longer than a piece is broken.
void fillGradually(QPlainTextEdit* editor, const QString& text, qsizetype start) {
    constexpr qsizetype kPiece = 16'000;
    QStringView piece = QStringView(text).mid(start, kPiece);
    const bool last = start + piece.size() == text.size();
    const qsizetype lineEnd = last ? -1 : piece.lastIndexOf(u'\n');
    if (lineEnd >= 0) piece.truncate(lineEnd);
    if (!last && lineEnd < 0 && piece.back().isHighSurrogate()) piece.chop(1);
    QTextCursor end(editor->document());
    end.movePosition(QTextCursor::End);
    if (start > 0) end.insertBlock();
    end.insertText(piece.toString());
    if (start == 0) editor->moveCursor(QTextCursor::Start);
    const qsizetype next = start + piece.size() + (lineEnd >= 0 ? 1 : 0);
    if (!last) QTimer::singleShot(0, editor, [editor, text, next] { fillGradually(editor, text, next); });
}

} // namespace

void showTextWindow(QWidget* parent, const QString& title, const QString& text) {
    auto* window = new QDialog(parent);
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->setWindowTitle(title);
    window->resize(860, 620);

    auto* editor = new QPlainTextEdit;
    editor->setAccessibleName(title);
    editor->setUndoRedoEnabled(false);
    editor->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    editor->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    fillGradually(editor, text, 0);

    auto* wanted = new QLineEdit;
    wanted->setPlaceholderText(QCoreApplication::translate("Panels", "Search"));
    wanted->setAccessibleName(wanted->placeholderText());
    QObject::connect(wanted, &QLineEdit::returnPressed, editor, [editor, wanted] {
        if (editor->find(wanted->text())) return;
        const QTextCursor first = editor->document()->find(wanted->text());
        if (!first.isNull()) editor->setTextCursor(first);
    });
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->button(QDialogButtonBox::Close)->setAutoDefault(false);
    QObject::connect(buttons, &QDialogButtonBox::rejected, window, &QDialog::reject);

    auto* foot = new QHBoxLayout;
    foot->addWidget(wanted);
    foot->addWidget(buttons);
    auto* layout = new QVBoxLayout(window);
    layout->addWidget(editor);
    layout->addLayout(foot);
    window->show();
}

} // namespace netlens::ui
