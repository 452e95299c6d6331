#pragma once

#include "ui/panels/document_panel.h"

namespace netlens::ui {

class PropertyTree;

/// What the file is: its counts, warnings and sections, and the shown graph's inputs, outputs and properties.
class ModelPanel : public DocumentPanel {
    Q_OBJECT

public:
    explicit ModelPanel(QWidget* parent = nullptr);

Q_SIGNALS:
    /// The user has followed a link to a tensor among the properties.
    void tensorChosen(netlens::TensorId tensor);

private:
    void showHierarchy() override;
    /// Counts in the background, and then inserts the totals at `row`.
    void countWeights(int row);

    PropertyTree* m_tree;
    BackgroundTask m_counting;
};

} // namespace netlens::ui
