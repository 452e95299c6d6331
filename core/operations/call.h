#pragma once

#include "core/operations/fact.h"

namespace netlens::shapes {

/// Where a `Call` gets its facts. This base class knows only the types that are in the model.
class FactSource {
public:
    explicit FactSource(const Model& model) : m_model(model) {}
    virtual ~FactSource() = default;

    [[nodiscard]] const Model& model() const { return m_model; }
    [[nodiscard]] virtual Fact factOf(ValueId value);
    /// The fact of a tensor that a node has as an attribute.
    [[nodiscard]] virtual Fact factOfTensor(TensorId tensor);
    /// The results of a subgraph on these inputs; nothing if it is certain to fail.
    [[nodiscard]] virtual std::optional<Facts> run(GraphId graph, const Facts& inputs);
    /// Whether enough of the budget of steps is left to unroll a loop further.
    [[nodiscard]] virtual bool hasTimeToSpare() const { return false; }
    /// If `value` is a result of a branch whose arm is known, the value that this arm returns for it; else `value`.
    [[nodiscard]] virtual ValueId originOf(ValueId value) const { return value; }
    /// Is told by a rule how often its node runs a subgraph.
    virtual void noteRuns(GraphId /*graph*/, const Int& /*count*/) {}
    /// Is called for each attribute that a rule reads.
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
    /// A rule's result for an operator whose later outputs are optional: `leading` is cut to the node's number of
    /// outputs, or filled up with unknown facts.
    [[nodiscard]] Fact results(Facts leading) const;
    /// The first result as the model has it, for FLOPs rules.
    [[nodiscard]] Fact output() const;
    [[nodiscard]] Sizes outputShape() const { return output().asShape(); }

    [[nodiscard]] Fact factOf(ValueId value) const;
    /// For each input of a subgraph, the fact of the value that it is bound to.
    [[nodiscard]] Facts boundInputs(std::size_t subgraph) const;
    /// Infers a subgraph's results, as `FactSource::run` does. The values in the subgraph keep the facts of its last
    /// run, so a rule that runs it several times must end with the most general inputs.
    [[nodiscard]] std::optional<Facts> run(std::size_t subgraph, const Facts& inputs) const;
    /// Says how often this run of the node runs a subgraph.
    void noteRuns(std::size_t subgraph, const Int& count) const;
    /// Whether a loop may be unrolled further.
    [[nodiscard]] bool hasTimeToSpare() const { return m_source.hasTimeToSpare(); }

private:
    [[nodiscard]] const Port* port(std::string_view name) const;
    [[nodiscard]] Facts factsOf(const Port& port) const;
    /// A list that mixes literals and values is stored twice: the port has the values, and the attribute has the
    /// literals, with each value's name in its place. This puts the two together.
    [[nodiscard]] Fact mixedList(const Port& port, const Datum& literal) const;

    FactSource& m_source;
    const Node& m_node;
};

} // namespace netlens::shapes
