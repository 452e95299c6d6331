#pragma once

#include "core/operations/fact.h"

namespace netlens::shapes {

/// Where a `Call` gets its facts. This one knows the model's types and no more.
class FactSource {
public:
    explicit FactSource(const Model& model) : m_model(model) {}
    virtual ~FactSource() = default;

    [[nodiscard]] const Model& model() const { return m_model; }
    [[nodiscard]] virtual Fact factOf(ValueId value);
    /// Of a tensor that is an attribute.
    [[nodiscard]] virtual Fact factOfTensor(TensorId tensor);
    /// The results of a subgraph on these inputs; nothing if it is certain to fail.
    [[nodiscard]] virtual std::optional<Facts> run(GraphId graph, const Facts& inputs);
    [[nodiscard]] virtual bool hasTimeToSpare() const { return false; }
    /// The value that `value` is for certain, if it is the result of a branch whose arm is known; else itself.
    [[nodiscard]] virtual ValueId originOf(ValueId value) const { return value; }
    virtual void noteRuns(GraphId /*graph*/, const Int& /*count*/) {}
    /// Hears of each attribute that a rule reads.
    virtual void noteRead(const Datum& /*attribute*/) {}

private:
    const Model& m_model;
};

/// Ends the rule of an operator that never returns, such as one that raises an exception.
class NeverReturns : public Undecided {};

/// Ends a rule that is not written for this use of its operator.
class NotCovered : public Undecided {};

/// One node as its rules see it. Arguments go by name, whether they are values or attributes; one that the node leaves
/// out is None, and gives the fallback where there is one. Whatever is not known throws `Undecided`.
class Call {
public:
    Call(FactSource& source, const Node& node) : m_source(source), m_node(node) {}

    [[nodiscard]] const Model& model() const { return m_source.model(); }
    [[nodiscard]] const Node& node() const { return m_node; }
    [[nodiscard]] const Operator& op() const { return model().operatorOf(m_node); }

    /// Whether the node names this argument, even as None.
    [[nodiscard]] bool has(std::string_view name) const;
    [[nodiscard]] Fact arg(std::string_view name) const;
    [[nodiscard]] Fact arg(std::string_view name, Fact fallback) const;
    /// The attribute of this name, whatever the node's ports; null if there is none.
    [[nodiscard]] const Datum* attribute(std::string_view name) const;
    /// Whether the argument is something other than None.
    [[nodiscard]] bool given(std::string_view name) const;
    /// The items of an argument that is a list. A port with one value may be the list or its only item.
    [[nodiscard]] Facts list(std::string_view name) const;
    /// The values in an argument, however they nest, without its literals.
    [[nodiscard]] Facts valuesIn(std::string_view name) const;
    /// The one value that an argument is, traced through branches that are decided; `kNone` for a literal or a list.
    [[nodiscard]] ValueId valueOf(std::string_view name) const;
    [[nodiscard]] Sizes shape(std::string_view name) const { return arg(name).asShape(); }
    [[nodiscard]] Sizes ints(std::string_view name, Sizes fallback = {}) const;
    [[nodiscard]] Int number(std::string_view name, Int fallback = {}) const;
    [[nodiscard]] std::int64_t integer(std::string_view name, Int fallback = {}) const;
    [[nodiscard]] bool flag(std::string_view name, bool fallback = false) const;
    [[nodiscard]] std::string_view text(std::string_view name, std::string_view fallback = {}) const;

    // Values by position, through all ports.
    [[nodiscard]] Facts inputs() const;
    [[nodiscard]] Fact input(std::size_t index) const;
    /// The first value of an input port, by the port's position; None if it has none.
    [[nodiscard]] Fact inputOfPort(std::size_t index) const;
    [[nodiscard]] std::size_t outputCount() const;
    /// A rule's result for an operator whose later outputs are optional; those beyond `leading` are unknown.
    [[nodiscard]] Fact results(Facts leading) const;
    /// The first result as the model has it, for FLOPs rules.
    [[nodiscard]] Fact output() const;
    [[nodiscard]] Sizes outputShape() const { return output().asShape(); }

    [[nodiscard]] Fact factOf(ValueId value) const;
    /// For each input of a subgraph, the fact of the value that it is bound to.
    [[nodiscard]] Facts boundInputs(std::size_t subgraph) const;
    /// Works through a subgraph. Its values keep the facts of the last run, so that must be the most general.
    [[nodiscard]] std::optional<Facts> run(std::size_t subgraph, const Facts& inputs) const;
    /// Says how often this run of the node runs a subgraph.
    void noteRuns(std::size_t subgraph, const Int& count) const;
    /// Whether a loop may go on being followed round by round.
    [[nodiscard]] bool hasTimeToSpare() const { return m_source.hasTimeToSpare(); }

private:
    [[nodiscard]] const Port* port(std::string_view name) const;
    [[nodiscard]] Facts factsOf(const Port& port) const;
    /// A list of literals and values is both a port and an attribute, in which the values' names mark their places.
    [[nodiscard]] Fact mixedList(const Port& port, const Datum& literal) const;

    FactSource& m_source;
    const Node& m_node;
};

} // namespace netlens::shapes
