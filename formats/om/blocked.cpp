#include "formats/om/blocked.h"

#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/views.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <numeric>

namespace netlens::om {
namespace {

using BlockSizes = std::vector<std::int64_t>;
/// From an element's index in the original shape to its place among the stored ones. Empty if the shapes do not fit.
using Placement = std::function<std::int64_t(std::span<const std::int64_t>)>;

/// Blocks of filters and of matrices have this many rows. Their width is the last stored size.
constexpr std::int64_t kBlockRows = 16;

std::int64_t blocksFor(std::int64_t size, std::int64_t block) {
    return (size + block - 1) / block;
}

/// Which original axes are the batch, the channels, the height and the width; -1 for one that is left out.
struct ImageAxes {
    std::array<int, 4> axes{-1, -1, -1, -1};

    [[nodiscard]] std::array<std::int64_t, 4> pick(std::span<const std::int64_t> numbers, std::int64_t absent) const {
        std::array<std::int64_t, 4> picked{};
        std::ranges::transform(axes, picked.begin(), [&](int axis) { return axis < 0 ? absent : numbers[axis]; });
        return picked;
    }
};

/// NC1HWC0, which is stored as [N, C / C0, H, W, C0].
Placement imagePlacement(const BlockSizes& original, ImageAxes image, const BlockSizes& stored) {
    const auto [n, c, h, w] = image.pick(original, 1);
    if (stored != BlockSizes{n, blocksFor(c, stored.back()), h, w, stored.back()}) return {};
    return [=](std::span<const std::int64_t> index) {
        const auto [item, channel, row, column] = image.pick(index, 0);
        return (((item * stored[1] + channel / stored[4]) * stored[2] + row) * stored[3] + column) * stored[4] +
               channel % stored[4];
    };
}

/// FRACTAL_Z, which is stored as [C / C0 * H * W, N / 16, 16, C0]. In a grouped convolution, as many groups as it takes
/// to fill whole blocks are merged into one block-diagonal filter, and these filters follow each other.
Placement filterPlacement(const BlockSizes& original, ImageAxes image, const BlockSizes& stored, std::int64_t groups) {
    const std::array<std::int64_t, 4> sizes = image.pick(original, 1);
    if (groups < 1 || sizes[0] % groups != 0) return {};
    const std::int64_t width = stored.back();
    const std::int64_t outputs = sizes[0] / groups;
    const std::int64_t mergedGroups =
        std::min(std::lcm(width / std::gcd(sizes[1], width), kBlockRows / std::gcd(outputs, kBlockRows)), groups);
    const std::int64_t inputBlocks = blocksFor(mergedGroups * sizes[1], width);
    const std::int64_t outputBlocks = blocksFor(mergedGroups * outputs, kBlockRows);
    if (stored != BlockSizes{blocksFor(groups, mergedGroups) * inputBlocks * sizes[2] * sizes[3], outputBlocks,
                             kBlockRows, width})
        return {};
    return [=](std::span<const std::int64_t> index) {
        const auto [output, input, row, column] = image.pick(index, 0);
        const std::int64_t group = output / outputs;
        const std::int64_t channel = group % mergedGroups * sizes[1] + input;
        const std::int64_t block =
            ((group / mergedGroups * inputBlocks + channel / width) * sizes[2] + row) * sizes[3] + column;
        return (block * outputBlocks * kBlockRows + output % (mergedGroups * outputs)) * width + channel % width;
    };
}

/// FRACTAL_NZ, which is stored as [batch..., columns / C0, rows / 16, 16, C0].
Placement matrixPlacement(const BlockSizes& original, const BlockSizes& stored) {
    if (original.size() < 2) return {};
    const std::size_t batch = original.size() - 2;
    const std::int64_t width = stored.back();
    BlockSizes expected(original.begin(), original.end() - 2);
    expected.insert(expected.end(),
                    {blocksFor(original.back(), width), blocksFor(original[batch], kBlockRows), kBlockRows, width});
    if (stored != expected) return {};
    return [=](std::span<const std::int64_t> index) {
        std::int64_t matrix = 0;
        for (std::size_t axis = 0; axis < batch; ++axis) matrix = matrix * original[axis] + index[axis];
        return ((matrix * stored[batch] + index.back() / width) * stored[batch + 1] * kBlockRows + index[batch]) *
                   width +
               index.back() % width;
    };
}

/// A layout without blocks: either the same axes in another order, such as NHWC for NCHW, or the same elements in
/// another shape.
Placement plainPlacement(const BlockSizes& original, std::string_view originalLetters, const BlockSizes& stored,
                         std::string_view letters) {
    const bool isReordered = letters.size() == stored.size() && original.size() == stored.size() &&
                             std::ranges::is_permutation(letters, originalLetters);
    if (!isReordered &&
        (letters.size() > 4 || Tensor{.shape = stored}.elementCount() != Tensor{.shape = original}.elementCount()))
        return {};
    BlockSizes strides = stridesOf({.shape = original});
    for (std::size_t axis = 0; isReordered && axis < original.size(); ++axis) {
        if (stored[letters.find(originalLetters[axis])] != original[axis]) return {};
        strides[axis] = stridesOf({.shape = stored})[letters.find(originalLetters[axis])];
    }
    return [=](std::span<const std::int64_t> index) {
        return std::inner_product(index.begin(), index.end(), strides.begin(), std::int64_t{0});
    };
}

Placement placementOf(const BlockSizes& original, std::string_view letters, const BlockSizes& stored,
                      std::string_view layout) {
    if (layout == "FRACTAL_NZ") return matrixPlacement(original, stored);
    if (layout != "NC1HWC0" && layout != "FRACTAL_Z" && !layout.starts_with("FRACTAL_Z:"))
        return plainPlacement(original, letters, stored, layout);
    std::int64_t groups = 1;
    if (const std::size_t colon = layout.find(':'); colon != std::string_view::npos)
        std::from_chars(&layout[colon] + 1, layout.data() + layout.size(), groups);
    // If the original layout names no image axes, assume the usual ones. A matrix is then [inputs, outputs].
    if (!std::ranges::is_permutation(letters, std::string_view("NCHW")))
        letters = layout == "NC1HWC0" ? "NCHW" : "HWCN";
    // A tensor with fewer than four axes does not say which it lacks. Try each subset, as the bits of `present`, until
    // one gives the stored shape.
    for (unsigned present = 0b1111; present > 0; --present) {
        if (std::popcount(present) != std::ssize(original)) continue;
        ImageAxes image;
        int next = 0;
        for (std::size_t place = 0; place < 4; ++place) {
            if (((present >> place) & 1U) != 0) image.axes[std::string_view("NCHW").find(letters[place])] = next++;
        }
        if (Placement found = layout == "NC1HWC0" ? imagePlacement(original, image, stored)
                                                  : filterPlacement(original, image, stored, groups))
            return found;
    }
    return {};
}

} // namespace

Tensor originalTensor(const Model& model, ValueId value) {
    const ValueFacts& facts = *model.values[value].facts;
    const Tensor& tensor = model.tensors[model.values[value].tensor];
    const ElementReader reader(tensor);
    const BlockSizes& shape = facts.originalShape;
    const bool fits = reader.count() > 0 && reader.count() <= 2 * tensor.data.size() && !tensor.shape.empty() &&
                      std::ranges::min(shape) > 0 && Tensor{.shape = shape}.elementCount() <= reader.count();
    const Placement place =
        fits ? placementOf(shape, facts.originalLayout, tensor.shape, model.typeOf(value).layout) : Placement();
    if (!place) throw Error(Text::tr("The tensor's shape or strides are not valid."));
    DType dtype = tensor.dtype;
    dtype.bits = reader.width() * 8;
    return computedTensor(dtype, shape, [=](std::uint64_t first, std::span<char> out) {
        const std::size_t width = reader.width();
        BlockSizes index = indexAt(shape, first);
        BlockSizes places(out.size() / width);
        for (std::int64_t& each : places) {
            each = place(index);
            // Steps to the next index in row-major order.
            for (std::size_t axis = index.size(); axis-- > 0;) {
                ++index[axis];
                if (index[axis] != shape[axis]) break;
                index[axis] = 0;
            }
        }
        const auto [lowest, highest] = std::ranges::minmax(places);
        std::vector<char> elements((highest - lowest + 1) * width);
        reader.read(lowest, elements);
        for (std::size_t at = 0; at < places.size(); ++at)
            std::memcpy(&out[at * width], &elements[(places[at] - lowest) * width], width);
    });
}

} // namespace netlens::om
