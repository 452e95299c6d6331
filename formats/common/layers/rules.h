#pragma once

#include "core/operations/names.h"
#include "formats/common/rules/subscripts.h"
#include "formats/common/rules/tensors.h"

// Parts of operator tables whose operands go by position.
namespace netlens::layers {

using namespace ops;
using namespace rules;

/// An input by position; None if there is none. One of which nothing is known is taken for a tensor.
[[nodiscard]] Fact operand(const Call& call, std::size_t position);
/// The whole numbers in an input, which may be unknown; none if there is no such input.
[[nodiscard]] Sizes integersAt(const Call& call, std::size_t position);
/// The axis that an input of one element names.
[[nodiscard]] std::int64_t axisAt(const Call& call, std::size_t position);
/// A tensor of the first input's dtype.
[[nodiscard]] Fact resultIn(const Call& call, Sizes shape);
/// A vector of one number for each channel, as an operation sees it whose input has `axes` more after the channels.
[[nodiscard]] Fact perChannel(Fact vector, std::int64_t axes);

/// The numbers in an attribute. One number counts as a list of one, and None as an empty list.
[[nodiscard]] Facts numbersIn(const Call& call, std::string_view name);

// ---- Rules

/// For an operator that is no neutral operation, has no products, and whose results `shape` gives.
[[nodiscard]] OperatorRules shapedBy(Fact (*shape)(const Call&), Category category);
[[nodiscard]] OperatorRules asIdentity();
/// Copies of the first input, whose result `shape` gives. By default the second input has their numbers.
[[nodiscard]] OperatorRules asTile(Fact (*shape)(const Call&) = nullptr);
/// The function of all inputs, by numpy's rules.
[[nodiscard]] OperatorRules asFunction(Function function);
/// Rows for the usual names of the functions of elements that take no settings, to be matched with loose spelling.
[[nodiscard]] OperatorRows functionRows();

// ---- Operations

/// The operator's function of the first input and of `settings`, such as a slope or bounds.
[[nodiscard]] Elementwise activation(const Call& call, const Facts& settings);
/// The operator's function of all inputs. A sum may have a factor for each in the attribute `factors`.
[[nodiscard]] Elementwise weightedBy(const Call& call, std::string_view factors);
[[nodiscard]] Reshape flattened(const Fact& input, std::int64_t firstAxis, std::int64_t lastAxis);
/// A single size that is not known is what remains. With `zeroKeeps`, a 0 is the input's size there.
[[nodiscard]] Reshape reshapedTo(const Fact& input, Sizes shape, bool zeroKeeps);
/// A length of -1 is what remains.
[[nodiscard]] Split splitInto(const Fact& input, std::int64_t axis, Sizes lengths);

// These take their arguments from the inputs after the first.
[[nodiscard]] Transpose transposeOfInputs(const Call& call);
[[nodiscard]] Range rangeOfInputs(const Call& call);
/// Of a strided slice. `hasBit` tells whether the mask of that name, such as "begin_mask", is set for an entry.
[[nodiscard]] Subscripts subscriptsOfInputs(const Call& call,
                                            bool (*hasBit)(const Call&, std::string_view, std::size_t));
/// Throws `Undecided` if the subscripts add axes, which a slice cannot tell.
[[nodiscard]] Slice plainSliceBy(const Fact& input, const Subscripts& subscripts);

// ---- Results

/// How many numbers the anchors of SSD take, with `boxes` at each pixel of the first input.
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

/// A fused activation. One that is no neutral function keeps this name.
[[nodiscard]] Fusion activationNamed(Str name);

} // namespace netlens::layers
