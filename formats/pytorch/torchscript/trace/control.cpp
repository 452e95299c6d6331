#include "formats/pytorch/torchscript/trace/control.h"

#include "formats/pytorch/torchscript/syntax/types.h"

#include <algorithm>
#include <array>

namespace netlens::torchscript {
namespace {

constexpr std::string_view kRaise = "prim::RaiseException";

Step::Effect effectOf(const Block& block) {
    Step::Effect effect = Step::Effect::None;
    for (const Step* step : block.steps) effect = std::max(effect, step->effect);
    return effect;
}

/// The type of a value that is either of two.
std::string_view typeOfEither(Recorder& recorder, const Term& a, const Term& b) {
    if (a.is<Placeholder>() || b.is<Placeholder>()) return recorder.typeOf(a.is<Placeholder>() ? b : a);
    return commonType(recorder.typeOf(a), recorder.typeOf(b), recorder.builder());
}

/// Adds a proxy for the merge that `step` will get next, with the name of `a` or else of `b`.
ProxyId addMergeProxy(Recorder& recorder, Step& step, const Term& a, const Term& b) {
    const ProxyId proxy = recorder.addProxy(typeOfEither(recorder, a, b), &step);
    ProxyFacts& facts = recorder.facts(proxy);
    facts.merge = static_cast<std::uint32_t>(step.merges.size());
    for (const Term* source : {&a, &b})
        if (source->is<Proxy>() && facts.name.empty()) facts.name = recorder.facts(source->as<Proxy>()->id).name;
    return proxy;
}

bool haveSameStructure(const Sequence* a, const Sequence* b) {
    return a != nullptr && b != nullptr && a->kind == b->kind && a->items.size() == b->items.size();
}

class Branch {
public:
    Branch(Recorder& recorder, const Term& condition, const std::array<const Body*, 2>& bodies)
        : m_recorder(recorder), m_heap(recorder.heap()),
          m_step(recorder.addStep("prim::If", {{"condition", condition}})) {
        m_step.blocks.resize(2);
        for (const std::size_t arm : {0, 1}) {
            Heap::Transaction transaction(m_heap);
            recorder.recordInto(m_step.blocks[arm], *bodies.at(arm));
            m_changes.at(arm) = transaction.rollBack();
        }
    }

    void finish() {
        const bool thenRaises = m_step.blocks[0].raises;
        if (thenRaises != m_step.blocks[1].raises) return finishAsCheck(thenRaises ? 0 : 1);
        m_recorder.insertPoint().block->raises |= thenRaises;

        Changes merged;
        for (const Changes& changes : m_changes) {
            for (const auto& [cell, term] : changes)
                if (!merged.contains(cell))
                    merged[cell] = merge(m_heap.get(cell, m_changes[0]), m_heap.get(cell, m_changes[1]));
        }
        m_heap.apply(merged);
        m_step.effect = std::max(effectOf(m_step.blocks[0]), effectOf(m_step.blocks[1]));
    }

private:
    void finishAsCheck(std::size_t failing) {
        const Block surviving = std::exchange(m_step.blocks[1 - failing], {});
        std::vector<Step*>& steps = m_recorder.insertPoint().block->steps;
        m_heap.budget().spend(surviving.steps.size());
        steps.insert(steps.end(), surviving.steps.begin(), surviving.steps.end());
        m_heap.apply(m_changes.at(1 - failing));

        m_step.effect = effectOf(m_step.blocks[failing]);
        if (m_step.effect == Step::Effect::Computes) return;
        m_step.op = kRaise;
        m_step.operands[0].name = failing == 0 ? "if" : "unless";
        m_step.operands.push_back({"msg", messageOf(m_step.blocks[failing])});
        m_step.blocks.clear();
    }

    /// The text of the exception that ends `block`, before it is formatted.
    Term messageOf(const Block& block) {
        const Step* source = nullptr;
        for (const Step* step : block.steps)
            if (step->op == kRaise) source = step;
        // Both the raise and `format` take the text first.
        for (int hop = 0; hop < 2 && source != nullptr && !source->operands.empty(); ++hop) {
            const Term& text = source->operands[0].term;
            if (text.is<TextConstant>()) return text;
            source = m_recorder.producerOf(text);
        }
        return makeString("");
    }

    Term merge(const Term& a, const Term& b) {
        const StepBudget::Level level(m_heap.budget());
        if (a == b) return a;
        if (a.is<Unset>() || b.is<Unset>()) return Unset();
        if (a.is<Mutable>() || b.is<Mutable>())
            return m_heap.makeMutable(merge(m_heap.contentOf(a, m_changes[0]), m_heap.contentOf(b, m_changes[1])));

        const bool oneSided = a.is<Placeholder>() || b.is<Placeholder>();
        const Term& given = a.is<Placeholder>() ? b : a;
        if (const Sequence* form = given.sequence();
            form != nullptr && (oneSided || haveSameStructure(form, b.sequence()))) {
            const auto item = [](const Term& side, std::size_t index) -> const Term& {
                return side.sequence() != nullptr ? side.sequence()->items[index] : side;
            };
            Terms items;
            for (std::size_t index = 0; index < form->items.size(); ++index)
                items.push_back(merge(item(a, index), item(b, index)));
            return makeSequence(form->kind, std::move(items), form->type);
        }
        return oneSided && !given.is<Proxy>() && given.object() == nullptr ? given : addOutput({a, b});
    }

