#include "ui/panels/properties/help_rows.h"

#include "ui/common/plain_text.h"

#include <QDesktopServices>
#include <QObject>
#include <QUrl>

namespace netlens::ui {

Property withDefaults(Property attributes, const OperatorHelp& help) {
    attributes.child = [given = attributes.childCount, child = attributes.child,
                        defaults = help.defaults](std::size_t index) {
        if (index < given) return child(index);
        const QString value = toQString(defaults[index - given].text);
        return Property{.name = toQString(defaults[index - given].name),
                        .value = QObject::tr("%1 (default)").arg(value),
                        .greyed = true};
    };
    attributes.childCount += help.defaults.size();
    return attributes;
}

Property helpSection(const OperatorHelp& help) {
    Properties rows;
    if (!help.page.empty()) {
        const QUrl page(QString::fromStdString(help.page));
        rows.push_back({.value = QObject::tr("Documentation at %1").arg(page.host()),
                        .follow = [page] { QDesktopServices::openUrl(page); },
                        .wholeValue = [page] { return page.toString(); }});
    }
    for (const auto* entries : {&help.inputs, &help.attributes, &help.outputs}) {
        for (const auto& [name, text] : *entries) rows.push_back({toQString(name), toQString(text)});
    }
    return heading(QObject::tr("Operator help"), std::move(rows));
}

} // namespace netlens::ui
