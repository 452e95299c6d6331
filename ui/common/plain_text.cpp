#include "ui/common/plain_text.h"

#include <QLabel>
#include <QMessageBox>

namespace netlens::ui {

QLabel* plainLabel(const QString& text, QWidget* parent) {
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setWordWrap(true);
    label->setText(text);
    return label;
}

QString plainToolTip(const QString& text) {
    constexpr qsizetype kLongest = 2000;
    if (text.isEmpty()) return {};
    const QString shown = text.size() > kLongest ? text.left(kLongest) + u'…' : text;
    // Escaping alone is not enough: without a tag, Qt takes the result for plain text and shows the entities.
    return QStringLiteral("<p style=\"white-space: pre-wrap\">%1</p>").arg(shown.toHtmlEscaped());
}

QString withoutMnemonics(QString text) {
    return text.replace(u'&', QStringLiteral("&&"));
}

void showFailure(QWidget* parent, const QString& title, const QString& message) {
    auto* box = new QMessageBox(QMessageBox::Warning, title, {}, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setText(message);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace netlens::ui
