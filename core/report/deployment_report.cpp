#include "core/report/deployment_report.h"

#include "core/analysis/deployment/operators.h"
#include "core/base/words.h"
#include "core/model/describe.h"
#include "core/report/cost_report.h"
#include "core/report/text_table.h"

#include <future>

namespace netlens {
namespace {

using SummaryRows = std::vector<SummarySection::Row>;

constexpr std::size_t kLongestLabel = 120;

std::string nodeCountText(const std::vector<NodeId>& nodes) {
    return fmt::format("×{}", nodes.size());
}

SummarySection::Row computeTypeRow(const ComputeType& type) {
    std::string label = type.dtype.empty() ? Text::tr("unknown") : elided(type.dtype, kLongestLabel);
    if (!type.weightDType.empty())
        label = Text::tr("{0} with {1} weights", label, elided(type.weightDType, kLongestLabel));
    using enum CostFigure::Bound;
    const CostFigure bytes{type.activationBytes, type.hasUnsizedResults ? Lower : Exact};
    std::string remark = bytes.value > 0 ? Text::tr("Results: {}", describeFigure(bytes, formatBytes)) : "";
    if (type.simulated)
        remark += (remark.empty() ? "" : "\n") + Text::tr("Stored as float, between dequantize and quantize.");
    return {label, nodeCountText(type.nodes), remark, type.nodes};
}

SummarySection::Row weightTypeRow(const WeightType& type) {
    std::string label = type.dtype.empty() ? Text::tr("unknown") : elided(type.dtype, kLongestLabel);
    switch (type.scheme) {
    case WeightType::Scheme::None: break;
    case WeightType::Scheme::PerTensor: label = Text::tr("{}, per tensor", label); break;
    case WeightType::Scheme::PerChannel: label = Text::tr("{}, per channel", label); break;
    case WeightType::Scheme::Parameters: label = Text::tr("{}, scales and zero points", label); break;
    case WeightType::Scheme::PerGroup:
        label = type.groupSize > 0 ? Text::tr("{0}, in groups of {1}", label, type.groupSize)
                                   : Text::tr("{}, in groups", label);
    }
    return {label, formatBytes(type.bytes), Text::tr("Tensors: {}", type.tensors.size()), type.nodes};
}

SummarySection::Row fusionRow(const FusionGroup& group) {
    std::string label;
    for (const std::string_view op : group.operators) label.append(label.empty() ? "" : " + ").append(op);
    return {elided(label, kLongestLabel), nodeCountText(group.nodes), {}, group.nodes};
}

/// The row's nodes are the one that runs at the peak, and then the producers of the values that are alive then.
SummarySection::Row peakRow(const Model& model, const MemoryUse& memory, std::uint32_t arena) {
    constexpr std::size_t kMostShares = 3;
    const ArenaUse& use = memory.arenas[arena];
    SummarySection::Row row{describePeak(memory, arena)};
    if (memory.arenas.size() > 1) row.figure = elided(memory.plan.arenas[arena].name, kLongestLabel);
    const NodeId running = memory.plan.steps[use.peakStep];
    if (running != kNone) row.nodes.push_back(running);
    const std::vector<PeakShare> shares = aliveAtPeak(model, memory.plan, use);
    for (std::size_t index = 0; index < shares.size(); ++index) {
        const PeakShare& share = shares[index];
        if (index < kMostShares) {
            const std::string count = share.blocks.size() > 1 ? fmt::format(" ×{}", share.blocks.size()) : "";
            row.remark += fmt::format("{}{}{}: {}", index > 0 ? "\n" : "", share.kind, count, formatBytes(share.bytes));
        }
        for (const std::uint32_t block : share.blocks) {
            const ValueId value = memory.plan.blocks[block].value;
            const NodeId writer = value != kNone ? model.values[value].producer : kNone;
            if (writer != kNone && writer != running) row.nodes.push_back(writer);
        }
    }
    if (memory.unsized > 0) row.remark += "\n" + Text::tr("Values of unknown size: {}", memory.unsized);
    return row;
}

} // namespace

Deployment deploymentOf(const Model& model, GraphId graph, Progress& progress) {
    auto memory = std::async(std::launch::async, [&] { return memoryUseOf(model, graph, progress); });
    return {summarizeBackends(model, graph, progress), summarizeQuantization(model, graph, progress),
            summarizeFusions(model, graph, progress), memory.get()};
}

std::string describePeak(const MemoryUse& memory, std::uint32_t arena) {
    const std::string peak = formatBytes(memory.arenas[arena].peakBytes);
    if (!memory.estimated) return Text::tr("Peak: {0} of {1}", peak, formatBytes(memory.arenas[arena].extent));
    return Text::tr("Estimated peak: {}", memory.unsized > 0 ? "≥ " + peak : peak);
}

std::vector<SummarySection> sectionsOf(const Model& model, const Deployment& deployment) {
    std::vector<SummarySection> sections;
    const auto add = [&](std::string title, const auto& items, auto rowOf) {
        SummaryRows rows;
        for (const auto& item : items) rows.push_back(rowOf(item));
        if (!rows.empty()) sections.push_back({std::move(title), std::move(rows)});
    };
    using Row = SummarySection::Row;
    add(Text::tr("Operators by backend"), deployment.backends.backends, [](const BackendShare& share) {
        return Row{elided(share.backend, kLongestLabel), nodeCountText(share.nodes), {}, share.nodes};
    });
    add(Text::tr("Operators that are not delegated"), deployment.backends.fallbacks, [](const Fallback& row) {
        return Row{elided(row.op, kLongestLabel), nodeCountText(row.nodes), describeFinding(row), row.nodes};
    });
    add(Text::tr("Operators by type"), deployment.types.operators, computeTypeRow);
    add(Text::tr("Weights by type"), deployment.types.weights, weightTypeRow);
    add(Text::tr("Float islands"), deployment.types.floatIslands, [&](const std::vector<NodeId>& nodes) {
        const Node& first = model.nodes[nodes.front()];
        const bool hasPath = first.scope != kNone && !model.scopes[first.scope].path.empty();
        return Row{describeOperators(model, nodes), nodeCountText(nodes),
                   elided(hasPath ? model.scopes[first.scope].path : first.name, kLongestLabel), nodes};
    });
    add(Text::tr("Conversions"), deployment.types.conversions, [](const ConversionGroup& group) {
        const std::string change = describeConversion(group.conversion);
        return Row{
            group.ofWeights ? Text::tr("{}, of weights", change) : change, nodeCountText(group.nodes), {}, group.nodes};
    });
    add(Text::tr("Fusions"), deployment.fusions, fusionRow);
    std::vector<std::uint32_t> arenas;
    for (std::uint32_t arena = 0; arena < deployment.memory.arenas.size(); ++arena) {
        if (deployment.memory.arenas[arena].peakBytes > 0) arenas.push_back(arena);
    }
    add(Text::tr("Memory"), arenas, [&](std::uint32_t arena) { return peakRow(model, deployment.memory, arena); });
    return sections;
}

bool isSummarized(const Model& model, GraphId graph) {
    // Each summary takes time in proportion to the whole model, so their number is limited.
    constexpr std::size_t kMostSummaries = 64;
    const auto first = firstItems(model.roots, kMostSummaries);
    return std::ranges::find(first, graph) != first.end() && !model.graphs[graph].nodes.empty() &&
           !model.graphs[graph].onlyListsModules();
}

std::string summarizeDeployment(const Model& model, GraphId graph) {
    Progress progress;
    std::string text;
    for (const SummarySection& section : sectionsOf(model, deploymentOf(model, graph, progress))) {
        TextRows lines;
        for (const SummarySection::Row& row : firstItems(section.rows)) {
            std::string_view remark = row.remark;
            lines.push_back({row.label, row.figure, std::string(takeUntil(remark, '\n'))});
            while (!remark.empty()) lines.push_back({{}, {}, std::string(takeUntil(remark, '\n'))});
        }
        text += formatSection(section.title, lines) + formatRest(section.rows.size(), kMostListedRows);
    }
    return text;
}

} // namespace netlens
