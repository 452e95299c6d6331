#include "formats/executorch/method/walker.h"

#include "core/base/limits.h"
#include "formats/executorch/catalog.h"
#include "formats/executorch/method/calls.h"
#include "formats/executorch/method/loose_jumps.h"
#include "formats/executorch/method/regions.h"
#include "formats/pytorch/operators/catalog.h"

namespace netlens::executorch {
namespace {

class Walker {
public:
    Walker(const Plan& plan, Dataflow& flow, Delegates& delegates, Summary& summary, Reading& reading)
        : m_plan(plan), m_instructions(plan.instructions()), m_flow(flow), m_delegates(delegates), m_summary(summary),
          m_reading(reading), m_builder(reading.builder), m_regions(findRegions(plan)) {
        for (Step step = 0; step < m_instructions.size(); ++step) {
            if (m_instructions[step].action == pte::Action::JumpFalse && m_instructions[step].target <= step) {
                m_backwardJumps.emplace(m_instructions[step].target, step);
            }
        }
    }

    void walk(GraphId graph, StepRange range) {
        limits::checkNesting(++m_depth);
        LooseJumps jumps(m_plan, m_flow, m_reading);
        for (Step step = range.begin; step < range.end;) {
            m_reading.progress.report(step, m_instructions.size());
            m_flow.moveTo(graph, step);
            jumps.arrive(step);
            const Region* region = takeRegion(step, range);
            const Step next = region != nullptr ? region->end : step + 1;
            // Tell `jumps` of the backward jumps that land here, except those from inside the region, which belong to
            // it.
            const Step firstLoose = region != nullptr ? next : step;
            for (auto jump = m_backwardJumps.lower_bound({step, firstLoose});
                 jump != m_backwardJumps.end() && *jump < std::pair(step, range.end); ++jump) {
                jumps.expectReturn(jump->second);
            }

            if (region != nullptr) {
                jumps.follow(region->isLoop() ? addLoop(*region) : addCond(*region));
            } else if (m_instructions[step].action == pte::Action::JumpFalse) {
                m_flow.memory().setNode(step, jumps.addJump(step));
            } else if (const NodeId node = addPlain(step); node != kNone) {
                jumps.follow(node);
            }
            step = next;
        }
        m_flow.moveTo(graph, range.end);
        jumps.arrive(range.end);
        --m_depth;
    }

private:
    /// The next region, if it starts at `step` and lies within `range`; else null.
    const Region* takeRegion(Step step, StepRange range) {
        for (; m_nextRegion < m_regions.size() && m_regions[m_nextRegion].begin <= step; ++m_nextRegion) {
            const Region& region = m_regions[m_nextRegion];
            if (region.begin == step && region.end <= range.end) return &m_regions[m_nextRegion++];
        }
        return nullptr;
    }

    NodeId add(Node node, Step step) {
        addOrigin(node, step, m_instructions[step], m_reading);
        const NodeId id = m_flow.addNode(std::move(node));
        m_flow.memory().setNode(step, id);
        return id;
    }

    /// For an instruction that is no jump. Returns `kNone` if it needs no node.
    NodeId addPlain(Step step) {
        const Instruction& instruction = m_instructions[step];
        switch (instruction.action) {
        case pte::Action::Kernel: {
            const NodeId node = add(kernelNode(instruction, m_plan, m_flow, m_reading), step);
            m_summary.addKernel(node);
            return node;
        }
        case pte::Action::Delegate: {
            const NodeId node = add(delegateNode(instruction, m_plan, m_flow, m_delegates, m_reading), step);
            const pte::Delegate& table = *m_plan.table().delegates()->Get(instruction.target);
            m_summary.addDelegate(node, m_delegates.open(m_builder.node(node).backend, table).bytes);
            return node;
        }
        case pte::Action::Move:
            m_flow.bind(instruction.results[0], m_flow.read(instruction.arguments[0]));
            return kNone;
        case pte::Action::Free: return kNone;
        default:
            m_builder.warn(Text::tr("An instruction of an unknown kind is shown without its arguments."));
            return add({.op = m_builder.addOperator(pseudoOperatorInfo, kUnknownOperator)}, step);
        }
    }

    /// What a branch leaves in each slot that it writes.
    std::map<SlotId, ValueId> walkBranch(GraphId branch, StepRange range) {
        const std::size_t mark = m_flow.mark();
        walk(branch, range);
        std::map<SlotId, ValueId> written;
        for (const Dataflow::Change& change : m_flow.changesSince(mark)) written.emplace(change.slot, change.after);
        m_flow.undoTo(mark);
        return written;
    }

