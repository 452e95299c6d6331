#include "core/analysis/tensor/element_reader.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/saturate.h"

#include <algorithm>
#include <cstring>
#include <functional>

namespace netlens {
namespace {

/// Keeps every position, stride and sum of two of them within 63 bits.
constexpr std::uint64_t kMostElements = std::uint64_t{1} << 61U;
/// Copying this many bytes costs about as much as the overhead of one read, so a shorter read saves nothing.
constexpr std::int64_t kCheapRead = 16384;
/// A buffer of this size is still in the processor's cache when its elements are copied to the output.
constexpr std::int64_t kMostBufferedBytes = std::int64_t{1} << 19U;
/// A transposition goes through squares with this many elements on a side.
constexpr std::int64_t kSquareSide = 32;

void requireNumbers(const Tensor& tensor) {
    if (tensor.dtype.encoding == Encoding::Opaque || tensor.dtype.bits == 0)
        throw Error(Text::tr("Elements of type “{}” cannot be read as numbers.", elided(tensor.dtype.name, 80)));
    if (tensor.shape.size() > limits::kRank || std::ranges::any_of(tensor.shape, [](auto size) { return size < 0; }) ||
        (!tensor.strides.empty() && tensor.strides.size() != tensor.shape.size()) ||
        tensor.elementCount() > kMostElements)
        throw Error(Text::tr("The tensor's shape or strides are not valid."));
}

void requireBytes(const Tensor& tensor, std::span<const std::int64_t> strides) {
    if (tensor.data.missing()) throw Error(Text::tr("The file does not hold this tensor's values."));
    // How many elements the tensor reaches below its offset, and from its offset on.
    std::uint64_t before = 0;
    std::uint64_t after = 1;
    for (std::size_t axis = 0; axis < strides.size(); ++axis) {
        const auto stride = static_cast<std::uint64_t>(strides[axis]);
        std::uint64_t& side = strides[axis] < 0 ? before : after;
        side = saturatingAdd(side, saturatingMultiply(tensor.shape[axis] - 1, strides[axis] < 0 ? 0 - stride : stride));
    }
    const std::uint64_t stored = std::min(saturatingMultiply(tensor.data.size(), 8) / tensor.dtype.bits, kMostElements);
    const auto offset = static_cast<std::uint64_t>(tensor.offset);
    if (tensor.offset < 0 || before > offset || saturatingAdd(offset, after) > stored)
        throw Error(Text::tr("The tensor's elements lie outside its {} bytes of data.", tensor.data.size()));
}

} // namespace

std::vector<std::int64_t> stridesOf(const Tensor& tensor) {
    if (!tensor.strides.empty()) return tensor.strides;
    std::vector<std::int64_t> strides(tensor.shape.size());
    std::uint64_t stride = 1;
    for (std::size_t axis = strides.size(); axis-- > 0;) {
        strides[axis] = static_cast<std::int64_t>(stride);
        stride = std::min(saturatingMultiply(stride, tensor.shape[axis]), kMostElements);
    }
    return strides;
}

std::vector<std::int64_t> indexAt(std::span<const std::int64_t> shape, std::uint64_t position) {
    std::vector<std::int64_t> index(shape.size());
    for (std::size_t axis = shape.size(); axis-- > 0;) {
        index[axis] = static_cast<std::int64_t>(position % shape[axis]);
        position /= shape[axis];
    }
    return index;
}

ElementReader::ElementReader(const Tensor& tensor)
    : m_dtype(tensor.dtype), m_data(tensor.data), m_offset(tensor.offset), m_bigEndian(tensor.bigEndian),
      m_count(tensor.elementCount()) {
    requireNumbers(tensor);
    if (m_count == 0) return;
    const std::vector<std::int64_t> strides = stridesOf(tensor);
    requireBytes(tensor, strides);

    std::int64_t step = 1;
    for (std::size_t axis = strides.size(); axis-- > 0;) {
        const std::int64_t size = tensor.shape[axis];
        if (size == 1) continue;
        if (!m_axes.empty() && strides[axis] == m_axes.back().stride * m_axes.back().size) {
            m_axes.back().size *= size;
        } else {
            m_axes.push_back({size, strides[axis], step});
        }
        step *= size;
    }
    if (m_axes.empty()) m_axes.emplace_back();
    std::ranges::reverse(m_axes);
}

void ElementReader::read(std::uint64_t first, std::span<char> out) const {
    if (out.empty()) return;
    readRange(m_axes, m_offset, static_cast<std::int64_t>(first), static_cast<std::int64_t>(out.size() / width()),
              out.data());
    if (!m_bigEndian) return;
    const std::size_t word = m_dtype.encoding == Encoding::Complex ? width() / 2 : width();
    for (std::size_t at = 0; at < out.size(); at += word) std::ranges::reverse(out.subspan(at, word));
}

std::vector<double> ElementReader::numbers(std::uint64_t first, std::size_t count) const {
    std::vector<char> elements(count * width());
    read(first, elements);
    std::vector<double> result(count);
    decodeNumbers(m_dtype, elements.data(), result);
    return result;
}

std::vector<std::string> ElementReader::texts(std::uint64_t first, std::size_t count) const {
    std::vector<char> elements(std::min<std::uint64_t>(count, m_count - first) * width());
    read(first, elements);
    std::vector<std::string> result;
    for (std::size_t at = 0; at < elements.size(); at += width())
        result.push_back(formatElement(m_dtype, &elements[at]));
    return result;
}

/// Cuts a run of positions into boxes: the whole rows of the outermost axis, and the parts of rows at both ends.
void ElementReader::readRange(std::span<const Axis> axes, std::int64_t origin, std::int64_t first, std::int64_t count,
                              char* out) const {
    const Axis outer = axes.front();
    while (count > 0) {
        const std::int64_t row = origin + first / outer.step * outer.stride;
        const std::int64_t within = first % outer.step;
        std::int64_t done = std::min(count, outer.step - within);
        if (done == outer.step) {
            std::vector<Axis> box(axes.begin(), axes.end());
            box.front().size = count / outer.step;
            done = box.front().size * outer.step;
            readBox(std::move(box), row, out);
        } else {
            readRange(axes.subspan(1), row, within, done, out);
        }
        first += done;
        count -= done;
        out += done * width();
    }
}

/// Halves a box until the bytes that it spans are few and mostly its own, so that a transposed or sliced tensor costs
/// neither a read for each element nor a read of everything. The reads go from the front of the bytes to their back.
void ElementReader::readBox(std::vector<Axis> box, std::int64_t origin, char* out) const {
    std::erase_if(box, [](const Axis& axis) { return axis.size == 1; });
    if (box.empty()) box.emplace_back();
    if (box.size() == 1 && box.front().stride == 1 && box.front().step == 1)
        return readStored(origin, box.front().size, out);
    std::int64_t lowest = origin;
    std::int64_t spanned = 1;
    std::int64_t wanted = 1;
    for (const Axis& axis : box) {
        lowest += std::min<std::int64_t>(axis.stride, 0) * (axis.size - 1);
        spanned += std::abs(axis.stride) * (axis.size - 1);
        wanted *= axis.stride == 0 ? 1 : axis.size;
    }
    const auto bytes = static_cast<std::int64_t>(width());
    const auto isOuter = [](const Axis& a, const Axis& b) { return std::abs(a.stride) > std::abs(b.stride); };
    const bool isSparse = spanned > std::max(kCheapRead / bytes, wanted + wanted / 2);
    if (!isSparse && spanned <= kMostBufferedBytes / bytes) {
        std::vector<char> stored(spanned * bytes);
        readStored(lowest, spanned, stored.data());
        return copyElements(std::move(box), &stored[(origin - lowest) * bytes], out);
    }
    if (wanted <= kMostBufferedBytes / bytes && (box.back().stride == 0 || !std::ranges::is_sorted(box, isOuter))) {
        // Gather the elements into a buffer in the order of the stored bytes, and transpose them from there.
        std::ranges::stable_sort(box, isOuter);
        std::vector<Axis> packed = box;
        std::int64_t step = 1;
        for (std::size_t axis = box.size(); axis-- > 0; step *= packed[axis].size) {
            if (box[axis].stride == 0) packed[axis].size = 1;
            if (box[axis].stride != 0) packed[axis].step = box[axis].stride = step;
        }
        std::vector<char> gathered(wanted * bytes);
        readBox(std::move(packed), origin, gathered.data());
        return copyElements(std::move(box), gathered.data(), out);
    }
    // Read the two halves of the outermost axis; with a negative stride, the second one is stored first.
    Axis& outermost = *std::ranges::min_element(box, isOuter);
    const Axis whole = outermost;
    const std::int64_t half = whole.size / 2;
    for (const bool isSecond : {whole.stride < 0, whole.stride >= 0}) {
        const std::int64_t start = isSecond ? half : 0;
        outermost.size = isSecond ? whole.size - half : half;
        readBox(box, origin + start * whole.stride, out + start * whole.step * bytes);
    }
}

void ElementReader::copyElements(std::vector<Axis> box, const char* origin, char* out) const {
    // The last axis is the one along which to write, and the one before it that along which to read.
    std::ranges::sort(box, std::greater(), &Axis::step);
    if (box.size() == 1) box.insert(box.begin(), Axis());
    std::iter_swap(box.end() - 2, std::ranges::min_element(box.begin(), box.end() - 1, {},
                                                           [](const Axis& axis) { return std::abs(axis.stride); }));
    std::vector<char> square(std::min(box.back().size, kSquareSide) * kSquareSide * width());
    switch (width()) {
    case 1: return copyBox<1>(box, origin, out, square.data());
    case 2: return copyBox<2>(box, origin, out, square.data());
    case 4: return copyBox<4>(box, origin, out, square.data());
    case 8: return copyBox<8>(box, origin, out, square.data());
    default: return copyBox<16>(box, origin, out, square.data());
    }
}

template <std::size_t kWidth>
void ElementReader::copyBox(std::span<const Axis> box, const char* origin, char* out, char* square) {
    constexpr auto kBytes = static_cast<std::int64_t>(kWidth);
    const auto copyLine = [](std::int64_t count, const char* from, std::int64_t stride, char* to, std::int64_t step) {
        if (stride == 1 && step == 1) return static_cast<void>(std::memcpy(to, from, count * kBytes));
        for (std::int64_t i = 0; i < count; ++i)
            std::memcpy(to + i * step * kBytes, from + i * stride * kBytes, kWidth);
    };
    const Axis along = box.front();
    const Axis across = box.back();
    if (box.size() > 2 || along.size == 1 || along.stride == 0 || std::abs(across.stride) <= std::abs(along.stride)) {
        for (std::int64_t i = 0; i < along.size; ++i) {
            const char* from = origin + i * along.stride * kBytes;
            char* to = out + i * along.step * kBytes;
            if (box.size() > 2) {
                copyBox<kWidth>(box.subspan(1), from, to, square);
            } else {
                copyLine(across.size, from, across.stride, to, across.step);
            }
        }
        return;
    }
    // Rows that lie a power of two apart evict each other from the cache. Copying through `square` touches each piece
    // of a row only once, in the source and in the output.
    for (std::int64_t i = 0; i < along.size; i += kSquareSide) {
        const std::int64_t columns = std::min(kSquareSide, along.size - i);
        for (std::int64_t j = 0; j < across.size; j += kSquareSide) {
            const std::int64_t rows = std::min(kSquareSide, across.size - j);
            for (std::int64_t row = 0; row < rows; ++row)
                copyLine(columns, origin + (i * along.stride + (j + row) * across.stride) * kBytes, along.stride,
                         square + row * kSquareSide * kBytes, 1);
            for (std::int64_t column = 0; column < columns; ++column)
                copyLine(rows, square + column * kBytes, kSquareSide,
                         out + ((i + column) * along.step + j * across.step) * kBytes, across.step);
        }
    }
}

void ElementReader::readStored(std::int64_t first, std::int64_t count, char* out) const {
    const unsigned bits = m_dtype.bits;
    if (bits >= 8) return m_data.read(first * width(), {out, count * width()});
    const std::uint64_t firstBit = static_cast<std::uint64_t>(first) * bits;
    std::vector<char> packed((firstBit % 8 + count * bits + 7) / 8);
    m_data.read(firstBit / 8, packed);
    // Elements of 3 or 6 bits reach into the next byte.
    packed.push_back(0);
    const unsigned sign = m_dtype.encoding == Encoding::Signed ? 1U << (bits - 1) : 0;
    for (std::int64_t i = 0; i < count; ++i) {
        const std::uint64_t bit = firstBit % 8 + i * bits;
        std::uint16_t pair = 0;
        std::memcpy(&pair, &packed[bit / 8], sizeof pair);
        const unsigned code = static_cast<unsigned>(pair) >> (bit % 8) & ((1U << bits) - 1);
        out[i] = static_cast<char>((code ^ sign) - sign);
    }
}

} // namespace netlens
