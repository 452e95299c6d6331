#pragma once

#include "core/analysis/compare/comparison.h"

#include <QTreeView>

class QSortFilterProxyModel;

namespace netlens::ui {

/// A comparison's differences, a row each, sortable by any column. They are named by their index in the comparison.
class DifferenceList : public QTreeView {
    Q_OBJECT

public:
    explicit DifferenceList(std::shared_ptr<const compare::Comparison> comparison);

    /// Moves to its row without sending `chosen`.
    void highlight(std::uint32_t difference);
    /// Chooses the next row, or for -1 the previous, going round at the ends.
    void step(int direction);

Q_SIGNALS:
    void chosen(std::uint32_t difference);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    void choose(const QModelIndex& index);
    /// Widens the Name column into the room that the Change column does not need, unless the user has resized it.
    void fitNames();

    QSortFilterProxyModel* m_sorted;
    int m_wantedNameWidth = 0;
    int m_fittedNameWidth = 0;
    bool m_quiet = false; ///< `chosen` is not sent
};

} // namespace netlens::ui
