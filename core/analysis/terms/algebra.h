#pragma once

#include "core/analysis/terms/builder.h"

// Operations on operands. Each gives its result in the one form that `Computation` has for it, and works out what
// depends on no input.
namespace netlens::terms {

// ---- Functions of elements (arithmetic.cpp). Operands are broadcast by numpy's rules.

/// The operands are as in `ops::Elementwise`, with an infinity for a bound that a clamp lacks. `whole` says that the
/// result is of integers.
[[nodiscard]] Operand elementwise(Builder& builder, Function function, std::vector<Operand> operands,
                                  bool whole = false);
[[nodiscard]] Operand gelu(Builder& builder, const Operand& input, bool byTanh);
/// Rounds towards zero.
[[nodiscard]] Operand truncated(Builder& builder, const Operand& input);
/// 1 where the input is not 0.
[[nodiscard]] Operand asBool(Builder& builder, const Operand& input);
[[nodiscard]] Extents broadcastShape(const Extents& a, const Extents& b);

// ---- Scaling and shifting (scaling.cpp)

/// The number that an operand is everywhere, if it is a constant that only repeats one.
[[nodiscard]] std::optional<Approximate> numberOf(const Operand& operand);
/// `operand * factor + offset`, of an operand that is no constant.
[[nodiscard]] Operand withNumbers(Operand operand, Approximate factor, Approximate offset);
/// `input * scale + shift`, by constants. `batchNorm` holds the arguments of the node if it is one.
[[nodiscard]] Operand scaled(Builder& builder, const Operand& input, const Operand& scale, const Operand& shift,
                             std::vector<Argument> batchNorm = {});

// ---- Products and normalizations (layers.cpp)

/// By numpy's rules. With a constant matrix it is a linear layer.
[[nodiscard]] Operand product(Builder& builder, Operand left, Operand right);
[[nodiscard]] Operand einsum(Builder& builder, std::string_view equation, const Operand& left, const Operand& right);
[[nodiscard]] Operand softmax(Builder& builder, Function function, const Operand& input, const Extents& axes);
/// Of each of `rows` equal runs of the input's elements, without a scale or a bias.
[[nodiscard]] Operand normalized(Builder& builder, const Operand& input, std::int64_t rows, bool centred,
                                 Approximate epsilon);
/// Keeps the axes.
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
/// An index that is nothing takes all of its axis.
[[nodiscard]] Operand indexed(Builder& builder, const Operand& input, std::span<const std::optional<Operand>> indices);
[[nodiscard]] Operand padded(Builder& builder, const ops::Pad& op, Operand input, Approximate value);
[[nodiscard]] Operand runningSum(Builder& builder, const Operand& input, std::size_t axis);
[[nodiscard]] Operand steps(Builder& builder, Approximate start, Approximate step, std::int64_t count);
/// True on and below a diagonal, or on and above it.
[[nodiscard]] Operand triangle(Builder& builder, std::int64_t rows, std::int64_t columns, std::int64_t diagonal,
                               bool upper);

} // namespace netlens::terms
