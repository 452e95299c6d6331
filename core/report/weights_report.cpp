#include "core/report/weights_report.h"

#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/views.h"
#include "core/base/natural_order.h"
#include "core/report/tensor_text.h"
#include "core/report/text_table.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace netlens {
namespace {

constexpr std::size_t kLongestWeightName = 200;

struct WeightGroup {
    std::string_view name;
    WeightTotals totals;
};

/// `groupOf` gives a tensor's group; an empty name leaves it out.
template <typename GroupOf>
std::vector<WeightGroup> groupWeights(const Model& model, GroupOf groupOf) {
    std::map<std::pair<std::string, std::string_view>, std::vector<TensorId>> members;
    for (const TensorId id : listedTensors(model)) {
        const std::string_view name = groupOf(model.tensors[id]);
        if (!name.empty()) members[{naturalKey(name), name}].push_back(id);
    }
    std::vector<WeightGroup> groups;
    WeightCounter counter(model);
    for (const auto& [key, tensors] : members) {
        counter.reset();
        for (const TensorId id : tensors) counter.addTensor(id);
        groups.push_back({key.second, counter.totals()});
    }
    return groups;
}

std::vector<WeightGroup> weightsByType(const Model& model) {
    return groupWeights(model, [](const Tensor& tensor) { return tensor.dtype.name; });
}

std::vector<WeightGroup> weightsByLayer(const Model& model) {
    return groupWeights(model, [](const Tensor& tensor) { return layerOfWeight(tensor.name); });
}

/// The tensors that have a problem, the worst first. Those that could not be read are left to the warnings.
std::vector<TensorId> reportedProblems(const Report& report) {
    std::vector<TensorId> troubled = worstTensorsFirst(report.model, report.findings);
    std::erase_if(troubled, [&](TensorId id) { return !report.findings[id].statistics; });
    return troubled;
}

std::string problemSection(const Report& report) {
    const std::vector<TensorId> troubled = reportedProblems(report);
    TextRows rows;
    for (const TensorId id : firstItems(troubled)) {
        const Tensor& tensor = report.model.tensors[id];
        const Diagnosis found = diagnose(tensor, report.findings[id]);
        const std::string index = found.position ? describeIndex(unpairedShapeOf(tensor), *found.position) : "";
        rows.push_back({labelOfProblem(found.problem).translated(), elided(tensor.name, kLongestWeightName) + index,
                        explainProblem(found.problem, report.findings[id])});
    }
    return formatSection(Text::tr("Problems, the worst first"), rows) + formatRest(troubled.size(), rows.size());
}

} // namespace

std::string describePackedCount() {
    return Text::tr(
        "Some weights seem to be packed in a scheme that is not known, so the model may have more parameters.");
}

std::string summarizeBits(const Model& model) {
    if (!hasEncodedWeights(model)) return {};
    TextRows rows{{"", Text::tr("Parameters"), Text::tr("Weights"), Text::tr("Bits")}};
    const auto add = [&](const WeightGroup& group) {
        const std::optional<double> bits = bitsPerWeight(group.totals);
        rows.push_back({elided(group.name, kLongestWeightName), formatCount(group.totals.parameters),
                        formatBytes(group.totals.bytes), bits ? fmt::format("{:.2f}", *bits) : ""});
    };
    add({Text::tr("Model"), totalsOfModel(model)});
    std::ranges::for_each(weightsByType(model), add);
    std::ranges::for_each(weightsByLayer(model), add);
    return formatSection(Text::tr("Bits per weight"), rows, 1);
}

std::string summarizeHealth(const Report& report) {
    if (report.findings.empty()) return {};
    TextRows rows{{Text::tr("Name")}};
    for (const MeasureInfo& info : healthMeasures()) rows.front().push_back(info.label.translated());
    for (const TensorId id : listedTensors(report.model)) {
        if (!report.findings[id].health) continue;
        const Tensor& tensor = report.model.tensors[id];
        auto& row = rows.emplace_back(std::vector{elided(tensor.name, kLongestWeightName)});
        for (const MeasureInfo& info : healthMeasures()) {
            const std::optional<Measurement> found = measurementOf(info.measure, tensor, report.findings[id]);
            row.push_back(found ? formatMeasurement(info.measure, found->value) : "");
        }
    }
    return (rows.size() > 1 ? formatSection(Text::tr("Health"), rows, 1) : "") + problemSection(report);
}

