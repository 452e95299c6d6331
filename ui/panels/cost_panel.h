#pragma once

#include "ui/panels/document_panel.h"

class QFormLayout;

namespace netlens::ui {

class ColourChooser;
class OperatorTable;

/// The shown graph's totals and operator histogram, and "Colour by", which goes on working while the panel is hidden.
class CostPanel : public DocumentPanel {
    Q_OBJECT

public:
    explicit CostPanel(QWidget* parent = nullptr);

    [[nodiscard]] ColourChooser& colourChooser() const { return *m_chooser; }

Q_SIGNALS:
    /// The user has chosen an operator of the histogram.
    void nodesChosen(const QString& title, const std::vector<netlens::NodeId>& nodes);

private:
    void documentReplaced() override;
    void showHierarchy() override;
    void showCosts();
    void chooseOperator(const QModelIndex& row);

    QFormLayout* m_totals;
    QString m_totalsText;
    ColourChooser* m_chooser;
    OperatorTable* m_operators;
};

} // namespace netlens::ui
