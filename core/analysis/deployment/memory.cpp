#include "core/analysis/deployment/memory.h"

#include "core/analysis/deployment/estimate.h"
#include "core/base/saturate.h"
#include "core/model/describe.h"

#include <algorithm>
#include <map>

namespace netlens {
namespace {

constexpr std::size_t kLongestBlockName = 120;

/// The node that writes the block; for a delegate's result, the node inside the delegate. Null for an input or state.
const Node* writerOf(const Model& model, const MemoryPlan& plan, const MemoryPlan::Block& block) {
    const NodeId node =
        block.value == kNone ? plan.steps[block.firstStep] : model.values[model.resolve(block.value)].producer;
    return node != kNone ? &model.nodes[node] : nullptr;
}

} // namespace

MemoryUse memoryUseOf(const Model& model, GraphId graph, Progress& progress) {
    const MemoryPlan& stored = model.graphs[graph].memoryPlan;
    MemoryUse use = stored.arenas.empty() ? estimateMemory(model, graph, progress) : MemoryUse{stored};
    // Measuring takes time for each arena and step, and a file may list any number of arenas that it does not use.
    std::vector<bool> used(use.plan.arenas.size());
    for (const MemoryPlan::Block& block : use.plan.blocks) {
        if (block.arena < used.size()) used[block.arena] = true;
    }
    for (std::uint32_t arena = 0; arena < used.size(); ++arena) {
        progress.checkCancelled();
        use.arenas.push_back(used[arena] ? measureArena(use.plan, arena) : ArenaUse());
        // Nothing here needs the bytes at each step, and keeping them for every arena would take much memory.
        use.arenas.back().liveBytes = std::vector<std::uint64_t>();
    }
    return use;
}

std::string kindOfBlock(const Model& model, const MemoryPlan& plan, const MemoryPlan::Block& block) {
    if (block.value == kNone) return Text::tr("Workspace");
    const Node* writer = writerOf(model, plan, block);
    if (writer == nullptr) return Text::tr("Input or state");
    return elided(shortOperatorName(model.operatorOf(*writer).name), kLongestBlockName);
}

std::string placeOfBlock(const Model& model, const MemoryPlan& plan, const MemoryPlan::Block& block) {
    const Node* writer = writerOf(model, plan, block);
    Str place = writer != nullptr && writer->scope != kNone ? model.scopes[writer->scope].path : Str();
    if (place.empty() && writer != nullptr) place = writer->name;
    if (place.empty() && block.value != kNone) place = model.values[block.value].name;
    return elided(place, kLongestBlockName);
}

std::vector<PeakShare> aliveAtPeak(const Model& model, const MemoryPlan& plan, const ArenaUse& use) {
    std::map<std::string, PeakShare> byKind;
    for (const std::uint32_t index : use.blocks) {
        const MemoryPlan::Block& block = plan.blocks[index];
        if (block.firstStep > use.peakStep || block.lastStep < use.peakStep) continue;
        PeakShare& share = byKind[kindOfBlock(model, plan, block)];
        share.bytes = saturatingAdd(share.bytes, block.size);
        share.blocks.push_back(index);
    }
    std::vector<PeakShare> shares;
    for (auto& [kind, share] : byKind) {
        share.kind = kind;
        std::ranges::stable_sort(share.blocks, std::greater(), [&](auto index) { return plan.blocks[index].size; });
        shares.push_back(std::move(share));
    }
    std::ranges::stable_sort(shares, std::greater(), &PeakShare::bytes);
    return shares;
}

} // namespace netlens
