#include "ui/panels/outline_panel.h"

#include "ui/common/compact_tree.h"
#include "ui/panels/item_views.h"
#include "ui/panels/outline_model.h"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace netlens::ui {

class OutlineTree : public CompactTree {
public:
    using CompactTree::CompactTree;
    /// While a layout is scheduled, expanding a row does not lay the tree out again.
    using QTreeView::scheduleDelayedItemsLayout;
};

OutlinePanel::OutlinePanel(QWidget* parent)
    : DocumentPanel(parent), m_model(new OutlineModel(this)), m_tree(new OutlineTree(m_model)) {
    m_tree->setRootIsDecorated(false);
    m_tree->setHeaderHidden(false);
    m_tree->setColumnWidth(OutlineModel::ParametersColumn,
                           m_tree->header()->sectionSizeHint(OutlineModel::ParametersColumn));
    offerCopyOfRows(m_tree);
    connect(m_tree->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& chosen) { goToRow(chosen.indexes().value(0)); });
    connect(m_tree, &QTreeView::clicked, this, &OutlinePanel::goToRow);
    connect(m_tree, &QTreeView::activated, this, &OutlinePanel::goToRow);
    connect(m_tree, &QTreeView::expanded, this, [this](const QModelIndex& index) { fold(index, true); });
    connect(m_tree, &QTreeView::collapsed, this, [this](const QModelIndex& index) { fold(index, false); });
    setContent(m_tree, tr("Outline"));
}

void OutlinePanel::showHierarchy() {
    const QScopedValueRollback syncing(m_syncing, true);
    m_model->setHierarchy(hierarchy().get());
    m_folds.assign(hierarchy() == nullptr ? 0 : hierarchy()->elements.size(), false);
}

void OutlinePanel::showDiagram() {
    const Folds& folds = document()->diagram()->folds;
    {
        const QScopedValueRollback syncing(m_syncing, true);
        for (ElementId id = 0; id < folds.size(); ++id) {
            if (folds[id] == m_folds[id] || !hierarchy()->elements[id].unfoldsWithOthers()) continue;
            const QModelIndex row = m_model->indexOf(id);
            if (m_model->rowCount(row) == 0) continue;
            m_tree->scheduleDelayedItemsLayout();
            m_tree->setExpanded(row, folds[id]);
        }
    }
    m_folds = folds;
    showSelection();
}

void OutlinePanel::showSelection() {
    if (m_syncing) return;
    const QScopedValueRollback syncing(m_syncing, true);
    const ElementId selected = document()->selectedElement();
    if (selected == kNone) return m_tree->clearSelection();
    const QModelIndex row = m_model->indexOf(visibleElement(*hierarchy(), m_folds, selected));
    if (!m_tree->selectionModel()->isSelected(row)) m_tree->setCurrentIndex(row);
}

void OutlinePanel::goToRow(const QModelIndex& index) {
    if (m_syncing || !index.isValid()) return;
    const QScopedValueRollback syncing(m_syncing, true);
    document()->goTo({OutlineModel::elementAt(index)});
}

void OutlinePanel::fold(const QModelIndex& index, bool open) {
    if (m_syncing) return;
    const ElementId group = OutlineModel::elementAt(index);
    if (group == Hierarchy::kRoot) return m_tree->expand(index);
    m_folds[group] = open;
    document()->setOpen(group, open);
}

} // namespace netlens::ui
