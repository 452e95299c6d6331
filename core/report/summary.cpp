#include "core/model/describe.h"
#include "core/model/weights.h"
#include "core/report/cost_report.h"
#include "core/report/module_table.h"
#include "core/report/report.h"
#include "core/report/tensor_text.h"
#include "core/report/text_table.h"

#include <algorithm>

namespace netlens {
namespace {

constexpr std::size_t kLongestName = 200;
/// Of a list that the JSON form has whole.
constexpr std::size_t kMostRows = 40;

/// Calls `addRow` for the first items, and says how many are left.
template <typename Items, typename AddRow>
void addFirstRows(TextRows& rows, const Items& items, AddRow addRow) {
    for (std::size_t i = 0; i < std::min(items.size(), kMostRows); ++i) addRow(items[i]);
    if (items.size() > kMostRows) rows.push_back({"…", Text::tr("{} more", items.size() - kMostRows)});
}

std::string overview(const Model& model) {
    const std::vector<TensorId> tensors = listedTensors(model);
    WeightCounter counter(model);
    for (const TensorId id : tensors) counter.addTensor(id);
    const WeightTotals totals = counter.totals();
    std::string text = printable(model.description.empty() ? model.format : model.description) + "\n";
    if (!model.notice.empty()) text += printable(model.notice) + "\n";
    return text + formatTable({{Text::tr("Format"), printable(model.format)},
                               {Text::tr("Nodes"), std::to_string(model.nodes.size())},
                               {Text::tr("Tensors"), std::to_string(tensors.size())},
                               {Text::tr("Parameters"),
                                totals.parameters < 1000
                                    ? formatCount(totals.parameters)
                                    : fmt::format("{} ({})", formatCount(totals.parameters), totals.parameters)},
                               {Text::tr("Weights"), formatBytes(totals.bytes)}});
}

std::string propertySection(const Model& model, const Section& section) {
    TextRows rows;
    addFirstRows(rows, section.properties, [&](const Attribute& property) {
        rows.push_back({elided(property.name, kLongestName), describeDatum(model, property.value)});
    });
    return formatSection(elided(section.title, kLongestName), rows);
}

std::string graphSection(const Model& model, const Graph& graph) {
    TextRows rows;
    const auto addValues = [&](const std::string& label, const std::vector<ValueId>& values) {
        addFirstRows(rows, values, [&](ValueId id) {
            rows.push_back({label, elided(model.values[id].name, kLongestName), describeType(model.typeOf(id))});
        });
    };
    addValues(Text::tr("Input"), graph.inputs);
    addValues(Text::tr("Output"), graph.outputs);
    return formatSection(Text::tr("Graph {}", elided(graph.name, kLongestName)), rows);
}

std::string tensorSection(const Model& model) {
    TextRows rows;
    addFirstRows(rows, listedTensors(model), [&](TensorId id) {
        rows.push_back({elided(model.tensors[id].name, kLongestName), describeType(model.tensors[id])});
    });
    return formatSection(Text::tr("Tensors"), rows);
}

std::string statisticsSection(const Report& report) {
    TextRows rows{{Text::tr("Name"), Text::tr("Type"), Text::tr("Minimum"), Text::tr("Maximum"), Text::tr("Mean"),
                   Text::tr("Std. deviation"), Text::tr("Zeros"), "NaN", "Inf"}};
    for (const TensorId id : listedTensors(report.model)) {
        const Tensor& tensor = report.model.tensors[id];
        auto& row = rows.emplace_back(std::vector{elided(tensor.name, kLongestName), describeType(tensor)});
        const std::optional<Statistics>& found = report.findings[id].statistics;
        if (!found) continue;
        for (const Number figure : {found->min, found->max, Number{found->mean()}, Number{found->deviation()}})
            row.push_back(found->finite() == 0 ? "" : formatEstimate(static_cast<double>(figure)));
        for (const Occurrences& kind : {found->zeros, found->nan, found->inf})
            row.push_back(std::to_string(kind.count));
    }
    return formatSection(Text::tr("Tensors"), rows, 2);
}

} // namespace

std::string summarize(const Report& report) {
    const Model& model = report.model;
    std::string text = overview(model);
    for (const Section& section : model.sections) {
        if (!section.closed) text += propertySection(model, section);
    }
    for (const GraphId root : model.roots) {
        text += graphSection(model, model.graphs[root]);
        if (report.costs != nullptr) text += summarizeCost(*report.costs, root);
    }
    // A file with no operators is its modules and tensors, so they are named.
    const bool noOperators =
        std::ranges::all_of(model.nodes, [](const Node& node) { return node.kind == Node::Kind::Module; });
    if (noOperators) text += summarizeModules(model, kMostRows);
    if (!report.findings.empty()) {
        text += statisticsSection(report);
    } else if (noOperators) {
        text += tensorSection(model);
    }
    TextRows warnings;
    for (const std::string& warning : report.warnings()) warnings.push_back({printable(warning)});
    return text + formatSection(Text::tr("Warnings"), warnings);
}

} // namespace netlens
