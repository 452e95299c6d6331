#pragma once

#include "core/analysis/shapes/fact.h"

// Shape arithmetic that operators of every format share. Each function throws `Misfit` for sizes that cannot fit.
namespace netlens::shapes {

/// `axis`, which counts from the end if negative, as an index below `rank`.
[[nodiscard]] std::size_t axisOf(std::int64_t axis, std::size_t rank);
[[nodiscard]] const Int& sizeAt(const Sizes& shape, std::int64_t axis);
/// The sizes from `first` up to `last`, which counts from the end if negative.
[[nodiscard]] Sizes sizesBetween(const Sizes& shape, std::int64_t first, std::int64_t last);
[[nodiscard]] Sizes sizesFrom(const Sizes& shape, std::int64_t first);
[[nodiscard]] Sizes joined(Sizes front, const Sizes& back);
[[nodiscard]] Sizes withSize(Sizes shape, std::int64_t axis, Int size);
[[nodiscard]] Sizes withAxis(Sizes shape, std::int64_t axis, Int size);
[[nodiscard]] Sizes withoutAxis(Sizes shape, std::int64_t axis);

/// The better known of two sizes that must be equal.
[[nodiscard]] Int agreed(const Int& a, const Int& b);
void requireEqual(const Int& a, const Int& b);

/// By numpy's rules.
[[nodiscard]] Sizes broadcast(const Sizes& a, const Sizes& b);
[[nodiscard]] Sizes matrixProduct(const Sizes& a, const Sizes& b);
/// `target` with its -1 worked out.
[[nodiscard]] Sizes reshaped(const Sizes& shape, Sizes target);
[[nodiscard]] Sizes permuted(const Sizes& shape, const Sizes& order);
[[nodiscard]] Sizes concatenated(const std::vector<Sizes>& shapes, std::int64_t axis);
[[nodiscard]] Sizes reduced(const Sizes& shape, const Sizes& axes, bool keep);

/// A convolution's or pooling's window along one axis.
struct Window {
    Int kernel;
    Int stride = 1;
    Int padding = 0; ///< both ends together
    Int dilation = 1;

    /// How many places it takes along `size`. With `roundUp`, the last may overhang.
    [[nodiscard]] Int places(const Int& size, bool roundUp = false) const;
    /// The size that a transposed convolution makes of `size`.
    [[nodiscard]] Int spread(const Int& size) const;
};

/// The FLOPs of filling `result` with sums of `terms` products each.
[[nodiscard]] Int productFlops(const Sizes& result, const Int& terms);
/// Of both products of an attention whose result is [..., queries, width] and whose keys are [..., keys, width].
[[nodiscard]] Int attentionFlops(const Sizes& result, const Sizes& keys);

} // namespace netlens::shapes
