#pragma once

#include "formats/executorch/method/dataflow.h"

namespace netlens::executorch {

/// Handles the jumps in one range of instructions that belong to no cond or loop. Each stays a node, with control edges
/// to where it may continue, and a slot that two paths write gets a merge node where they meet.
class LooseJumps {
public:
    LooseJumps(const Plan& plan, Dataflow& flow, Reading& reading) : m_plan(plan), m_flow(flow), m_reading(reading) {}

    /// Call on reaching `step`, before its instruction, and also at the end of the range.
    void arrive(Step step);
    /// Call on reaching the destination of the backward jump at `jump`.
    void expectReturn(Step jump);
    NodeId addJump(Step step);
    /// Call for the node of each instruction that is no such jump. Gives it control edges from the jumps that lead to
    /// it.
    void follow(NodeId node);

private:
    struct ForwardJump {
        NodeId node = kNone;
        std::size_t mark = 0;
    };
    /// A merge node at the destination of a backward jump, which still lacks the input that comes with the jump.
    struct OpenMerge {
        SlotId slot = 0;
        NodeId node = kNone;
    };

    NodeId addMerge(SlotId slot, const std::vector<ValueId>& inputs);

    const Plan& m_plan;
    Dataflow& m_flow;
    Reading& m_reading;
    std::multimap<Step, ForwardJump> m_forward; ///< by destination
    std::multimap<Step, OpenMerge> m_backward;  ///< by the jump that gives their last input
    std::vector<NodeId> m_leadingHere;
    bool m_reachable = true; ///< whether the instruction before falls through to this one
};

} // namespace netlens::executorch
