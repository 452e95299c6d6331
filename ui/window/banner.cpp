#include "ui/window/banner.h"

#include "ui/common/plain_text.h"
#include "ui/window/icons.h"

#include <QAccessible>
#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace netlens::ui {

Banner::Banner(Tone tone, const QString& button) : m_tone(tone), m_button(button) {
    hide();
}

void Banner::build() {
    m_label = plainLabel();
    m_label->setMinimumWidth(1);
    auto* button = new QToolButton;
    button->setText(m_button.isEmpty() ? tr("Close") : m_button);
    if (m_button.isEmpty()) button->setIcon(tintedIcon("close"));
    button->setAutoRaise(m_button.isEmpty());
    connect(button, &QToolButton::clicked, this, [this] {
        setText({});
        Q_EMIT dismissed();
    });
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 5, 6, 5);
    layout->addWidget(m_label, 1);
    layout->addWidget(button, 0, Qt::AlignTop);
}

QString Banner::text() const {
    return m_label == nullptr ? QString() : m_label->text();
}

void Banner::setText(const QString& text) {
    if (text == this->text()) return;
    if (m_label == nullptr) build();
    m_label->setText(text);
    setAccessibleName(text);
    setVisible(!text.isEmpty());
    QAccessibleEvent alert(this, QAccessible::Alert);
    if (!text.isEmpty()) QAccessible::updateAccessibility(&alert);
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
    paintTint(*this, m_tone);
}

void Banner::paintTint(QWidget& widget, Tone tone) {
    QColor tint = tone == Tone::Problem ? QColor(0xE0, 0x53, 0x4D) : widget.palette().link().color();
    QPainter painter(&widget);
    painter.fillRect(0, 0, 3, widget.height(), tint);
    tint.setAlpha(30);
    painter.fillRect(widget.rect(), tint);
}

} // namespace netlens::ui
