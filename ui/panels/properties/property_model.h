#pragma once

#include "ui/panels/properties/property.h"

#include <QAbstractItemModel>

#include <memory>

namespace netlens::ui {

/// Properties as one column. A long list is cut into ranges, so that no row ever has many directly below it.
class PropertyModel : public QAbstractItemModel {
public:
    using QAbstractItemModel::QAbstractItemModel;

    void setProperties(Properties properties);
    /// At the top level.
    void insert(int row, Property property);
    [[nodiscard]] static const Property& at(const QModelIndex& index);

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& index) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& = {}) const override { return 1; }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Item {
        Property property;
        Item* parent = nullptr;
        int row = 0;
        std::vector<std::unique_ptr<Item>> children; ///< null until asked for
    };

    [[nodiscard]] static std::unique_ptr<Item> makeItem(Property property, Item* parent, int row);
    [[nodiscard]] Item& itemAt(const QModelIndex& index) const;

    std::unique_ptr<Item> m_root = std::make_unique<Item>();
};

} // namespace netlens::ui
