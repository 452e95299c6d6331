#pragma once

#include <QTreeView>

namespace netlens::ui {

/// A tree for a narrow panel, whose three columns share each row: the figure at the right stays whole, the name takes
/// what it needs, and a faint detail follows it in the room that is left. A colour as the name's decoration is a
/// swatch.
class CompactTree : public QTreeView {
public:
    enum Column : std::uint8_t { NameColumn, DetailColumn, FigureColumn, ColumnCount };

    explicit CompactTree(QAbstractItemModel* rows, QWidget* parent = nullptr);

    /// The three texts of a row as they are painted, cut where they do not fit.
    [[nodiscard]] QStringList shownTexts(const QModelIndex& index) const;

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    [[nodiscard]] QRect textArea(const QModelIndex& index) const;
    [[nodiscard]] QFont fontOf(const QModelIndex& index) const;
};

/// Rows under headings, for a `CompactTree`. A row's texts are made when it is shown.
class GroupedRows : public QAbstractItemModel {
public:
    struct Group {
        QStringList texts; ///< of the heading, by `CompactTree::Column`
        int rows = 0;
        std::function<QStringList(int row)> textsOfRow;
        QColor swatch;
    };

    using QAbstractItemModel::QAbstractItemModel;

    void setGroups(std::vector<Group> groups);
    /// The index of the group that a heading or a row belongs to.
    [[nodiscard]] static int groupOf(const QModelIndex& index);

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& index) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& = {}) const override { return CompactTree::ColumnCount; }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    std::vector<Group> m_groups;
};

} // namespace netlens::ui
