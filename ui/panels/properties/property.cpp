#include "ui/panels/properties/property.h"

#include <memory>

namespace netlens::ui {

Property heading(QString title, std::size_t count, std::function<Property(std::size_t)> row, bool open) {
    return {.name = std::move(title),
            .style = Property::Style::Heading,
            .childCount = count,
            .child = std::move(row),
            .open = open};
}

Property heading(QString title, Properties rows, bool open) {
    const auto shared = std::make_shared<Properties>(std::move(rows));
    return heading(
        std::move(title), shared->size(), [shared](std::size_t index) { return (*shared)[index]; }, open);
}

QString outlineText(const Property& property, int depth) {
    const QString indent(2 * depth, u' ');
    QString value = property.wholeValue ? property.wholeValue() : property.value;
    value.replace(u'\n', u'\n' + indent + QStringLiteral("  "));
    QString name = property.name;
    if (property.style == Property::Style::LinkRow) name.swap(value);
    QString text = indent + name;
    if (!name.isEmpty() && !value.isEmpty()) text += QStringLiteral(": ");
    text += value;
    if (!property.detail.isEmpty()) text += QStringLiteral("  ") + property.detail;
    text += u'\n';
    for (std::size_t index = 0; !property.wholeValue && index < property.childCount; ++index)
        text += outlineText(property.child(index), depth + 1);
    return text;
}

} // namespace netlens::ui
