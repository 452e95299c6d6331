#pragma once

#include "core/analysis/lifting/dataflow.h"

namespace netlens::lifting {

// These bound the work of each attempt, and so keep lifting linear.
constexpr std::size_t kMostNodesInPattern = 128;
constexpr std::size_t kMostReadersTried = 16;

/// What the patterns share: walking along a graph's edges, and making a unit of the nodes that they found.
///
/// Walking skips *transparent* nodes: no-ops, quantize and dequantize pairs, and casts between two float types.
class Matcher {
public:
    /// A pattern as it was found, before frames split it.
    struct Claim {
        Unit::Step step;
        std::vector<NodeId> nodes; ///< the first gives the result
    };

    /// If `claims` is given, each pattern that `claim` accepts is appended to it.
    Matcher(Dataflow& flow, Lifting& lifting, std::vector<Claim>* claims = nullptr);

    [[nodiscard]] Dataflow& flow() const { return m_flow; }
    [[nodiscard]] Lifting& lifting() const { return m_lifting; }

    /// Whether the node is an operation or a change of layout that belongs to no unit yet. False for `kNone`.
    [[nodiscard]] bool isFree(NodeId node) const;
    [[nodiscard]] bool isLayout(NodeId node) const { return isFree(node) && m_lifting.roles[node] == NodeRole::Layout; }

    /// The value before any transparent nodes; `kNone` for a literal.
    [[nodiscard]] ValueId origin(ValueId value) const {
        return value == kNone ? kNone : m_origins[m_flow.source(value)];
    }
    [[nodiscard]] ValueId origin(const Fact& operand) const { return origin(operand.source); }
    /// The producer of the value's `origin`, if that node `isFree`; else `kNone`.
    [[nodiscard]] NodeId freeProducer(ValueId value) const;
    [[nodiscard]] NodeId freeProducer(const Fact& operand) const { return freeProducer(operand.source); }
    /// The only node that needs the value, past transparent ones, if it is free; else `kNone`.
    [[nodiscard]] NodeId soleReader(ValueId value) const;
    /// The `soleReader` of the node's first result. `node` may be `kNone`.
    [[nodiscard]] NodeId next(NodeId node) const { return node == kNone ? kNone : soleReader(m_flow.output(node)); }
    /// The first few nodes that need the value, past transparent ones.
    [[nodiscard]] std::vector<NodeId> readers(ValueId value) const;

    /// Whether the value is a weight, a size or a literal.
    [[nodiscard]] bool isFixed(ValueId value) const;
    /// Whether the operand is fixed and has a single element.
    [[nodiscard]] bool isScalar(const Fact& operand) const;
    /// The number that a scalar operand is.
    [[nodiscard]] std::optional<double> scalar(const Fact& operand) const;

    /// The operands of a free node that computes this element-wise function, with nothing fused into it; else empty.
    [[nodiscard]] Facts operands(NodeId node, Function function) const;
    /// If the node is this function of `value` and one more operand, in either order: that operand.
    [[nodiscard]] std::optional<Fact> otherOperand(NodeId node, Function function, ValueId value) const;

    /// A value that is multiplied or divided by a scalar.
    struct Scaled {
        ValueId value = kNone;
        std::optional<double> factor; ///< nothing if it is computed from sizes
    };
    [[nodiscard]] std::optional<Scaled> scaled(NodeId node) const;

    /// Makes a unit of `last` and all between it and the step's operands, or one for each part if frames split them.
    /// Fails if another node needs a value in there, or if one of those nodes is taken or lies across the border of a
    /// branch or a loop. As an exception, the graph may return the results of the nodes in `exposed`, or write them to
    /// its state.
    bool claim(Unit::Step step, NodeId last, std::span<const NodeId> exposed = {});

private:
    [[nodiscard]] bool isTransparent(NodeId node) const;
    [[nodiscard]] bool isOnlyReturned(NodeId node) const;
    [[nodiscard]] bool collect(const Unit::Step& step, std::vector<NodeId>& nodes, std::vector<ValueId>& borders) const;
    [[nodiscard]] GraphId unframedGraphOf(NodeId node) const;
    [[nodiscard]] std::vector<std::vector<NodeId>> partsOf(std::vector<NodeId> nodes) const;
    void addPart(Unit::Step step, std::span<const NodeId> nodes, Unit::Kind kind);
    void addOuterCasts(std::vector<NodeId>& nodes, const std::vector<ValueId>& borders) const;

    Dataflow& m_flow;
    Lifting& m_lifting;
    std::vector<Claim>* m_claims;
    std::vector<ValueId> m_origins;
};

/// Whether a constant in a file equals `wanted`, allowing for rounding to `dtype` and for authors who write few digits.
[[nodiscard]] bool isNear(double number, double wanted, const DType& dtype);

/// Adds a unit, and gives it the nodes.
UnitId addUnit(Lifting& lifting, Unit unit, std::span<const NodeId> nodes);

} // namespace netlens::lifting
