#pragma once

#include "core/analysis/terms/builder.h"

// Tensor operations on `Operand`s. Each adds the terms that it needs to the builder, in their canonical form, and
// gives its result as an operand. If all operands are constants, the result is usually a constant too.
namespace netlens::terms {

// ---- Functions of elements (arithmetic.cpp). Operands are broadcast by numpy's rules.

/// The operands are as in `ops::Elementwise`, with an infinity for a bound that a clamp lacks. `integral` says that
/// the result has an integer type.
[[nodiscard]] Operand elementwise(Builder& builder, Function function, std::vector<Operand> operands,
                                  bool integral = false);
[[nodiscard]] Operand gelu(Builder& builder, const Operand& input, bool byTanh);
/// Rounds towards zero.
[[nodiscard]] Operand truncated(Builder& builder, const Operand& input);
/// 1 where the input is not 0.
[[nodiscard]] Operand asBool(Builder& builder, const Operand& input);
[[nodiscard]] Extents broadcastShape(const Extents& a, const Extents& b);

// ---- Scaling and shifting (scaling.cpp)

/// The operand's value, if it is a constant that is one number broadcast to its shape.
[[nodiscard]] std::optional<Approximate> numberOf(const Operand& operand);
/// `operand * factor + offset`, of an operand that is no constant.
[[nodiscard]] Operand withFactorAndOffset(Operand operand, Approximate factor, Approximate offset);
/// If the operand has no offset, sets its factor to 1 and gives the old factor. Otherwise it gives 1.
[[nodiscard]] Approximate takeFactor(Operand& operand);
/// `input * scale + shift`. Constants are folded into the layer that gives `input`, where that is possible. If the
/// present node is a batch norm, `batchNorm` holds its arguments.
[[nodiscard]] Operand scaled(Builder& builder, const Operand& input, const Operand& scale, const Operand& shift,
                             std::vector<Argument> batchNorm = {});

// ---- Products and normalizations (layers.cpp)

/// A matrix product, by the rules of numpy's `matmul`. A product with one constant matrix becomes a linear layer.
[[nodiscard]] Operand product(Builder& builder, Operand left, Operand right);
[[nodiscard]] Operand einsum(Builder& builder, std::string_view equation, const Operand& left, const Operand& right);
[[nodiscard]] Operand softmax(Builder& builder, Function function, const Operand& input, const Extents& axes);
/// Reshapes the input to `rows` rows and normalizes each, without a scale or a bias: as a layer norm if `centred`, and
/// else as an RMS norm.
[[nodiscard]] Operand normalized(Builder& builder, const Operand& input, std::int64_t rows, bool centred,
                                 Approximate epsilon);
/// The reduced axes stay, with size 1.
[[nodiscard]] Operand reduced(Builder& builder, Function function, const Operand& input, Extents axes);

struct AttentionOperands {
    Operand query;
    Operand key;
    Operand value;
    std::optional<Operand> mask;
    bool maskIsBool = false;
    std::optional<Approximate> scale;
    bool causal = false;
};
[[nodiscard]] Operand attention(Builder& builder, const AttentionOperands& operands);

// ---- Images, as [batch, channels, axes...] (images.cpp)

/// `outputSize` is used if the operation has no windows.
[[nodiscard]] Operand convolution(Builder& builder, const ops::Convolution& op, Operand input, Operand filter,
                                  const Extents& outputSize);
[[nodiscard]] Operand pooled(Builder& builder, const ops::Pooling& op, const Operand& input);
[[nodiscard]] Operand resized(Builder& builder, const ops::Resize& op, const Operand& input);
[[nodiscard]] Operand shuffled(Builder& builder, const ops::BlockShuffle& op, const Operand& input);

// ---- Joining and indexing (indexing.cpp)

[[nodiscard]] Operand concatenated(Builder& builder, std::vector<Operand> inputs, std::size_t axis);
[[nodiscard]] Operand gathered(Builder& builder, const Operand& input, const Operand& indices, std::size_t axis);
/// As numpy's `input[i, j]` with tensors for indices. A missing index takes all of its axis.
[[nodiscard]] Operand indexed(Builder& builder, const Operand& input, std::span<const std::optional<Operand>> indices);
[[nodiscard]] Operand padded(Builder& builder, const ops::Pad& op, Operand input, Approximate value);
[[nodiscard]] Operand runningSum(Builder& builder, const Operand& input, std::size_t axis);
/// The constant `start, start + step, ...` of `count` elements.
[[nodiscard]] Operand arange(Builder& builder, Approximate start, Approximate step, std::int64_t count);
/// True on and below a diagonal, or on and above it.
[[nodiscard]] Operand triangle(Builder& builder, std::int64_t rows, std::int64_t columns, std::int64_t diagonal,
                               bool upper);

} // namespace netlens::terms