std::string drawLayerGrid(const LayerGrid& grid) {
    constexpr std::array kShades{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    constexpr double kFullestShade = kShades.size() - 1;
    if (grid.cells.empty()) return {};
    // A layer is named above its column wherever the name before has left room.
    TextRows rows{{"", ""}};
    for (std::size_t column = 0; column < grid.layers.size(); ++column) {
        std::string& heading = rows.front().back();
        if (column != 0 && heading.size() >= 2 * column) continue;
        heading.resize(2 * column, ' ');
        heading += grid.layers[column].empty() ? Text::tr("other") : elided(grid.layers[column], kLongestWeightName);
    }
    auto cell = grid.cells.begin();
    for (const std::string& kind : grid.kinds) {
        std::string& bars = rows.emplace_back(std::vector{elided(kind, kLongestWeightName), std::string()}).back();
        for (const auto end = cell + std::ssize(grid.layers); cell != end; ++cell) {
            const char* shade = cell->tensor == kNone
                                    ? " "
                                    : kShades[std::lround(grid.intensityOf(cell->measurement.value) * kFullestShade)];
            bars.append(shade).append(shade);
        }
    }
    const std::string title =
        Text::tr("{0} by layer and kind, from ▁ {1} to █ {2}", measureInfo(grid.measure).label.translated(),
                 formatMeasurement(grid.measure, grid.lowest), formatMeasurement(grid.measure, grid.highest));
    return formatSection(title, rows) + formatRest(grid.leftOut, 0);
}

void writeWeightsMembers(JsonWriter& json, const Report& report) {
    const Model& model = report.model;
    const auto writeBits = [&](std::string_view key, const WeightTotals& totals) {
        if (const std::optional<double> bits = bitsPerWeight(totals)) json.key(key).number(*bits);
    };
    const auto writeGroups = [&](std::string_view key, const std::vector<WeightGroup>& groups) {
        json.key(key).object([&] {
            for (const WeightGroup& group : groups) writeBits(group.name, group.totals);
        });
    };
    if (hasEncodedWeights(model)) {
        json.key("bits_per_weight").object([&] {
            writeBits("model", totalsOfModel(model));
            writeGroups("types", weightsByType(model));
            writeGroups("layers", weightsByLayer(model));
        });
    }
    if (std::ranges::any_of(model.tensors, &Tensor::isPacked)) json.key("counts_stored_elements").boolean(true);
    if (report.findings.empty()) return;
    const auto writeProblem = [&](TensorId id) {
        const Diagnosis found = diagnose(model.tensors[id], report.findings[id]);
        json.key("tensor").string(model.tensors[id].name);
        json.key("problem").string(keyOfProblem(found.problem));
        if (!found.position) return;
        json.key("index").arrayOf(indexAt(unpairedShapeOf(model.tensors[id]), *found.position),
                                  [&](std::int64_t index) { json.number(index); });
    };
    json.key("problems").arrayOfObjects(reportedProblems(report), writeProblem, kLinePerItem);
}

void writeTensorHealth(JsonWriter& json, const Report& report, TensorId id) {
    const Tensor& tensor = report.model.tensors[id];
    if (const std::optional<double> bits = tensor.encodedSize ? bitsPerWeight(tensor) : std::nullopt)
        json.key("bits_per_weight").number(*bits);
    if (id >= report.findings.size() || !report.findings[id].health) return;
    json.key("health").object([&] {
        for (const MeasureInfo& info : healthMeasures()) {
            const std::optional<Measurement> found = measurementOf(info.measure, tensor, report.findings[id]);
            if (!found) continue;
            if (info.unit == MeasureInfo::Unit::Count) {
                json.key(info.key).number(static_cast<std::uint64_t>(found->value));
            } else {
                json.key(info.key).number(static_cast<float>(found->value));
            }
        }
    });
}

} // namespace netlens
