#pragma once

#include "ui/panels/document_panel.h"

namespace netlens::ui {

class PropertyTree;

/// The properties of the selected node, group or value.
class SelectionPanel : public DocumentPanel {
    Q_OBJECT

public:
    explicit SelectionPanel(QWidget* parent = nullptr);

Q_SIGNALS:
    /// The user has followed a link to a tensor.
    void tensorChosen(netlens::TensorId tensor);

private:
    void documentReplaced() override;
    void showHierarchy() override;
    void showSelection() override;
    void addCost();
    void readFirstValues(TensorId tensor);

    PropertyTree* m_tree;
    BackgroundTask m_reading;
    ElementId m_awaitsCost = kNone;
    int m_lateRow = 0;
};

} // namespace netlens::ui
