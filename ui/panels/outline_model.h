#pragma once

#include "core/layout/delegates.h"
#include "core/layout/hierarchy/hierarchy.h"

#include <QAbstractItemModel>

namespace netlens::ui {

/// A hierarchy's groups, and the boxes that are a whole module, under one row for the graph.
class OutlineModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { NameColumn, ClassColumn, ParametersColumn, ColumnCount };
    using QAbstractItemModel::QAbstractItemModel;

    /// The hierarchy may be null, and must live until the next call.
    void setHierarchy(const Hierarchy* hierarchy);
    /// The element's row, or that of the group around it if it has none.
    [[nodiscard]] QModelIndex indexOf(ElementId element) const;
    [[nodiscard]] static ElementId elementAt(const QModelIndex& index) { return index.internalId(); }

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& index) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& = {}) const override { return ColumnCount; }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    [[nodiscard]] QString cell(ElementId id, int column) const;
    /// Whether the element gets a row.
    [[nodiscard]] bool isListed(ElementId id) const;
    [[nodiscard]] bool isDelegate(const Element& element) const;
    /// The delegate's number and its main operators. Cached.
    [[nodiscard]] const QString& nameOfDelegate(NodeId node) const;

    const Hierarchy* m_hierarchy = nullptr;
    IndexLists m_children;
    std::vector<int> m_rows; ///< by element, its row in its parent; -1 if it is not listed
    DelegateNumbers m_delegates;
    mutable std::unordered_map<NodeId, QString> m_delegateNames;
};

} // namespace netlens::ui
