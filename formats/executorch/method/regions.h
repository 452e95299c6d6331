#pragma once

#include "formats/executorch/method/plan.h"

// Finds the cond, map and scan that the exporter turned into jumps.
namespace netlens::executorch {

/// Instructions from `begin` up to, but not including, `end`.
struct StepRange {
    Step begin = 0;
    Step end = 0;
};

/// A cond or a loop: a range that no other jump enters or leaves. A cond is a conditional jump to its second part, its
/// first part, a jump to the end, and its second part. A loop is its one part and a jump back.
struct Region : StepRange {
    std::vector<StepRange> parts;

    [[nodiscard]] bool isLoop() const { return parts.size() == 1; }
};

/// Ordered by their start, outer ones first. Any two are apart, or one lies in a part of the other.
[[nodiscard]] std::vector<Region> findRegions(const Plan& plan);

/// The slots that `range` reads and then writes: what one iteration of a loop passes to the next.
[[nodiscard]] std::vector<SlotId> carriedSlots(const Plan& plan, StepRange range);

} // namespace netlens::executorch
