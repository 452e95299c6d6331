#pragma once

#include "ui/panels/document_panel.h"

namespace netlens::ui {

class DataTable;
class SignatureModel;

/// The shown graph's signature, inputs before outputs. A row selects its value in the graph, and the other way round.
class SignaturePanel : public DocumentPanel {
    Q_OBJECT

public:
    explicit SignaturePanel(QWidget* parent = nullptr);

private:
    void showHierarchy() override;
    void showSelection() override;
    void goToRow(const QModelIndex& index);

    SignatureModel* m_model;
    DataTable* m_table;
    bool m_following = false;
};

} // namespace netlens::ui
