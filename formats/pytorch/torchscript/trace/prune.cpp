#include "formats/pytorch/torchscript/trace/prune.h"

#include <algorithm>

namespace netlens::torchscript {
namespace {

bool isUnpacking(const Step& step) {
    return (step.op == "prim::ListUnpack" || step.op == "prim::TupleUnpack") && step.operands.size() == 1;
}

class Marker {
public:
    explicit Marker(Recorder& recorder) : m_recorder(recorder) {}

    void mark(MethodDraft& draft) {
        markEffects(draft.block);
        for (const Term& output : draft.outputs) use(output);
        while (!m_pending.empty()) {
            const FlowFacts& flow = m_recorder.facts(m_pending.back());
            m_pending.pop_back();
            if (flow.producer == nullptr) continue;
            markStep(*flow.producer);
            if (flow.merge != kNone) markMerge(flow.producer->merges[flow.merge]);
        }
        for (Step* step : m_unpackings) joinWithProducer(*step);
    }

private:
    /// A step with blocks has the effects of the steps in them.
    void markEffects(const Block& block) {
        for (Step* step : block.steps) {
            if (step->effect == Step::Effect::None) continue;
            markStep(*step);
            for (const Block& inner : step->blocks) markEffects(inner);
        }
    }

    void markStep(Step& step) {
        if (std::exchange(step.live, true)) return;
        for (const Operand& operand : step.operands) use(operand.term);
        use(step.goesOn);
        if (isUnpacking(step)) m_unpackings.push_back(&step);
    }

    void markMerge(Merge& merge) {
        if (std::exchange(merge.live, true)) return;
        use(merge.initial);
        for (const Term& result : merge.results) use(result);
    }

    void use(const Term& term) {
        forEachLeaf(term, [&](const Term& leaf) {
            if (leaf.is<Flow>() && m_recorder.facts(leaf.as<Flow>()->id).uses++ == 0)
                m_pending.push_back(leaf.as<Flow>()->id);
        });
    }

    void joinWithProducer(Step& unpacking) {
        const Term& list = unpacking.operands[0].term;
        Step* producer = m_recorder.producerOf(list);
        if (producer == nullptr || !producer->blocks.empty() || isUnpacking(*producer)) return;
        if (std::ranges::count(producer->results, list.as<Flow>()->id) == 0) return; // itself a piece
        FlowFacts& facts = m_recorder.facts(list.as<Flow>()->id);
        if (facts.uses != 1) return;
        facts.pieces = unpacking.results;
        for (const FlowId piece : facts.pieces) m_recorder.facts(piece).producer = producer;
        unpacking.live = false;
    }

    Recorder& m_recorder;
    std::vector<FlowId> m_pending;
    std::vector<Step*> m_unpackings;
};

} // namespace

void markLive(MethodDraft& draft, Recorder& recorder) {
    Marker(recorder).mark(draft);
}

} // namespace netlens::torchscript
