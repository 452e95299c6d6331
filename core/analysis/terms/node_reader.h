#pragma once

#include "core/analysis/lifting/matcher.h"
#include "core/analysis/terms/values.h"

namespace netlens::terms {

/// Turns what one stored node does into operands. Each function throws `shapes::Undecided` if it cannot.
class NodeReader {
public:
    NodeReader(lifting::Dataflow& flow, Values& values, Builder& builder, Computation& computation, NodeId node)
        : m_flow(flow), m_values(values), m_builder(builder), m_computation(computation), m_node(node),
          m_output(flow.output(node)) {}

    /// Gives an operand for the node's first result, or for each result of a split.
    [[nodiscard]] std::vector<Operand> read(const ops::Operation& operation);
    /// Applies a function that is fused into the node to its `result`.
    [[nodiscard]] Operand readFusion(const ops::Fusion& fusion, const Operand& result, bool channelsLast);
    /// Gives the result of an activation or a norm that is spelled out in several nodes, of which this is the last.
    [[nodiscard]] Operand readPattern(const Unit::Step& step);
    /// Records that `result` is quantized to `dtype`, with the range that this assumes. The two constants have one
    /// shape.
    void noteQuantized(const Operand& result, const DType& dtype, const Constant& scales, const Constant& zeroPoints);

private:
    /// Whether it is a type such as qint8, whose tensors hold their own scale and so stand for real numbers.
    [[nodiscard]] static bool carriesScale(const DType& dtype) { return dtype.name.starts_with('q'); }

    // In node_reader.cpp
    template <typename Op>
    [[nodiscard]] Operand resultOf(const Op& /*op*/) {
        throw shapes::Undecided();
    }
    [[nodiscard]] Operand resultOf(const ops::Convolution& op);
    [[nodiscard]] Operand resultOf(const ops::Linear& op);
    [[nodiscard]] Operand resultOf(const ops::MatrixProduct& op);
    [[nodiscard]] Operand resultOf(const ops::Einsum& op);
    [[nodiscard]] Operand resultOf(const ops::Attention& op);
    [[nodiscard]] Operand resultOf(const ops::Pooling& op);
    [[nodiscard]] Operand resultOf(const ops::Resize& op);
    [[nodiscard]] Operand resultOf(const ops::Elementwise& op);
    [[nodiscard]] Operand resultOf(const ops::Softmax& op);
    [[nodiscard]] Operand resultOf(const ops::Normalization& op);
    [[nodiscard]] Operand resultOf(const ops::Dropout& op);
    [[nodiscard]] Operand resultOf(const ops::Reduction& op);
    [[nodiscard]] Operand resultOf(const ops::RunningSum& op);
    [[nodiscard]] Operand normalization(const ops::Normalization& op, const Operand& input);
    /// Broadcasts a list of numbers along `axis` of the input's shape.
    [[nodiscard]] Operand alongAxis(const Operand& numbers, const Operand& input, std::size_t axis);
    /// Whether the node's result is of plain integers, and not of quantized numbers or truth values.
    [[nodiscard]] bool givesIntegers() const;
    [[nodiscard]] Operand activation(Function function, std::vector<Operand> operands, bool approximates);

    // In node_reader_layout.cpp
    [[nodiscard]] Operand resultOf(const ops::Cast& op);
    [[nodiscard]] Operand resultOf(const ops::Requantize& op);
    [[nodiscard]] Operand resultOf(const ops::Identity& op);
    [[nodiscard]] Operand resultOf(const ops::Reshape& op);
    [[nodiscard]] Operand resultOf(const ops::Transpose& op);
    [[nodiscard]] Operand resultOf(const ops::Expand& op);
    [[nodiscard]] Operand resultOf(const ops::Repeat& op);
    [[nodiscard]] Operand resultOf(const ops::BlockShuffle& op);
    [[nodiscard]] Operand resultOf(const ops::Fill& op);
    [[nodiscard]] Operand resultOf(const ops::Range& op);
    [[nodiscard]] Operand resultOf(const ops::Concatenate& op);
    [[nodiscard]] Operand resultOf(const ops::Slice& op);
    [[nodiscard]] Operand resultOf(const ops::Gather& op);
    [[nodiscard]] Operand resultOf(const ops::Index& op);
    [[nodiscard]] Operand resultOf(const ops::Triangle& op);
    [[nodiscard]] Operand resultOf(const ops::Pad& op);
    [[nodiscard]] std::vector<Operand> partsOf(const ops::Split& op);
    [[nodiscard]] Extents resultShape() const;
    /// The type of the node's result, or `fallback` if that is not known.
    [[nodiscard]] DType resultType(const DType& fallback) const;

    lifting::Dataflow& m_flow;
    Values& m_values;
    Builder& m_builder;
    Computation& m_computation;
    NodeId m_node;
    ValueId m_output;
};

} // namespace netlens::terms
