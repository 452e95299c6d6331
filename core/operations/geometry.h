#pragma once

#include "core/operations/fact.h"

// Shape arithmetic that operators of every format share. Each function throws `Misfit` for sizes that cannot fit.
namespace netlens::shapes {

/// `axis`, which counts from the end if negative, as an index below `rank`.
[[nodiscard]] std::size_t axisOf(std::int64_t axis, std::size_t rank);
[[nodiscard]] const Int& sizeAt(const Sizes& shape, std::int64_t axis);
/// The sizes from `first` up to, but without, `last`. Either counts from the end if negative.
[[nodiscard]] Sizes sizesBetween(const Sizes& shape, std::int64_t first, std::int64_t last);
[[nodiscard]] Sizes sizesFrom(const Sizes& shape, std::int64_t first);
[[nodiscard]] Sizes joined(Sizes front, const Sizes& back);
[[nodiscard]] Sizes withSize(Sizes shape, std::int64_t axis, Int size);
[[nodiscard]] Sizes withAxis(Sizes shape, std::int64_t axis, Int size);
/// `shape` with a size of 1 at each of these axes of the result.
[[nodiscard]] Sizes withUnitAxes(Sizes shape, const Sizes& axes);
[[nodiscard]] Sizes withoutAxis(Sizes shape, std::int64_t axis);

/// Of two sizes that must be equal, the one that says more: a number, else a formula of names, else any other.
[[nodiscard]] Int agreed(const Int& a, const Int& b);
void requireEqual(const Int& a, const Int& b);

/// By numpy's rules.
[[nodiscard]] Sizes broadcast(const Sizes& a, const Sizes& b);
[[nodiscard]] Sizes matrixProduct(const Sizes& a, const Sizes& b);
/// `target` with its -1 worked out.
[[nodiscard]] Sizes reshaped(const Sizes& shape, Sizes target);
/// 0, 1, ... up to `rank`.
[[nodiscard]] Sizes allAxes(std::size_t rank);
/// `shape` with its last two sizes swapped, if it has two.
[[nodiscard]] Sizes transposedMatrices(Sizes shape);
[[nodiscard]] Sizes permuted(const Sizes& shape, const Sizes& order);
[[nodiscard]] Sizes concatenated(const std::vector<Sizes>& shapes, std::int64_t axis);
[[nodiscard]] Sizes reduced(const Sizes& shape, const Sizes& axes, bool keep);

/// The part of an axis that Python's `[start:end:step]` takes. A named size is taken to be at least 1.
struct Span {
    Int start;
    Int length;
};
[[nodiscard]] Span sliceOf(const Int& size, const Int& start, const Int& end, const Int& step);
/// `size` times `scale`, rounded down.
[[nodiscard]] Int scaledSize(const Int& size, double scale);

/// A convolution's or pooling's window along one axis.
struct Window {
    /// What happens at the end of the axis.
    enum class Rounding : std::uint8_t {
        Down,     ///< every window lies within the padded axis
        Up,       ///< the last one may overhang
        UpInside, ///< likewise, but it must start before the trailing padding
        Same,     ///< the padding is whatever gives `ceil(size / stride)` windows
    };

    Int kernel;
    Int stride = 1;
    Int padBefore = 0;
    Int padAfter = 0;
    Int dilation = 1;
    Int outputPadding = 0; ///< of a transposed convolution
    Rounding rounding = Rounding::Down;
    bool padsMoreBefore = false; ///< with `Same`: whether an odd amount has its larger half at the start

    /// How many positions it takes along `size`.
    [[nodiscard]] Int positions(const Int& size) const;
    /// The size that a transposed convolution makes of `size`.
    [[nodiscard]] Int transposedSize(const Int& size) const;
};
using Windows = std::vector<Window>;

/// The FLOPs of filling `result` with sums of `terms` products each.
[[nodiscard]] Int productFlops(const Sizes& result, const Int& terms);

} // namespace netlens::shapes
