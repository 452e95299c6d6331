#include "formats/executorch/method/regions.h"

#include <numeric>

namespace netlens::executorch {
namespace {

/// The region that the jump at `step` seems to open or close.
std::optional<Region> patternAt(const Plan& plan, Step step) {
    const std::vector<Instruction>& instructions = plan.instructions();
    const Instruction& jump = instructions[step];
    if (jump.action != pte::Action::JumpFalse || plan.alwaysJumps(jump)) return std::nullopt;
    if (jump.target < step) {
        if (!plan.calls(instructions[step - 1], "executorch_prim::eq")) return std::nullopt;
        return Region{{jump.target, step + 1}, {{jump.target, step}}};
    }
    if (jump.target < step + 2) return std::nullopt;
    const Instruction& skip = instructions[jump.target - 1];
    if (!plan.alwaysJumps(skip) || skip.target < jump.target) return std::nullopt;
    return Region{{step, skip.target}, {{step + 1, jump.target - 1}, {jump.target, skip.target}}};
}

/// Whether no jump leaves a part of the region, and none from outside lands in it. `landingsUpTo[step]` counts the
/// jumps that lead to `step` or before.
bool isClosed(const Region& region, const std::vector<Instruction>& instructions,
              const std::vector<std::uint32_t>& landingsUpTo) {
    std::uint32_t ownLandings = 0;
    for (Step step = region.begin; step < region.end; ++step) {
        if (instructions[step].action != pte::Action::JumpFalse) continue;
        const Step target = instructions[step].target;
        ownLandings += target > region.begin && target < region.end ? 1 : 0;
        for (const StepRange& part : region.parts) {
            if (step >= part.begin && step < part.end && (target < part.begin || target > part.end)) return false;
        }
    }
    return ownLandings == landingsUpTo[region.end - 1] - landingsUpTo[region.begin];
}

} // namespace

std::vector<Region> findRegions(const Plan& plan) {
    const std::vector<Instruction>& instructions = plan.instructions();
    std::vector<std::uint32_t> landingsUpTo(instructions.size() + 1);
    for (const Instruction& each : instructions) {
        if (each.action == pte::Action::JumpFalse) ++landingsUpTo[each.target];
    }
    std::partial_sum(landingsUpTo.begin(), landingsUpTo.end(), landingsUpTo.begin());

    std::vector<Region> regions;
    for (Step step = 0; step < instructions.size(); ++step) {
        std::optional<Region> region = patternAt(plan, step);
        if (!region) continue;
        chargeItems(region->end - region->begin);
        if (isClosed(*region, instructions, landingsUpTo)) regions.push_back(std::move(*region));
    }
    std::ranges::sort(regions, [](const Region& a, const Region& b) {
        return a.begin != b.begin ? a.begin < b.begin : a.end > b.end;
    });
    return regions;
}

std::vector<SlotId> carriedSlots(const Plan& plan, StepRange range) {
    chargeItems(range.end - range.begin);
    std::unordered_set<SlotId> read;
    std::unordered_set<SlotId> written;
    std::vector<SlotId> carried;
    for (Step step = range.begin; step < range.end; ++step) {
        const Instruction& instruction = plan.instructions()[step];
        for (const SlotId argument : instruction.arguments) {
            for (const SlotId slot : plan.members(argument)) read.insert(slot);
        }
        chargeItems(instruction.results.size());
        for (const SlotId slot : instruction.results) {
            if (written.insert(slot).second && read.contains(slot)) carried.push_back(slot);
        }
    }
    return carried;
}

} // namespace netlens::executorch
