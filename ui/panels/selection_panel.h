#pragma once

#include "ui/panels/document_panel.h"

namespace netlens {
struct BackendSummary;
}

namespace netlens::ui {

class PropertyTree;
struct SelectionSheet;

/// The properties of the selected node, group or value.
class SelectionPanel : public DocumentPanel {
    Q_OBJECT

public:
    explicit SelectionPanel(QWidget* parent = nullptr);

Q_SIGNALS:
    /// The user has followed a link to a tensor.
    void tensorChosen(netlens::TensorId tensor);
    /// The user wants the nodes that a query finds.
    void searchRequested(const QString& query);

private:
    void documentReplaced() override;
    void showHierarchy() override;
    void showSelection() override;
    void addOrigin(SelectionSheet& sheet);
    void findFallbacks();
    void addCost();
    void readFirstValues(TensorId tensor);

    PropertyTree* m_tree;
    BackgroundTask m_reading;
    BackgroundTask m_findingFallbacks;
    std::shared_ptr<const BackendSummary> m_backends; ///< null until a node with a backend has been selected
    ElementId m_awaitsCost = kNone;                   ///< the element whose cost is still to be inserted
    int m_deferredRow = 0;
};

} // namespace netlens::ui
