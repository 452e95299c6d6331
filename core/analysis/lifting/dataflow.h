#pragma once

#include "core/base/progress.h"
#include "core/layout/hierarchy/lists.h"
#include "core/model/lifting.h"
#include "core/model/nesting.h"
#include "core/operations/names.h"

namespace netlens::lifting {

using namespace ops;

/// One top-level graph with its subgraphs, as lifting reads it. Wrappers and the borders of branches are seen through:
/// each value that it gives is a `source`. A node of a damaged file may lack its input or its result, so a value may be
/// `kNone`, which nothing produces or uses.
class Dataflow {
public:
    /// Infers the shapes that the file leaves out.
    Dataflow(const Model& model, GraphId root, Progress& progress);
    /// Infers all shapes from a fact for each of the graph's inputs.
    Dataflow(const Model& model, GraphId root, std::optional<Facts> inputs, Progress& progress);

    [[nodiscard]] const Model& model() const { return m_model; }
    [[nodiscard]] const Graph& root() const { return m_model.graphs[m_root]; }
    [[nodiscard]] const ScopeTree& scopes() const { return m_scopes; }
    /// Producers come before their readers, except in a cycle, and the nodes of a subgraph before its owner.
    [[nodiscard]] const std::vector<NodeId>& order() const { return m_order; }
    [[nodiscard]] std::uint32_t positionOf(NodeId node) const { return m_positions[node]; }
    [[nodiscard]] GraphId graphOf(NodeId node) const { return m_graphs[node]; }
    /// The node whose subgraph holds `node`, or `kNone`.
    [[nodiscard]] NodeId ownerOf(NodeId node) const { return m_model.graphs[graphOf(node)].owner; }

    /// The value that `value` always is. A loop's carried values stand for themselves.
    [[nodiscard]] ValueId source(ValueId value) const;
    [[nodiscard]] NodeId producer(ValueId value) const { return value == kNone ? kNone : m_producers[value]; }
    /// The values that the node reads, and then the results of its subgraphs.
    [[nodiscard]] std::span<const ValueId> inputs(NodeId node) const { return m_inputs[node]; }
    /// The inputs whose elements the node needs: not those of which it reads only the type or the shape.
    [[nodiscard]] std::span<const ValueId> dataInputs(NodeId node) const;
    [[nodiscard]] std::span<const ValueId> outputs(NodeId node) const { return m_outputs[node]; }
    // The first of each, or `kNone`.
    [[nodiscard]] ValueId input(NodeId node) const { return inputs(node).empty() ? kNone : inputs(node).front(); }
    [[nodiscard]] ValueId output(NodeId node) const { return outputs(node).empty() ? kNone : outputs(node).front(); }
    /// Whether the top-level graph returns the value.
    [[nodiscard]] bool isResult(ValueId value) const { return value != kNone && m_isResult[value]; }
    /// Whether the file stores the value, and the graph does not write it back as state.
    [[nodiscard]] bool isConstant(ValueId value) const { return value != kNone && m_isConstant[value]; }
    /// Whether a control edge starts or ends at the node. Those that start at a mere check do not count.
    [[nodiscard]] bool hasControlEdge(NodeId node) const { return m_hasControlEdge[node]; }

    /// Builds the lists that `uses` gives, without the nodes whose role is `Size` or `Unused`. Call it again after
    /// roles have changed.
    void indexUses(const std::vector<NodeRole>& roles);
    /// The nodes that need the value's elements, in order, each once.
    [[nodiscard]] std::span<const NodeId> uses(ValueId value) const {
        return value == kNone ? std::span<const NodeId>() : m_uses[value];
    }

    [[nodiscard]] const OperatorInfo& info(NodeId node) const { return m_model.operators[m_operators[node]].info; }
    /// The default rules, which claim nothing, if the node's operator has none.
    [[nodiscard]] const OperatorRules& rules(NodeId node) const {
        static constexpr OperatorRules kNoRules;
        return info(node).rules != nullptr ? *info(node).rules : kNoRules;
    }
    /// Whether the node is known to do nothing but compute its results from its inputs.
    [[nodiscard]] bool isPure(NodeId node) const;
    /// Whether the node's operator is this operation, even if its arguments are not known. False for `kNone`.
    template <typename Op>
    [[nodiscard]] bool is(NodeId node) const {
        return node != kNone && rules(node).operationIndex == kOperationIndex<Op>;
    }
    /// Nothing if the node is another operation, or does more than this one.
    template <typename Op>
    [[nodiscard]] std::optional<Op> as(NodeId node) {
        if (!is<Op>(node) || rules(node).fused || !fusionsOf(call(node)).empty()) return std::nullopt;
        std::optional<Operation> operation = operationOf(call(node));
        return operation ? std::optional(std::get<Op>(std::move(*operation))) : std::nullopt;
    }
    [[nodiscard]] FactSource& facts() { return *m_facts; }
    [[nodiscard]] Call call(NodeId node) { return {*m_facts, m_model.nodes[node]}; }

    /// Runs shape inference, even if the file stores every shape, so that `fact` also knows the sizes that nodes
    /// compute as numbers. Only the first call takes time.
    void infer();
    [[nodiscard]] Fact fact(ValueId value) { return value == kNone ? Fact() : m_facts->factOf(value); }
    /// Whether the two are certain to have the same shape.
    [[nodiscard]] bool haveSameShape(ValueId a, ValueId b);
    /// Whether the node is a reshape that is certain to leave the last axis as it is.
    [[nodiscard]] bool keepsLastAxis(NodeId node);
    /// Whether the file says that the value is a number, a text or a list of those.
    [[nodiscard]] bool isPlain(ValueId value) const;
    /// The number that an operand is, or that all its elements are, if that is certain.
    [[nodiscard]] std::optional<double> number(const Fact& operand);

private:
    void indexGraphs();
    void findConstants();
    void sortNodes();
    [[nodiscard]] std::optional<double> numberOf(ValueId value, int depth);
    [[nodiscard]] std::optional<double> numberOf(const Fact& operand, int depth);

    const Model& m_model;
    GraphId m_root;
    ScopeTree m_scopes;
    Progress& m_progress;
    std::unique_ptr<FactSource> m_facts;
    std::optional<Facts> m_givenInputs;
    bool m_isInferred = false;
    std::vector<OperatorId> m_operators; ///< by node: every pass asks for it, and the nodes are far apart in memory
    std::vector<GraphId> m_graphs;       ///< likewise
    std::vector<NodeId> m_producers;     ///< likewise, by value
    std::vector<NodeId> m_order;
    std::vector<std::uint32_t> m_positions; ///< by node: in the order
    std::vector<bool> m_isCarried;          ///< by value: whether it is an input of a loop's body
    std::vector<bool> m_isConstant;         ///< by value
    std::vector<bool> m_isResult;           ///< by value
    std::vector<bool> m_hasControlEdge;     ///< by node
    IndexLists m_inputs;
    IndexLists m_outputs;
    IndexLists m_uses;
    std::unordered_map<TensorId, std::optional<double>> m_numbers;
};

/// Unlike `==`, false for two sizes that are unknown.
[[nodiscard]] bool areEqual(const Int& a, const Int& b);
[[nodiscard]] bool isReal(const DType& dtype);
/// Whether `axis` is certain to be the last one of `tensor`.
[[nodiscard]] bool isLastAxis(const Int& axis, const Fact& tensor);

} // namespace netlens::lifting
