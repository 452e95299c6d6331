#pragma once

#include "core/operations/call.h"
#include "core/operations/operation.h"

// Python's `x[1:, ..., None, 0]`, which strided slices spell with masks.
namespace netlens::rules {

struct Subscript {
    enum class Kind : std::uint8_t { Range, Index, NewAxis, Ellipsis };

    Kind kind = Kind::Range;
    /// Of an `Index`, the index. A range without a start or an end goes as far as the axis does.
    std::optional<ops::Int> start;
    std::optional<ops::Int> end;
    ops::Int step = 1;
};
using Subscripts = std::vector<Subscript>;

/// A subscript for each of `starts`. The last three lists are masks: an entry other than 0 says that the start is
/// ignored, that the end is ignored, or that the start is an index. The masks and `steps` may be shorter than `starts`.
[[nodiscard]] Subscripts maskedSubscripts(const ops::Sizes& starts, const ops::Sizes& ends, const ops::Sizes& steps,
                                          const ops::Sizes& noStart, const ops::Sizes& noEnd,
                                          const ops::Sizes& isIndex);

/// Tells whether a node's mask of this name, such as "begin_mask", is set for an entry of its slice.
using MaskReader = bool (*)(const ops::Call& call, std::string_view mask, std::size_t entry);

/// The same for the five masks of TensorFlow's `StridedSlice`. `steps` may be empty.
[[nodiscard]] Subscripts stridedSliceSubscripts(const ops::Call& call, const ops::Sizes& starts, const ops::Sizes& ends,
                                                const ops::Sizes& steps, MaskReader hasBit);

/// The slice that the subscripts take. It keeps all of the input's axes, and has no range for those that are taken
/// whole.
[[nodiscard]] ops::Slice sliceBy(const ops::Fact& input, const Subscripts& subscripts);
/// The result of `input[subscripts]`: the slice, without the axes that an index removes and with the new ones.
[[nodiscard]] ops::Fact subscripted(const ops::Fact& input, const Subscripts& subscripts);

/// A slice that is given by where it starts and how long it is. A length of -1 takes the rest of an axis.
[[nodiscard]] ops::Slice sliceByLengths(const ops::Fact& input, const ops::Sizes& starts, const ops::Sizes& lengths);

} // namespace netlens::rules
