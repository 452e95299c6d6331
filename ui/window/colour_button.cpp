#include "ui/window/colour_button.h"

#include "ui/common/plain_text.h"

#include <QActionGroup>
#include <QComboBox>
#include <QMenu>
#include <QStyleOptionToolButton>
#include <QStylePainter>

namespace netlens::ui {

ColourButton::ColourButton(std::function<QComboBox&()> choices) {
    setObjectName("colourButton");
    showChoice({});
    setAutoRaise(true);
    setFocusPolicy(Qt::NoFocus);
    setPopupMode(InstantPopup);
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, [this, choices = std::move(choices)] { fillMenu(choices()); });
}

void ColourButton::follow(const QComboBox& choices) {
    connect(&choices, &QComboBox::currentIndexChanged, this,
            [this, &choices](int index) { showChoice(index > 0 ? choices.currentText() : QString()); });
}

void ColourButton::showChoice(const QString& choice) {
    setText((choice.isEmpty() ? tr("Colour by") : tr("Colour by: %1").arg(withoutMnemonics(choice))) +
            QStringLiteral(" ▾"));
}

/// Leaves out the style's menu arrow, which would overlap the text.
void ColourButton::paintEvent(QPaintEvent* /*event*/) {
    QStyleOptionToolButton option;
    initStyleOption(&option);
    option.features.setFlag(QStyleOptionToolButton::HasMenu, false);
    QStylePainter(this).drawComplexControl(QStyle::CC_ToolButton, option);
}

void ColourButton::fillMenu(QComboBox& choices) {
    menu()->clear();
    delete menu()->findChild<QActionGroup*>();
    auto* group = new QActionGroup(menu());
    for (int index = 0; index < choices.count(); ++index) {
        QAction* item = menu()->addAction(withoutMnemonics(choices.itemText(index)), this, [this, &choices, index] {
            choices.setCurrentIndex(index);
            Q_EMIT chosen();
        });
        group->addAction(item)->setCheckable(true);
        item->setChecked(index == choices.currentIndex());
    }
}

} // namespace netlens::ui
