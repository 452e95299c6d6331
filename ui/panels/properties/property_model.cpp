#include "ui/panels/properties/property_model.h"

#include <algorithm>

namespace netlens::ui {
namespace {

constexpr std::size_t kMostRowsBelow = 100;

/// How many of `count` rows each range takes; 1 if they need no ranges.
std::size_t rangeLength(std::size_t count) {
    std::size_t length = 1;
    while (count > length * kMostRowsBelow) length *= kMostRowsBelow;
    return length;
}

Property rowBelow(const Property& parent, std::size_t row) {
    const std::size_t length = rangeLength(parent.childCount);
    if (length == 1) return parent.child(row);
    const std::size_t first = row * length;
    const std::size_t count = std::min(length, parent.childCount - first);
    const Property sample = parent.child(first);
    const bool numbered =
        sample.name.isEmpty() || sample.style == Property::Style::LinkRow || sample.name == QString::number(first);
    return {.name = QStringLiteral("%1 – %2").arg(first).arg(first + count - 1),
            .value = (numbered ? sample.value : sample.name) + QStringLiteral(" …"),
            .style = Property::Style::Summary,
            .childCount = count,
            .child = [first, child = parent.child](std::size_t index) { return child(first + index); }};
}

} // namespace

std::unique_ptr<PropertyModel::Item> PropertyModel::makeItem(Property property, Item* parent, int row) {
    const std::size_t length = rangeLength(property.childCount);
    const std::size_t rows = (property.childCount + length - 1) / length;
    return std::make_unique<Item>(Item{std::move(property), parent, row, std::vector<std::unique_ptr<Item>>(rows)});
}

void PropertyModel::setProperties(Properties properties) {
    beginResetModel();
    m_root->children.clear();
    for (Property& property : properties)
        m_root->children.push_back(makeItem(std::move(property), m_root.get(), m_root->children.size()));
    endResetModel();
}

void PropertyModel::insert(int row, Property property) {
    auto& rows = m_root->children;
    beginInsertRows({}, row, row);
    rows.insert(rows.begin() + row, makeItem(std::move(property), m_root.get(), row));
    for (int later = row + 1; later < std::ssize(rows); ++later) rows[later]->row = later;
    endInsertRows();
}

const Property& PropertyModel::at(const QModelIndex& index) {
    static const Property kNothing;
    return index.isValid() ? static_cast<const Item*>(index.internalPointer())->property : kNothing;
}

PropertyModel::Item& PropertyModel::itemAt(const QModelIndex& index) const {
    return index.isValid() ? *static_cast<Item*>(index.internalPointer()) : *m_root;
}

QModelIndex PropertyModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent)) return {};
    Item& above = itemAt(parent);
    if (above.children[row] == nullptr) above.children[row] = makeItem(rowBelow(above.property, row), &above, row);
    return createIndex(row, column, above.children[row].get());
}

QModelIndex PropertyModel::parent(const QModelIndex& index) const {
    Item* above = itemAt(index).parent;
    return above == nullptr || above == m_root.get() ? QModelIndex() : createIndex(above->row, 0, above);
}

int PropertyModel::rowCount(const QModelIndex& parent) const {
    return static_cast<int>(itemAt(parent).children.size());
}

QVariant PropertyModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::AccessibleTextRole)) return {};
    const Property& property = at(index);
    QStringList parts{property.name, property.value, property.detail};
    if (property.style == Property::Style::LinkRow) parts.swapItemsAt(0, 1);
    parts.removeAll(QString());
    return parts.join(QStringLiteral(": "));
}

} // namespace netlens::ui
