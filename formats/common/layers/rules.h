#pragma once

#include "core/operations/names.h"
#include "formats/common/rules/subscripts.h"
#include "formats/common/rules/tensors.h"

// Parts of operator tables whose operands go by position.
namespace netlens::layers {

using namespace ops;
using namespace rules;

/// An input by position; None if there is none. An input whose kind is unknown is taken to be a tensor.
[[nodiscard]] Fact operand(const Call& call, std::size_t position);
/// The whole numbers in an input, which may be unknown; none if there is no such input.
[[nodiscard]] Sizes integersAt(const Call& call, std::size_t position);
/// The axis that an input of one element names.
[[nodiscard]] std::int64_t axisAt(const Call& call, std::size_t position);
/// A tensor of the first input's dtype.
[[nodiscard]] Fact resultIn(const Call& call, Sizes shape);
/// Reshapes a vector with one number for each channel to [channels, 1, ...], so that it broadcasts over the `axes` axes
/// that follow the channels.
[[nodiscard]] Fact perChannel(Fact vector, std::int64_t axes);

/// The numbers in an attribute. One number counts as a list of one, and None as an empty list.
[[nodiscard]] Facts numbersIn(const Call& call, std::string_view name);

// ---- Rules

/// For an operator that is not a neutral operation and costs no FLOPs. `shape` gives its results.
[[nodiscard]] OperatorRules shapedBy(Fact (*shape)(const Call&), Category category);
[[nodiscard]] OperatorRules asIdentity();
/// For an operator that repeats its first input. `shape` gives the result; by default, the second input says how often
/// each axis is repeated.
[[nodiscard]] OperatorRules asTile(Fact (*shape)(const Call&) = nullptr);
/// For an element-wise function of all inputs, with numpy's broadcasting.
[[nodiscard]] OperatorRules asFunction(Function function);
/// Rows for the usual names of the functions of elements that take no settings, to be matched with loose spelling.
[[nodiscard]] OperatorRows functionRows();

// ---- Operations

/// The operator's function of the first input and of `settings`, such as a slope or bounds.
[[nodiscard]] Elementwise activation(const Call& call, const Facts& settings);
/// The operator's function of all inputs. A sum may have a factor for each in the attribute `factors`.
[[nodiscard]] Elementwise weightedBy(const Call& call, std::string_view factors);
[[nodiscard]] Reshape flattened(const Fact& input, std::int64_t firstAxis, std::int64_t lastAxis);
/// If exactly one size of `shape` is unknown, it becomes -1. With `zeroKeeps`, a 0 stands for the input's size on that
/// axis.
[[nodiscard]] Reshape reshapedTo(const Fact& input, Sizes shape, bool zeroKeeps);

// These take their arguments from the inputs after the first.
[[nodiscard]] Transpose transposeOfInputs(const Call& call);
[[nodiscard]] Range rangeOfInputs(const Call& call);
/// The subscripts of a strided slice.
[[nodiscard]] Subscripts subscriptsOfInputs(const Call& call, MaskReader hasBit);
/// Throws `Undecided` if the subscripts add axes, which a slice cannot tell.
[[nodiscard]] Slice plainSliceBy(const Fact& input, const Subscripts& subscripts);

// ---- Results

/// How many coordinates SSD's anchor boxes have in all, with `boxes` boxes at each pixel of the first input.
[[nodiscard]] Int priorBoxLength(const Call& call, std::int64_t boxes);

template <auto HasBit>
[[nodiscard]] Slice stridedSlice(const Call& call) {
    return plainSliceBy(operand(call, 0), subscriptsOfInputs(call, HasBit));
}

/// The rules of a strided slice whose masks `HasBit` reads.
template <auto HasBit>
[[nodiscard]] OperatorRules asStridedSlice() {
    return describedAs<stridedSlice<HasBit>>().withShape(
        [](const Call& call) { return subscripted(operand(call, 0), subscriptsOfInputs(call, HasBit)); });
}

/// The fused activation of this name. If it is not a neutral function, it is shown under `name`.
[[nodiscard]] Fusion activationNamed(Str name);

} // namespace netlens::layers
