#pragma once

#include "core/operations/operation.h"

// Python's `x[1:, ..., None, 0]`, which strided slices spell with masks.
namespace netlens::rules {

struct Subscript {
    enum class Kind : std::uint8_t { Range, Index, NewAxis, Ellipsis };

    Kind kind = Kind::Range;
    std::optional<ops::Int> start; ///< or the index; nothing is as far as the axis goes
    std::optional<ops::Int> end;
    ops::Int step = 1;
};
using Subscripts = std::vector<Subscript>;

/// One for each start. The last three lists say where the start or the end does not count, and where the start is an
/// index. They, and the steps, may be shorter.
[[nodiscard]] Subscripts maskedSubscripts(const ops::Sizes& starts, const ops::Sizes& ends, const ops::Sizes& steps,
                                          const ops::Sizes& noStart, const ops::Sizes& noEnd,
                                          const ops::Sizes& isIndex);

/// The elements that are taken, with the axes that the input has. Axes that are taken whole have no range.
[[nodiscard]] ops::Slice sliceBy(const ops::Fact& input, const Subscripts& subscripts);
/// The result, without the axes that an index removes and with the new ones.
[[nodiscard]] ops::Fact subscripted(const ops::Fact& input, const Subscripts& subscripts);

/// A slice that is given by where it starts and how long it is. A length of -1 takes the rest of an axis.
[[nodiscard]] ops::Slice sliceByLengths(const ops::Fact& input, const ops::Sizes& starts, const ops::Sizes& lengths);

} // namespace netlens::rules
