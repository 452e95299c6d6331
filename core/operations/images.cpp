#include "core/operations/results.h"

// Operations that slide a window over an image, or resample it.
namespace netlens::ops {
namespace {

/// `shape` with `resize(axis, size)` for the size of each of its `count` image axes.
template <typename Resizer>
Sizes withImageSizes(Sizes shape, std::size_t count, bool channelsLast, const Resizer& resize) {
    const std::size_t tail = count + (channelsLast ? 1 : 0);
    require(tail <= shape.size());
    for (std::size_t axis = 0; axis < count; ++axis) {
        Int& size = shape[shape.size() - tail + axis];
        size = resize(axis, size);
    }
    return shape;
}

Sizes withImageSize(Sizes shape, const Sizes& sizes, bool channelsLast) {
    return withImageSizes(std::move(shape), sizes.size(), channelsLast,
                          [&](std::size_t axis, const Int&) { return sizes[axis]; });
}

Sizes afterWindows(Sizes shape, const Windows& windows, bool channelsLast, bool transposed) {
    return withImageSizes(std::move(shape), windows.size(), channelsLast, [&](std::size_t axis, const Int& size) {
        Int count = transposed ? windows[axis].transposedSize(size) : windows[axis].positions(size);
        require(!count.is(0));
        return count;
    });
}

} // namespace

Fact resultOf(const Convolution& op) {
    const Sizes& input = op.input.asShape();
    const Sizes& filter = op.filter.asShape();
    // An image may come without a batch.
    require(filter.size() >= 2 && (input.size() == filter.size() || input.size() + 1 == filter.size()));
    const std::int64_t channelAxis = op.channelsLast ? -1 : 1 - std::ssize(filter);
    const Int grouped = filter[1] * op.groups;
    requireEqual(sizeAt(input, channelAxis), op.transposed ? filter[0] : grouped);
    if (!op.windows) throw Undecided();
    Sizes shape = withSize(input, channelAxis, op.transposed ? grouped : filter[0]);
    return tensorFact(op.input.dtype, afterWindows(std::move(shape), *op.windows, op.channelsLast, op.transposed));
}

Int flopsOf(const Convolution& op, const Fact& result) {
    return productFlops((op.transposed ? op.input : result).asShape(), product(sizesFrom(op.filter.asShape(), 1)));
}

Fact resultOf(const Pooling& op) {
    const Sizes& input = op.input.asShape();
    const Sizes shape = op.windows.empty() ? withImageSize(input, op.outputSize, op.channelsLast)
                                           : afterWindows(input, op.windows, op.channelsLast, false);
    const Fact values = tensorFact(op.input.dtype, shape);
    return op.withIndices ? listFact({values, tensorFact(kInt64, shape)}) : values;
}

Fact resultOf(const Resize& op) {
    const Sizes& input = op.input.asShape();
    if (op.scales.empty()) return tensorFact(op.input.dtype, withImageSize(input, op.outputSize, op.channelsLast));
    const auto scaled = [&](std::size_t axis, const Int& size) { return scaledSize(size, op.scales[axis]); };
    return tensorFact(op.input.dtype, withImageSizes(input, op.scales.size(), op.channelsLast, scaled));
}

} // namespace netlens::ops
