#pragma once

#include "core/operations/contents.h"
#include "formats/onnx/rules/rules.h"

// ONNX's operands and results go by position, and any of them may be left out.
namespace netlens::onnx::rules {

using namespace ops;

constexpr std::size_t kNoOperand = SIZE_MAX;

/// The operand at `position`, or None if it is left out. One of which nothing is known is taken for a tensor.
[[nodiscard]] Fact operand(const Call& call, std::size_t position);
/// The same, with unknown sizes if its shape is not known and must have this rank.
[[nodiscard]] Fact operandOfRank(const Call& call, std::size_t position, std::size_t rank);
[[nodiscard]] Sizes operandShape(const Call& call, std::size_t position);
/// An argument that older operator sets have as an attribute, and newer ones as an operand.
[[nodiscard]] Fact attributeOrOperand(const Call& call, std::string_view name, std::size_t position);
/// Likewise for a list of whole numbers, which is empty if it is left out.
[[nodiscard]] Sizes integerArgument(const Call& call, std::string_view name, std::size_t position);
[[nodiscard]] DType dtypeArgument(const Call& call, std::string_view name, DType fallback = {});
/// A rule's result, from the facts of all results that the operator can have.
[[nodiscard]] Fact resultsByPosition(const Call& call, const Facts& results);

/// A rule for one result with the first operand's dtype and shape.
[[nodiscard]] Fact likeFirstOperand(const Call& call);
/// A tensor of the first operand's dtype.
[[nodiscard]] Fact withShapeOf(const Call& call, Sizes shape);
/// The FLOPs of an operator that has products, which netlens cannot count.
[[nodiscard]] Int uncountedFlops(const Call& call);

[[nodiscard]] Windows windowsOf(const Call& call, const Sizes& kernel);
/// `filter`, `bias`, `right` and `addend` are positions of operands. They vary, because quantized operators have scales
/// and zero points in between.
[[nodiscard]] Convolution convolutionOf(const Call& call, std::size_t filter, std::size_t bias);
[[nodiscard]] MatrixProduct productOf(const Call& call, std::size_t right, std::size_t addend);
[[nodiscard]] Pooling windowedPooling(const Call& call);
[[nodiscard]] Pooling globalPooling(const Call& call);
[[nodiscard]] Recurrent recurrentLayer(const Call& call);

} // namespace netlens::onnx::rules
