#include "core/analysis/shapes/losses.h"
#include "core/model/describe.h"
#include "core/model/weights.h"
#include "core/report/cost_report.h"
#include "core/report/deployment_report.h"
#include "core/report/module_table.h"
#include "core/report/profile_report.h"
#include "core/report/report.h"
#include "core/report/tensor_text.h"
#include "core/report/text_table.h"
#include "core/report/weights_report.h"

#include <algorithm>
#include <future>

namespace netlens {
namespace {

constexpr std::size_t kLongestName = 200;
/// Well above `kMostListedRows`, so that the sections of real files are not cut. People read them to find the odd one
/// out, such as an operator that is not delegated.
constexpr std::size_t kMostProperties = 250;

std::string overview(const Model& model) {
    const std::vector<TensorId> tensors = listedTensors(model);
    const WeightTotals totals = totalsOfModel(model);
    std::string parameters = formatCount(totals.parameters);
    if (totals.parameters >= 1000) parameters += fmt::format(" ({})", totals.parameters);
    if (totals.countsPackedElements)
        parameters = Text::tr("{0} stored elements. {1}", parameters, describePackedCount());
    std::string text = printable(model.description.empty() ? model.format : model.description) + "\n";
    if (!model.notice.empty()) text += printable(model.notice) + "\n";
    return text + formatTable({{Text::tr("Format"), printable(model.format)},
                               {Text::tr("Nodes"), std::to_string(model.nodes.size())},
                               {Text::tr("Tensors"), std::to_string(tensors.size())},
                               {Text::tr("Parameters"), parameters},
                               {Text::tr("Weights"), formatBytes(totals.bytes)}});
}

std::string choiceSection(const Choice& choice) {
    TextRows rows;
    for (const Str file : firstItems(choice.files, kMostProperties))
        rows.push_back({printable(file), file == choice.picked ? Text::tr("shown") : std::string()});
    return formatSection(Text::tr("{} (choose with --pick)", printable(choice.label)), rows) +
           formatRest(choice.files.size(), rows.size());
}

std::string propertySection(const Model& model, std::string_view title, const Attributes& properties) {
    TextRows rows;
    for (const Attribute& property : firstItems(properties, kMostProperties)) {
        rows.push_back({elided(property.displayName(), kLongestName), describeDatum(model, property.value)});
    }
    return formatSection(elided(title, kLongestName), rows) + formatRest(properties.size(), rows.size());
}

std::string graphSection(const Model& model, const Graph& graph) {
    TextRows rows;
    const auto addValues = [&](const std::string& label, const std::vector<ValueId>& values) {
        for (const ValueId id : firstItems(values)) {
            rows.push_back({label, elided(model.values[id].name, kLongestName), describeType(model.typeOf(id))});
        }
    };
    addValues(Text::tr("Input"), graph.inputs);
    addValues(Text::tr("Output"), graph.outputs);
    return formatSection(Text::tr("Graph {}", elided(graph.name, kLongestName)), rows) +
           formatRest(graph.inputs.size() + graph.outputs.size(), rows.size());
}

std::string lossSection(const Model& model) {
    TextRows rows;
    for (const ShapeLoss& loss : firstItems(model.shapeLosses)) {
        const NodeId producer = model.values[loss.value].producer;
        rows.push_back(
            {elided(nameOfLoss(model, loss), kLongestName),
             producer == kNone ? Text::tr("Input") : elided(model.operatorOf(model.nodes[producer]).name, kLongestName),
             describeCause(loss.cause)});
    }
    return formatSection(Text::tr("Where shapes were lost"), rows) + formatRest(model.shapeLosses.size(), rows.size());
}

std::string tensorSection(const Model& model) {
    TextRows rows;
    const std::vector<TensorId> tensors = listedTensors(model);
    for (const TensorId id : firstItems(tensors)) {
        rows.push_back({elided(model.tensors[id].name, kLongestName), describeType(model.tensors[id])});
    }
    return formatSection(Text::tr("Tensors"), rows) + formatRest(tensors.size(), rows.size());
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
    for (const Choice& choice : model.choices) text += choiceSection(choice);
    for (const Section& section : model.sections) {
        if (!section.closed) text += propertySection(model, section.title, section.properties);
    }
    for (const GraphId root : model.roots) {
        std::future<std::string> deployment;
        if (report.costs != nullptr && isSummarized(model, root))
            deployment = std::async(std::launch::async, summarizeDeployment, std::cref(model), root);
        text += graphSection(model, model.graphs[root]);
        // The attributes of a module tree's graph are the sizes and settings of the model.
        if (model.graphs[root].isModuleTree)
            text += propertySection(model, Text::tr("Graph attributes"), model.graphs[root].attributes);
        if (report.costs != nullptr) text += summarizeCost(*report.costs, root);
        if (deployment.valid()) text += deployment.get();
    }
    text += lossSection(model);
    // A file with no operators has nothing to show but its modules and tensors, so they are listed.
    const bool noOperators = !model.hasOperators();
    if (noOperators) text += summarizeModules(model, kMostListedRows);
    text += summarizeBits(model);
    if (!report.findings.empty()) {
        text += statisticsSection(report) + summarizeHealth(report);
    } else if (noOperators) {
        text += tensorSection(model);
    }
    if (report.profile != nullptr) text += summarizeProfile(*report.profile, model);
    TextRows warnings;
    for (const std::string& warning : report.warnings()) warnings.push_back({printable(warning)});
    return text + formatSection(Text::tr("Warnings"), warnings);
}

} // namespace netlens
