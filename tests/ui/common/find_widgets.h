#pragma once

#include <QLabel>
#include <QVariant>

#include <stdexcept>
#include <string>

namespace netlens::ui {

/// The text of each visible label in the widget, with "|" after it.
inline std::string visibleText(const QWidget& widget) {
    std::string text;
    for (const QLabel* label : widget.findChildren<QLabel*>()) {
        if (label->isVisible()) text += label->text().toStdString() + "|";
    }
    return text;
}

/// The widget inside `parent` that has this accessible name or this text. Throws if there is none.
template <typename Widget>
Widget* namedChild(const QWidget& parent, const char* name) {
    for (Widget* child : parent.findChildren<Widget*>()) {
        if (child->accessibleName().toStdString() == name || child->property("text").toString().toStdString() == name)
            return child;
    }
    throw std::runtime_error(name);
}

} // namespace netlens::ui
