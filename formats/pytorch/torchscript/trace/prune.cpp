#include "formats/pytorch/torchscript/trace/prune.h"

#include <algorithm>

namespace netlens::torchscript {
namespace {

bool isUnpacking(const Step& step) {
    return (step.op == "prim::ListUnpack" || step.op == "prim::TupleUnpack") && step.operands.size() == 1;
}

class LivenessMarker {
public:
    explicit LivenessMarker(Recorder& recorder) : m_recorder(recorder) {}

    void mark(MethodDraft& draft) {
        markEffects(draft.block);
        for (const Term& output : draft.outputs) use(output);
        while (!m_pending.empty()) {
            const ProxyFacts& proxy = m_recorder.facts(m_pending.back());
            m_pending.pop_back();
            if (proxy.producer == nullptr) continue;
            markStep(*proxy.producer);
            if (proxy.merge != kNone) markMerge(proxy.producer->merges[proxy.merge]);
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
        if (step.live) return;
        step.live = true;
        for (const Operand& operand : step.operands) use(operand.term);
        use(step.nextCondition);
        if (isUnpacking(step)) m_unpackings.push_back(&step);
    }

    void markMerge(Merge& merge) {
        if (merge.live) return;
        merge.live = true;
        use(merge.initial);
        for (const Term& result : merge.results) use(result);
    }

    void use(const Term& term) {
        forEachLeaf(term, [&](const Term& leaf) {
            const auto* proxy = leaf.as<Proxy>();
            if (proxy == nullptr) return;
            std::uint32_t& uses = m_recorder.facts(proxy->id).uses;
            if (uses == 0) m_pending.push_back(proxy->id);
            ++uses;
        });
    }

    void joinWithProducer(Step& unpacking) {
        const Term& list = unpacking.operands[0].term;
        Step* producer = m_recorder.producerOf(list);
        if (producer == nullptr || !producer->blocks.empty() || isUnpacking(*producer)) return;
        if (std::ranges::count(producer->results, list.as<Proxy>()->id) == 0) return; // an item of another list
        ProxyFacts& facts = m_recorder.facts(list.as<Proxy>()->id);
        if (facts.uses != 1) return;
        facts.pieces = unpacking.results;
        for (const ProxyId piece : facts.pieces) m_recorder.facts(piece).producer = producer;
        unpacking.live = false;
    }

    Recorder& m_recorder;
    std::vector<ProxyId> m_pending;
    std::vector<Step*> m_unpackings;
};

} // namespace

void markLive(MethodDraft& draft, Recorder& recorder) {
    LivenessMarker(recorder).mark(draft);
}

} // namespace netlens::torchscript
