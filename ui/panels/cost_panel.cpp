#include "ui/panels/cost_panel.h"

#include "core/analysis/deployment/operators.h"
#include "core/analysis/shapes/infer.h"
#include "ui/common/plain_text.h"
#include "ui/panels/cost/colour_chooser.h"
#include "ui/panels/cost/operator_table.h"
#include "ui/panels/item_views.h"
#include "ui/panels/properties/model_rows.h"

#include <QFormLayout>
#include <QLabel>

namespace netlens::ui {

CostPanel::CostPanel(QWidget* parent)
    : DocumentPanel(parent), m_totals(new QFormLayout), m_chooser(new ColourChooser), m_operators(new OperatorTable) {
    m_operators->setAccessibleName(tr("Operators"));
    setFocusProxy(m_operators);
    connect(m_operators, &DataTable::rowChosen, this, &CostPanel::chooseOperator);
    auto* totals = new QWidget;
    totals->setLayout(m_totals);
    totals->setAccessibleName(tr("Totals"));
    totals->setFocusPolicy(Qt::StrongFocus);
    offerCopy(totals, [this] { return m_totalsText; });
    m_totals->setContentsMargins({});
    m_totals->setHorizontalSpacing(16);
    m_totals->setVerticalSpacing(3);

    auto* head = new QVBoxLayout;
    head->setContentsMargins(8, 8, 8, 2);
    head->setSpacing(10);
    head->addWidget(totals);
    head->addWidget(m_chooser);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(head);
    layout->addWidget(m_operators, 1);
}

void CostPanel::documentReplaced() {
    m_chooser->setDocument(document());
    if (document() != nullptr) connect(document(), &Document::costsReady, this, &CostPanel::showCosts);
}

void CostPanel::showHierarchy() {
    showCosts();
}

void CostPanel::chooseOperator(const QModelIndex& row) {
    const Model& model = *hierarchy()->model;
    const Str op = m_operators->operatorAt(row);
    std::vector<NodeId> nodes = operatorsIn(model, hierarchy()->graph);
    std::erase_if(nodes, [&](NodeId node) { return model.operatorOf(model.nodes[node]).name != op; });
    Q_EMIT nodesChosen(nameText(op), nodes);
}

void CostPanel::showCosts() {
    const auto costs = hierarchy() == nullptr ? nullptr : document()->requestCosts();
    m_operators->setOperators(costs == nullptr ? std::vector<OperatorCost>() : costs->histogram);
    while (m_totals->rowCount() > 0) m_totals->removeRow(0);
    m_totalsText.clear();
    if (costs == nullptr) return;

    Properties rows = ModelRows::cost(costs->graph);
    rows.insert(rows.begin(), ModelRows::count(tr("Operators"), costs->graph.operators));
    for (const Property& row : rows) {
        QLabel* value = plainLabel(row.value);
        value->setTextInteractionFlags(Qt::NoTextInteraction);
        m_totals->addRow(row.name, value);
        m_totalsText += outlineText(row);
    }
    if (costs->graph.withoutActivationBytes > 0 && canInferShapes(*hierarchy()->model))
        m_totals->addRow(plainLabel(tr("To count more, give the inputs fixed sizes with Graph > Infer Shapes.")));
}

} // namespace netlens::ui
