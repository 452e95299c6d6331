#pragma once

#include "core/analysis/memory/arena_use.h"
#include "core/base/progress.h"

namespace netlens {

/// Where a graph's values lie in memory: as its file plans it, or else estimated from their lifetimes.
struct MemoryUse {
    MemoryPlan plan;              ///< has no arena if there is nothing to show
    std::vector<ArenaUse> arenas; ///< one for each of the plan's
    bool estimated = false;
    std::uint32_t unsized = 0; ///< values that an estimate leaves out, which makes its peak a lower bound
};

/// An estimate runs the nodes one at a time. Views and changes in place take no memory, nor do weights, and its offsets
/// serve only to draw it. Safe on any thread. Throws `Cancelled`.
[[nodiscard]] MemoryUse memoryUseOf(const Model& model, GraphId graph, Progress& progress);

// Both are printable.
/// What blocks are grouped by: the name of the operator that writes the block, "Input or state", or "Workspace".
[[nodiscard]] std::string kindOfBlock(const Model& model, const MemoryPlan& plan, const MemoryPlan::Block& block);
/// The path of the module that writes the block, or else the name of its node or of its value.
[[nodiscard]] std::string placeOfBlock(const Model& model, const MemoryPlan& plan, const MemoryPlan::Block& block);

/// Blocks of one kind that are alive at an arena's peak.
struct PeakShare {
    std::string kind;
    std::uint64_t bytes = 0;
    std::vector<std::uint32_t> blocks; ///< indices into the plan's, the largest first
};

/// The largest first.
[[nodiscard]] std::vector<PeakShare> aliveAtPeak(const Model& model, const MemoryPlan& plan, const ArenaUse& use);

} // namespace netlens
