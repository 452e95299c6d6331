#pragma once

#include "core/operations/operation.h"

// The shape rule and the FLOPs of each operation. They throw `Undecided` where the operands do not say enough, and
// `Misfit` where they cannot fit.
namespace netlens::ops {

// Each gives the result; for several, a list of them.
[[nodiscard]] Fact resultOf(const Convolution& op);
[[nodiscard]] Fact resultOf(const Linear& op);
[[nodiscard]] Fact resultOf(const MatrixProduct& op);
[[nodiscard]] Fact resultOf(const Einsum& op);
[[nodiscard]] Fact resultOf(const Attention& op);
[[nodiscard]] Fact resultOf(const RotaryEmbedding& op);
[[nodiscard]] Fact resultOf(const Recurrent& op);
[[nodiscard]] Fact resultOf(const Pooling& op);
[[nodiscard]] Fact resultOf(const Resize& op);
[[nodiscard]] Fact resultOf(const Elementwise& op);
[[nodiscard]] Fact resultOf(const Softmax& op);
[[nodiscard]] Fact resultOf(const Normalization& op);
[[nodiscard]] Fact resultOf(const Dropout& op);
[[nodiscard]] Fact resultOf(const Reduction& op);
[[nodiscard]] Fact resultOf(const Cast& op);
[[nodiscard]] Fact resultOf(const Requantize& op);
[[nodiscard]] Fact resultOf(const Identity& op);
[[nodiscard]] Fact resultOf(const Reshape& op);
[[nodiscard]] Fact resultOf(const Transpose& op);
[[nodiscard]] Fact resultOf(const Expand& op);
[[nodiscard]] Fact resultOf(const ShapeOf& op);
[[nodiscard]] Fact resultOf(const Concatenate& op);
[[nodiscard]] Fact resultOf(const Split& op);
[[nodiscard]] Fact resultOf(const Slice& op);
[[nodiscard]] Fact resultOf(const Gather& op);
[[nodiscard]] Fact resultOf(const Pad& op);

// Each gives twice the multiply-adds; the other operations have none. `result` is the first result, whose shape a file
// may store where the operands' are not known.
[[nodiscard]] Int flopsOf(const Convolution& op, const Fact& result);
[[nodiscard]] Int flopsOf(const Linear& op, const Fact& result);
[[nodiscard]] Int flopsOf(const MatrixProduct& op, const Fact& result);
[[nodiscard]] Int flopsOf(const Einsum& op, const Fact& result);
[[nodiscard]] Int flopsOf(const Attention& op, const Fact& result);
[[nodiscard]] Int flopsOf(const Recurrent& op, const Fact& result);

/// `Activation` or `Arithmetic`. Nothing for `Function::Other`, which may be either.
[[nodiscard]] std::optional<Category> categoryOfElementwise(Function function);

} // namespace netlens::ops
