#pragma once

#include "core/model/builder.h"
#include "formats/pytorch/torchscript/trace/draft.h"

#include <functional>

namespace netlens::torchscript {

/// Writes the drafts of a file's graphs.
class Recorder {
public:
    /// The block that new steps go into, and the module call and code that they come from.
    struct InsertPoint {
        Block* block = nullptr;
        ModuleCall* call = nullptr;
        const Statement* statement = nullptr;
        CodePosition position;
    };

    Recorder(Heap& heap, ModelBuilder& builder) : m_heap(heap), m_builder(builder) {}

    [[nodiscard]] Heap& heap() const { return m_heap; }
    [[nodiscard]] ModelBuilder& builder() const { return m_builder; }
    /// The version of the file's format, which decides what some operators mean.
    [[nodiscard]] std::int64_t& formatVersion() { return m_formatVersion; }
    [[nodiscard]] InsertPoint& insertPoint() { return m_insertPoint; }
    [[nodiscard]] ProxyFacts& facts(ProxyId proxy) { return m_proxies[proxy]; }
    /// Null unless `term` is the result of a step.
    [[nodiscard]] Step* producerOf(const Term& term);

    /// Runs `work` with new steps going to `block`.
    void recordInto(Block& block, const std::function<void()>& work);
    ModuleCall& addCall(Object& module, ModuleCall* caller);
    /// A lasting copy of the present position, for the steps of a function that is called from there.
    [[nodiscard]] const CodePosition* keepPosition() { return &m_positions.emplace_back(m_insertPoint.position); }

    /// A step that is in no block yet.
    Step& makeStep(std::string_view op);
    /// Adds a step to the current block, with snapshots of its operands.
    Step& addStep(std::string_view op, std::vector<Operand> operands, Step::Effect effect = Step::Effect::None);
    ProxyId addProxy(std::string_view type, Step* producer = nullptr);
    /// Adds a result to `step`, and returns it as `termOf` does.
    Term addResult(Step& step, std::string_view type, std::string_view port = {});
    /// `proxy` as a variable should hold it: a list or dict is wrapped, so that changes to it can be followed.
    [[nodiscard]] Term termOf(ProxyId proxy);

    /// A copy of `term` that later assignments cannot change: as it is now, or as it was after `changes`.
    [[nodiscard]] Term snapshot(const Term& term, const Changes& changes = {});
    /// A snapshot that is one value or a constant; adds the step that builds a container of values.
    [[nodiscard]] Term singleValue(const Term& term, const Changes& changes = {});
    /// The `count` items of a list or tuple.
    [[nodiscard]] Terms unpack(const Term& term, std::size_t count);
    [[nodiscard]] std::string_view typeOf(const Term& term);

private:
    Term snapshotOfObject(const Object& object, const Changes& changes);
    std::string_view typeOfSequence(const Sequence& sequence);

    Heap& m_heap;
    ModelBuilder& m_builder;
    InsertPoint m_insertPoint;
    std::int64_t m_formatVersion = INT64_MAX;
    std::deque<Step> m_steps;
    std::deque<ProxyFacts> m_proxies;
    std::deque<ModuleCall> m_calls;
    std::deque<CodePosition> m_positions;
};

} // namespace netlens::torchscript
