#pragma once

#include "ui/panels/document_panel.h"

namespace netlens::ui {

class CompactTree;
class GroupedRows;

/// The shown graph's signature: the user's inputs and outputs, and then the other kinds, folded. A row selects its
/// value in the graph, and the other way round.
class SignaturePanel : public DocumentPanel {
    Q_OBJECT

public:
    explicit SignaturePanel(QWidget* parent = nullptr);

private:
    struct Kind {
        Str name;
        std::vector<const SignatureEntry*> entries;
    };

    void showHierarchy() override;
    void showSelection() override;
    void goToRow(const QModelIndex& index);

    std::vector<Kind> m_kinds; ///< one for each heading
    GroupedRows* m_rows;
    CompactTree* m_tree;
    bool m_syncing = false; ///< the tree and the document are being brought in step, so their signals are ignored
};

} // namespace netlens::ui
