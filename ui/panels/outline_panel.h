#pragma once

#include "ui/panels/document_panel.h"

namespace netlens::ui {

class OutlineModel;
class OutlineTree;

/// The tree of groups and modules with their parameter counts. Its selection and its folds are the document's.
class OutlinePanel : public DocumentPanel {
    Q_OBJECT

public:
    explicit OutlinePanel(QWidget* parent = nullptr);

private:
    void showHierarchy() override;
    void showDiagram() override;
    void showSelection() override;
    void goToRow(const QModelIndex& index);
    void fold(const QModelIndex& index, bool open);

    OutlineModel* m_model;
    OutlineTree* m_tree;
    Folds m_folds;          ///< which rows of the tree are expanded
    bool m_syncing = false; ///< the tree and the document are being brought in step, so their signals are ignored
};

} // namespace netlens::ui
