#include "formats/executorch/method/loose_jumps.h"

#include "formats/executorch/catalog.h"
#include "formats/executorch/method/calls.h"
#include "formats/executorch/method/regions.h"

namespace netlens::executorch {

void LooseJumps::arrive(Step step) {
    for (auto [each, end] = m_forward.equal_range(step); each != end; ++each) {
        const ForwardJump& jump = each->second;
        m_leadingHere.push_back(jump.node);
        for (const Dataflow::Change& change : m_flow.changesSince(jump.mark)) {
            if (change.before == kNone || change.before == change.after) continue;
            if (!m_reachable) {
                m_flow.bind(change.slot, change.before);
            } else if (m_plan.isReadFrom(change.slot, step)) {
                addMerge(change.slot, {change.before, change.after});
            }
        }
        m_reachable = true;
    }
}

void LooseJumps::expectReturn(Step jump) {
    for (const SlotId slot : carriedSlots(m_plan, {m_plan.instructions()[jump].target, jump})) {
        m_backward.emplace(jump, OpenMerge{slot, addMerge(slot, {m_flow.read(slot)})});
    }
}

NodeId LooseJumps::addJump(Step step) {
    ModelBuilder& builder = m_reading.builder;
    const Instruction& jump = m_plan.instructions()[step];
    Node node{.op = builder.addOperator(pseudoOperatorInfo, kJumpOperator),
              .attributes = {{"destination", std::int64_t{jump.target}}}};
    if (m_flow.isEdge(jump.arguments[0])) {
        node.inputs.push_back({"condition", {m_flow.read(jump.arguments[0])}});
    } else {
        node.attributes.push_back({"condition", m_plan.literal(jump.arguments[0])});
    }
    addOrigin(node, step, jump, m_reading);
    const NodeId id = m_flow.addNode(std::move(node));
    follow(id);

    for (auto [each, end] = m_backward.equal_range(step); each != end; ++each) {
        const ValueId latest = m_flow.read(each->second.slot);
        builder.node(each->second.node).inputs[0].values.push_back(latest);
    }
    if (jump.target > step) m_forward.emplace(jump.target, ForwardJump{id, m_flow.mark()});
    m_reachable = !m_plan.alwaysJumps(jump);
    if (m_reachable && jump.target != step + 1) m_leadingHere.push_back(id);
    return id;
}

void LooseJumps::follow(NodeId node) {
    m_reading.builder.node(node).controlInputs = std::exchange(m_leadingHere, {});
}

NodeId LooseJumps::addMerge(SlotId slot, const std::vector<ValueId>& inputs) {
    ModelBuilder& builder = m_reading.builder;
    const ValueId merged = m_flow.write(slot, inputs.front());
    return m_flow.addNode(
        {.name = builder.intern(fmt::format("merge_{}", std::string_view(builder.value(merged).name))),
         .op = builder.addOperator(pseudoOperatorInfo, kMergeOperator),
         .inputs = {{"inputs", inputs}},
         .outputs = {{"output", {merged}}}});
}

} // namespace netlens::executorch