    NodeId addCond(const Region& region) {
        const GraphId outer = m_flow.graph();
        Node node{.op = m_builder.addOperator(torch::operatorInfo, "higher_order::cond"),
                  .inputs = {{"pred", {m_flow.read(m_instructions[region.begin].arguments[0])}}},
                  .outputs = {{"output"}},
                  .subgraphs = {m_builder.addGraph("true_graph"), m_builder.addGraph("false_graph")}};
        const std::array written{walkBranch(node.subgraphs[0], region.parts[0]),
                                 walkBranch(node.subgraphs[1], region.parts[1])};

        // A result may be read only through a view, so a slot that both write counts even if nothing reads it.
        std::set<SlotId> results;
        for (std::size_t side = 0; side < 2; ++side) {
            for (const auto& [slot, value] : written[side]) {
                if (written[1 - side].contains(slot) || m_plan.isReadFrom(slot, region.end)) results.insert(slot);
            }
        }
        m_flow.moveTo(outer, region.end - 1);
        for (const SlotId slot : results) {
            for (std::size_t side = 0; side < 2; ++side) {
                const auto own = written[side].find(slot);
                const ValueId result = own != written[side].end() ? own->second : m_flow.read(slot);
                m_builder.graph(node.subgraphs[side]).outputs.push_back(result);
            }
            node.outputs[0].values.push_back(m_flow.write(slot));
        }
        m_flow.moveTo(outer, region.begin);
        return add(std::move(node), region.begin);
    }

    /// The slots that a loop carries, without the counters and results of inner loops, which start afresh in each
    /// iteration.
    std::vector<SlotId> carriedByLoop(StepRange body) {
        std::set<SlotId> nested;
        for (const Region& inner : std::span(m_regions).subspan(m_nextRegion)) {
            if (inner.begin >= body.end) break;
            if (!inner.isLoop()) continue;
            for (const SlotId slot : carriedSlots(m_plan, inner.parts[0])) nested.insert(slot);
        }
        std::vector<SlotId> carried = carriedSlots(m_plan, body);
        std::erase_if(carried, [&](SlotId slot) { return nested.contains(slot) && m_flow.held(slot) == kNone; });
        return carried;
    }

    /// A map only collects slices; a scan also carries tensors from one iteration to the next, by `copy_`.
    [[nodiscard]] bool isScan(StepRange body, const std::vector<SlotId>& carried) const {
        const std::set<SlotId> slots(carried.begin(), carried.end());
        return std::any_of(
            m_instructions.begin() + body.begin, m_instructions.begin() + body.end, [&](const Instruction& each) {
                return m_plan.calls(each, "aten::copy_") && !each.results.empty() && slots.contains(each.results[0]);
            });
    }

    /// The body's inputs are the carried values. Its outputs are the loop's results, and then whether the loop is done.
    NodeId addLoop(const Region& region) {
        const GraphId outer = m_flow.graph();
        const StepRange range = region.parts[0];
        const std::vector<SlotId> carried = carriedByLoop(range);
        const GraphId body = m_builder.addGraph("body");
        Node node{.op = m_builder.addOperator(torch::operatorInfo,
                                              isScan(range, carried) ? "higher_order::scan" : "higher_order::map_impl"),
                  .outputs = {{"output"}},
                  .subgraphs = {body}};

        const std::size_t mark = m_flow.mark();
        std::vector<ValueId> initials;
        for (const SlotId slot : carried) {
            const ValueId initial = m_flow.held(slot);
            const ValueId input = m_flow.write(slot, initial);
            m_builder.value(input).boundTo = initial;
            m_builder.graph(body).inputs.push_back(input);
            if (initial != kNone) initials.push_back(initial);
        }
        if (!initials.empty()) node.inputs.push_back({"init", initials});

        const MemoryTracker::LoopStart start = m_flow.memory().beginLoop();
        walk(body, range);
        const ValueId done = m_flow.read(m_instructions[range.end].arguments[0]);
        m_flow.memory().endLoop(start, range.end);
        const std::vector<Dataflow::Change> changes = m_flow.changesSince(mark);
        m_flow.undoTo(mark);

        m_flow.moveTo(outer, range.end);
        // The carried slots were written first, so they lead the changes. Any other is a result only if it is read
        // later.
        for (std::size_t index = 0; index < changes.size(); ++index) {
            const Dataflow::Change& change = changes[index];
            if (index >= carried.size() && !m_plan.isReadFrom(change.slot, region.end)) continue;
            m_builder.graph(body).outputs.push_back(change.after);
            node.outputs[0].values.push_back(m_flow.write(change.slot, change.after));
        }
        m_builder.graph(body).outputs.push_back(done);
        return add(std::move(node), range.end);
    }

    const Plan& m_plan;
    const std::vector<Instruction>& m_instructions;
    Dataflow& m_flow;
    Delegates& m_delegates;
    Summary& m_summary;
    Reading& m_reading;
    ModelBuilder& m_builder;
    std::vector<Region> m_regions;
    std::size_t m_nextRegion = 0;
    std::set<std::pair<Step, Step>> m_backwardJumps; ///< destination and origin
    int m_depth = 0;
};

} // namespace

void walkInstructions(const Plan& plan, GraphId graph, Dataflow& flow, Delegates& delegates, Summary& summary,
                      Reading& reading) {
    Walker(plan, flow, delegates, summary, reading).walk(graph, {0, static_cast<Step>(plan.instructions().size())});
}

} // namespace netlens::executorch
