#include "ui/panels/model_panel.h"

#include "core/analysis/shapes/losses.h"
#include "core/report/weights_report.h"
#include "ui/common/plain_text.h"
#include "ui/panels/properties/model_rows.h"
#include "ui/panels/properties/property_tree.h"

#include <QVBoxLayout>

namespace netlens::ui {

ModelPanel::ModelPanel(QWidget* parent) : DocumentPanel(parent), m_tree(new PropertyTree) {
    m_tree->setAccessibleName(tr("Model"));
    setFocusProxy(m_tree);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_tree);
}

void ModelPanel::showHierarchy() {
    m_counting.cancel();
    if (hierarchy() == nullptr) return m_tree->setProperties({});
    const Model& model = *hierarchy()->model;
    const Graph& graph = hierarchy()->rootGraph();
    const ModelRows rows(*document(), this, [this](TensorId tensor) { Q_EMIT tensorChosen(tensor); });

    Properties all{{nameText(model.description.empty() ? model.format : model.description), nameText(model.format),
                    Property::Style::Title}};
    if (model.roots.size() > 1) {
        all.push_back(ModelRows::count(tr("Graphs"), model.roots.size()));
        all.push_back({tr("Shown"), nameText(graph.name)});
    }
    all.push_back(ModelRows::count(hierarchy()->nets.empty() && graph.inputs.empty() ? tr("Modules") : tr("Nodes"),
                                   model.nodes.size()));
    countWeights(static_cast<int>(all.size()));

    all.push_back(heading(tr("Warnings"), model.warnings.size(), [&model](std::size_t index) {
        return Property{{}, toQString(elided(model.warnings[index], 2000)), Property::Style::Warning};
    }));
    const std::vector<ShapeLoss> losses = lossesIn(model, hierarchy()->graph);
    all.push_back(heading(tr("Where shapes were lost"), losses.size(), [&model, rows, losses](std::size_t index) {
        const NodeId producer = model.values[losses[index].value].producer;
        Property row = producer != kNone ? rows.node({}, producer) : rows.value({}, losses[index].value);
        row.detail +=
            (row.detail.isEmpty() ? QString() : QStringLiteral(" · ")) + toQString(describeCause(losses[index].cause));
        return row;
    }));
    all.push_back(rows.values(tr("Inputs"), graph.inputs));
    all.push_back(rows.values(tr("Outputs"), graph.outputs));
    all.push_back(rows.attributes(tr("Graph attributes"), graph.attributes));
    all.push_back(rows.attributes(tr("Graph"), graph.properties));
    for (const Section& section : model.sections)
        all.push_back(rows.attributes(nameText(section.title), section.properties, !section.closed));
    all.push_back(rows.attributes(tr("Unparsed parts"), model.unparsed, false));
    m_tree->setProperties(std::move(all));
}

void ModelPanel::countWeights(int row) {
    m_counting.start(
        [model = hierarchy()->model](Progress&) {
            return std::pair(listedTensors(*model).size(), totalsOfModel(*model));
        },
        [this, row](const std::pair<std::size_t, WeightTotals>& found) {
            const WeightTotals& totals = found.second;
            Properties rows{ModelRows::count(tr("Tensors"), found.first),
                            ModelRows::count(totals.countsPackedElements ? tr("Stored elements") : tr("Parameters"),
                                             totals.parameters)};
            if (totals.countsPackedElements)
                rows.push_back({{}, toQString(describePackedCount()), Property::Style::Note});
            rows.push_back({tr("Weights"), toQString(formatBytes(totals.bytes))});
            if (hasEncodedWeights(*hierarchy()->model)) ModelRows::addBits(rows, bitsPerWeight(totals));
            for (int at = row; Property & each : rows) m_tree->insert(at++, std::move(each));
        },
        [this, row](const QString& message) {
            m_tree->insert(row, {{}, message, Property::Style::Warning});
        });
}

} // namespace netlens::ui
