#include "ui/window/colour_button.h"

#include "ui/common/plain_text.h"

#include <QActionGroup>
#include <QComboBox>
#include <QMenu>

namespace netlens::ui {

ColourButton::ColourButton(std::function<QComboBox&()> choices) {
    setObjectName("colourButton");
    setText(tr("Colour by"));
    setAutoRaise(true);
    setFocusPolicy(Qt::NoFocus);
    setPopupMode(InstantPopup);
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, [this, choices = std::move(choices)] { fillMenu(choices()); });
}

void ColourButton::follow(const QComboBox& choices) {
    connect(&choices, &QComboBox::currentIndexChanged, this, [this, &choices](int index) {
        setText(index > 0 ? tr("Colour by: %1").arg(withoutMnemonics(choices.currentText())) : tr("Colour by"));
    });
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
