#pragma once

#include "core/model/model.h"

#include <unordered_map>

namespace netlens {

/// The size of a value of this type. It is 0 for what is no tensor, and nothing if the element type or a size is
/// unknown.
[[nodiscard]] std::optional<std::uint64_t> bytesOf(const Type& type);

/// Makes a memory plan of one arena from nodes in their order of execution: a value lives from the step that writes it
/// to the last that reads it. The model need not be finished.
class Lifetimes {
public:
    explicit Lifetimes(const Model& model) : m_model(model) {}

    /// Starts the node's step, in which its inputs are alive.
    void addStep(NodeId node);
    /// Gives the value a block from the present step on, or from the first step if none has started. `kNone` stands for
    /// the step's own workspace.
    void allocate(ValueId value, std::uint64_t offset, std::uint64_t size);
    /// Makes `value` another name for the memory of `owner`, if that has any.
    void share(ValueId value, ValueId owner);
    /// Keeps the value alive up to the present step.
    void use(ValueId value);
    /// Null if the value has no memory in the plan.
    [[nodiscard]] const MemoryPlan::Block* blockOf(ValueId value) const;

    /// The graph's outputs live to the end. A plan with no steps or no blocks has no arena either.
    [[nodiscard]] MemoryPlan finish(const Graph& graph, MemoryPlan::Arena arena) &&;

private:
    [[nodiscard]] std::uint32_t indexOfBlock(ValueId value) const;
    [[nodiscard]] std::uint32_t step() const { return m_plan.steps.empty() ? 0 : m_plan.steps.size() - 1; }

    const Model& m_model;
    MemoryPlan m_plan;
    std::unordered_map<ValueId, std::uint32_t> m_blocks;
};

} // namespace netlens
