#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

// Changes of layout as maps of positions. Functions throw `shapes::Undecided` where sizes do not fit.
namespace netlens::terms {

using Extents = std::vector<std::int64_t>;

/// The product of the sizes. Throws if one is negative, or if the product is too large to compute with.
[[nodiscard]] std::int64_t countOf(std::span<const std::int64_t> sizes);

/// A tensor whose elements are those of a row-major base, at positions that strides give. It has one form however it
/// came about, so two views take the same elements in the same order exactly if their runs and offsets are equal.
struct View {
    struct Run {
        std::int64_t size = 1;
        std::int64_t stride = 0;

        auto operator<=>(const Run&) const = default;
    };

    Extents shape;
    std::vector<Run> runs; ///< outermost first, and independent of `shape`; none has size 1 or continues the next
    std::int64_t offset = 0;

    [[nodiscard]] static View whole(Extents shape);
    [[nodiscard]] static View strided(Extents shape, std::span<const Run> runs, std::int64_t offset = 0);

    [[nodiscard]] std::int64_t count() const { return countOf(shape); }
    [[nodiscard]] bool sameOrder(const View& other) const { return runs == other.runs && offset == other.offset; }
    /// Whether it takes the base's first elements as they lie.
    [[nodiscard]] bool isInOrder() const;
    /// Where `count` of its elements, from `first` on, lie in the base.
    [[nodiscard]] Extents positions(std::int64_t first, std::int64_t count) const;
};

/// The view that `outer` takes of the tensor `inner`. Nothing if no strides describe it.
[[nodiscard]] std::optional<View> compose(const View& inner, const View& outer);
/// The base, as a view of `view`. Nothing unless that has each of the base's elements once.
[[nodiscard]] std::optional<View> inverse(const View& view, Extents baseShape);

// Views of a tensor that has `shape`.
[[nodiscard]] View transposing(const Extents& shape, const Extents& order);
[[nodiscard]] View slicing(const Extents& shape, std::size_t axis, std::int64_t start, std::int64_t count,
                           std::int64_t step = 1);
/// By numpy's rules for broadcasting.
[[nodiscard]] View expanding(const Extents& shape, Extents target);
[[nodiscard]] View repeating(const Extents& shape, Extents target, bool eachElement);
/// Takes each element of the view `rows` for a row of `width` elements, and gives the view of all those, in `shape`.
[[nodiscard]] View ofRows(const View& rows, std::int64_t width, Extents shape);
/// Takes `view` as [rows, width], and gives the view of each row's first element. Nothing if no strides describe it.
[[nodiscard]] std::optional<View> rowStarts(const View& view, std::int64_t rows, std::int64_t width);
/// Nothing if no strides give these positions.
[[nodiscard]] std::optional<View> viewOfPositions(Extents positions);

/// Views of one size, cut into runs of the same sizes.
struct CommonRuns {
    Extents sizes;
    std::vector<Extents> strides; ///< by view, then by run
};
/// Nothing if the runs of one straddle those of another.
[[nodiscard]] std::optional<CommonRuns> commonRuns(std::span<const View> views);

} // namespace netlens::terms
