#include "ui/panels/model_panel.h"

#include "core/analysis/shapes/losses.h"
#include "core/analysis/tensor/survey.h"
#include "core/model/notes.h"
#include "core/report/weights_report.h"
#include "ui/common/plain_text.h"
#include "ui/panels/properties/model_rows.h"
#include "ui/panels/properties/property_tree.h"

namespace netlens::ui {
namespace {

/// A section whose properties share just one or two texts as their values, as a pickle's globals do, is shown as a list
/// of names under each text. Any other has a row for each property.
Property rowsOfSection(const Section& section, const ModelRows& rows) {
    constexpr std::size_t kMostClasses = 2;
    Property plain = rows.attributes(nameText(section.title), section.properties, !section.closed);
    std::vector<std::pair<Str, std::vector<Str>>> classes;
    for (const Attribute& property : section.properties) {
        const Str* text = property.value.as<Str>();
        if (text == nullptr || property.isLabel || text->find('\n') != Str::npos) return plain;
        auto found = std::ranges::find(classes, *text, &std::pair<Str, std::vector<Str>>::first);
        if (found == classes.end()) found = classes.insert(found, {*text, {}});
        found->second.push_back(property.name);
        if (classes.size() > kMostClasses) return plain;
    }
    if (section.properties.size() <= kMostClasses) return plain;
    Properties lists;
    for (const auto& each : classes) {
        const auto names = std::make_shared<const std::vector<Str>>(each.second);
        lists.push_back({.value = nameText(each.first),
                         .childCount = names->size(),
                         .child =
                             [names](std::size_t index) {
                                 return Property{{}, nameText((*names)[index])};
                             },
                         .open = true});
    }
    return heading(plain.name, std::move(lists), plain.open);
}

} // namespace

ModelPanel::ModelPanel(QWidget* parent) : DocumentPanel(parent), m_tree(new PropertyTree) {
    setContent(m_tree, tr("Model"));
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
    all.push_back(heading(tr("Outputs"), graph.outputs.size(), [&model, &graph, rows](std::size_t index) {
        Property row = rows.value({}, graph.outputs[index]);
        if (const Str name = outputNameOf(model, graph.outputs[index]); !name.empty()) row.value = nameText(name);
        return row;
    }));
    all.push_back(rows.attributes(tr("Graph attributes"), graph.attributes));
    all.push_back(rows.attributes(tr("Graph"), graph.properties));
    for (const Section& section : model.sections) all.push_back(rowsOfSection(section, rows));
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
            for (int index = 0; index < std::ssize(rows); ++index) m_tree->insert(row + index, std::move(rows[index]));
        },
        [this, row](const QString& message) {
            m_tree->insert(row, {{}, message, Property::Style::Warning});
        });
}

} // namespace netlens::ui
