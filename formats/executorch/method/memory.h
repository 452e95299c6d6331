#pragma once

#include "formats/executorch/method/plan.h"

namespace netlens::executorch {

/// Where the exporter placed a tensor.
struct Place {
    std::uint32_t arena = 0; ///< the file's id, which counts from 1
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

/// Builds a method's memory plan. The file gives places; lifetimes follow from the first write and the last read.
class MemoryTracker {
public:
    struct LoopStart {
        std::size_t blocks = 0;
        std::size_t uses = 0;
    };

    MemoryTracker(const Plan& plan, Reading& reading);

    /// Starts a block for `value`.
    void allocate(ValueId value, const Place& place, Step step);
    /// Puts `value` in the block of `owner`. Returns false if `owner` has no block.
    bool share(ValueId value, ValueId owner, Step step);
    /// Keeps the block of `value`, if it has one, until `step`.
    void use(ValueId value, Step step);
    [[nodiscard]] bool isLive(ValueId value, Step step) const;

    /// Call these around a loop's body. A block that is older than the loop and is read in it lives until the loop's
    /// end.
    [[nodiscard]] LoopStart beginLoop() const { return {m_memory.blocks.size(), m_used.size()}; }
    void endLoop(LoopStart start, Step last);

    void setNode(Step step, NodeId node) { m_memory.steps[step] = node; }
    [[nodiscard]] MemoryPlan finish() && { return std::move(m_memory); }

private:
    [[nodiscard]] std::uint32_t blockOf(ValueId value) const;
    void assign(ValueId value, std::uint32_t block);
    /// A method's outputs are read one step past its last instruction, which counts as the last step here.
    [[nodiscard]] Step clamped(Step step) const;

    Reading& m_reading;
    MemoryPlan m_memory;
    ValueId m_firstValue;
    std::vector<std::uint32_t> m_blocks; ///< by value, from `m_firstValue`
    std::vector<std::uint32_t> m_used;   ///< the block of each use, in order
};

} // namespace netlens::executorch