    Term addOutput(Terms results) {
        for (const std::size_t arm : {0, 1})
            m_recorder.recordInto(m_step.blocks[arm],
                                  [&] { results[arm] = m_recorder.singleValue(results[arm], m_changes.at(arm)); });
        const ProxyId output = addMergeProxy(m_recorder, m_step, results[0], results[1]);
        m_step.merges.push_back({output, std::move(results)});
        return Proxy{output};
    }

    Recorder& m_recorder;
    Heap& m_heap;
    Step& m_step;
    std::array<Changes, 2> m_changes;
};

/// One attempt at recording a loop. `carried` has the cells that earlier attempts found its body to change, each with
/// what the body left in it.
class LoopAttempt {
public:
    LoopAttempt(Recorder& recorder, const Changes& carried)
        : m_recorder(recorder), m_heap(recorder.heap()), m_step(recorder.makeStep("prim::Loop")) {
        m_step.blocks.resize(1);
        m_step.counter = recorder.addProxy("int", &m_step);
        for (const auto& [cell, sample] : carried)
            std::tie(m_inside[cell], m_after[cell]) = carry(m_heap.get(cell), sample);
    }

    /// Returns all that the body changed.
    Changes run(const std::function<Term(const Term&)>& body) {
        Heap::Transaction transaction(m_heap);
        m_recorder.recordInto(m_step.blocks[0], [&] {
            m_heap.apply(m_inside);
            m_step.nextCondition = m_recorder.singleValue(body(Proxy{m_step.counter}));
            for (const auto& [cell, form] : m_inside) takeResults(form, m_heap.get(cell));
        });
        return transaction.rollBack();
    }

    void finish(const Term& limit, const Term& condition) {
        if (!limit.is<Unset>()) m_step.operands.push_back({"max_trip_count", m_recorder.singleValue(limit)});
        if (!condition.is<Unset>()) m_step.operands.push_back({"condition", m_recorder.singleValue(condition)});
        m_step.effect = effectOf(m_step.blocks[0]);
        m_recorder.insertPoint().block->steps.push_back(&m_step);
        m_heap.apply(m_after);
    }

private:
    /// What stands for `initial` inside the loop, and after it. A tuple is carried item by item.
    std::pair<Term, Term> carry(const Term& initial, const Term& sample) {
        const StepBudget::Level level(m_heap.budget());
        const Sequence* form = initial.sequence();
        if (haveSameStructure(form, sample.sequence()) && form->kind == Sequence::Kind::Tuple) {
            Terms inside(form->items.size());
            Terms after(inside.size());
            for (std::size_t index = 0; index < inside.size(); ++index)
                std::tie(inside[index], after[index]) = carry(form->items[index], sample.sequence()->items[index]);
            return {makeTuple(std::move(inside)), makeTuple(std::move(after))};
        }
        Merge merge{.initial = m_recorder.singleValue(initial)};
        merge.input = addMergeProxy(m_recorder, m_step, merge.initial, sample);
        merge.output = addMergeProxy(m_recorder, m_step, merge.initial, sample);
        m_step.merges.push_back(merge);
        if (!initial.is<Mutable>()) return {Proxy{merge.input}, Proxy{merge.output}};
        return {m_heap.makeMutable(Proxy{merge.input}), m_heap.makeMutable(Proxy{merge.output})};
    }

    void takeResults(const Term& form, const Term& last) {
        const Sequence* tuple = form.sequence();
        if (tuple == nullptr) {
            m_step.merges[m_resultCount++].results = {m_recorder.singleValue(last)};
            return;
        }
        const Terms items = m_recorder.unpack(last, tuple->items.size());
        for (std::size_t index = 0; index < items.size(); ++index) takeResults(tuple->items[index], items[index]);
    }

    Recorder& m_recorder;
    Heap& m_heap;
    Step& m_step;
    Changes m_inside;
    Changes m_after;
    std::size_t m_resultCount = 0;
};

} // namespace

void recordBranch(Recorder& recorder, const Term& condition, const Body& then, const Body& otherwise) {
    if (const bool* known = condition.as<bool>()) return *known ? then() : otherwise();
    Branch(recorder, condition, {&then, &otherwise}).finish();
}

void recordLoop(Recorder& recorder, const Term& limit, const Term& condition,
                const std::function<Term(const Term&)>& body) {
    // A carried value is no longer a constant, so the body may take another branch and change yet another cell. Try
    // again until no new cell is changed.
    for (Changes carried;;) {
        const std::size_t known = carried.size();
        LoopAttempt attempt(recorder, carried);
        for (const auto& change : attempt.run(body))
            if (!recorder.heap().get(change.first).is<Unset>()) carried.insert(change);
        if (carried.size() == known) return attempt.finish(limit, condition);
    }
}

} // namespace netlens::torchscript
