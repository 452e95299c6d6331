#pragma once

#include "core/operations/operation.h"

// Follows the elements of small tensors, in which graphs compute sizes. Each `withContent` takes an operation's result,
// and adds its elements where the operands' are known.
namespace netlens::ops {

/// A tensor's elements as whole numbers, each of which may be unknown. Throws `Undecided` if the elements are not
/// known and `followedCount` gives no count.
[[nodiscard]] Sizes integersOf(const Fact& tensor);
/// `result` with the elements of `input`, in the same order.
[[nodiscard]] Fact withSameElements(Fact result, const Fact& input);

/// Whole numbers are divided as in C, towards zero.
[[nodiscard]] Fact withContent(const Elementwise& op, Fact result);
[[nodiscard]] Fact withContent(const Reduction& op, Fact result);
[[nodiscard]] Fact withContent(const Transpose& op, Fact result);
[[nodiscard]] Fact withContent(const Expand& op, Fact result);
[[nodiscard]] Fact withContent(const Concatenate& op, Fact result);
[[nodiscard]] Fact withContent(const Slice& op, Fact result);
[[nodiscard]] Fact withContent(const Gather& op, Fact result);

} // namespace netlens::ops
