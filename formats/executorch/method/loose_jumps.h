#pragma once

#include "formats/executorch/method/dataflow.h"

namespace netlens::executorch {

/// The jumps of one run of instructions that are part of no cond or loop. Each stays a node, with control edges to
/// where it may continue, and a slot that two paths write gets a merge node where they meet.
class LooseJumps {
public:
    LooseJumps(const Plan& plan, Dataflow& flow, Reading& reading) : m_plan(plan), m_flow(flow), m_reading(reading) {}

    /// Call on reaching `step`, before its instruction; also for the run's end.
    void arrive(Step step);
    /// Call on reaching the destination of the backward jump at `jump`.
    void expectReturn(Step jump);
    NodeId addJump(Step step);
    /// Call for each other node of an instruction.
    void follow(NodeId node);

private:
    struct Departure {
        NodeId node = kNone;
        std::size_t mark = 0;
    };
    struct OpenMerge {
        SlotId slot = 0;
        NodeId node = kNone;
    };

    NodeId addMerge(SlotId slot, std::vector<ValueId> inputs);

    const Plan& m_plan;
    Dataflow& m_flow;
    Reading& m_reading;
    std::multimap<Step, Departure> m_forward;  ///< by destination
    std::multimap<Step, OpenMerge> m_backward; ///< by the jump that gives their last input
    std::vector<NodeId> m_leadingHere;
    bool m_reachable = true; ///< from the instruction before
};

} // namespace netlens::executorch
