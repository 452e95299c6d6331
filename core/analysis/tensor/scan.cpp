#include "core/analysis/tensor/scan.h"

#include "core/analysis/tensor/tiling.h"
#include "core/base/saturate.h"
#include "core/base/threads.h"

#include <algorithm>
#include <atomic>

namespace netlens {
namespace {

/// Small enough to be still in the core's own cache when it is visited.
constexpr std::uint64_t kChunkBytes = std::uint64_t{1} << 17U;
constexpr std::uint64_t kLeastChunksInPart = 16;
constexpr std::uint64_t kMostParts = 256;
/// Each thread holds a few buffers; memory bandwidth runs out long before this many.
constexpr unsigned kMostThreads = 64;

std::uint64_t divideUp(std::uint64_t amount, std::uint64_t unit) {
    return (amount + unit - 1) / unit;
}

constexpr std::size_t kPageBytes = 4096;

/// Chooses where in `buffer`, which has a page to spare, the bytes from `fileOffset` go. AMD's processors copy five
/// times slower if the target's offset in its page is just after the source's, which is where `malloc` puts a large
/// buffer. So this takes the start of a cache line half a page away.
char* placeForReading(char* buffer, std::uint64_t fileOffset) {
    constexpr std::uint64_t kCacheLineBytes = 64;
    const std::uint64_t wanted = fileOffset / kCacheLineBytes * kCacheLineBytes + kPageBytes / 2;
    return buffer + (wanted - reinterpret_cast<std::uintptr_t>(buffer)) % kPageBytes;
}

} // namespace

void requireProportionate(const Tensor& tensor, std::uint64_t count) {
    constexpr std::uint64_t kAlwaysAllowed = std::uint64_t{1} << 28U;
    constexpr std::uint64_t kMostElementsInByte = 16;
    if (count > kAlwaysAllowed && count > saturatingMultiply(tensor.data.size(), kMostElementsInByte)) {
        throw Error(Text::tr("The tensor claims {0} elements but stores only {1}.", formatCount(count),
                             formatBytes(tensor.data.size())));
    }
}

Scan::Scan(const Tensor& tensor)
    : m_firstByte(tensor.data.offsetInStore() + static_cast<std::uint64_t>(tensor.offset) * tensor.dtype.bits / 8),
      m_reader(reorder(tensor)) {
    requireProportionate(tensor, m_reader.count());
}

/// The tensor with its axes in the order of its bytes, and without those that only repeat. Notes how to map back.
Tensor Scan::reorder(const Tensor& tensor) {
    if (ElementReader(tensor).count() == 0) return tensor;
    const std::vector<std::int64_t> strides = stridesOf(tensor);
    const std::vector<std::int64_t> steps = stridesOf({.shape = tensor.shape});
    std::vector<std::size_t> axes;
    for (const std::size_t axis : storageOrderOf(tensor)) {
        if (strides[axis] == 0) {
            m_repeats *= tensor.shape[axis];
        } else if (tensor.shape[axis] > 1) {
            axes.push_back(axis);
        }
    }
    m_inOrder = std::ranges::is_sorted(axes);

    Tensor reordered{
        .dtype = tensor.dtype, .offset = tensor.offset, .data = tensor.data, .bigEndian = tensor.bigEndian};
    for (const std::size_t axis : axes) {
        m_sizes.push_back(tensor.shape[axis]);
        m_steps.push_back(steps[axis]);
        reordered.strides.push_back(strides[axis]);
    }
    reordered.shape = m_sizes;
    return reordered;
}

std::uint64_t Scan::partSize() const {
    const std::uint64_t chunk = kChunkBytes / m_reader.width();
    return chunk * std::max(kLeastChunksInPart, divideUp(m_reader.count(), chunk * kMostParts));
}

std::size_t Scan::parts() const {
    return divideUp(m_reader.count(), partSize());
}

std::uint64_t Scan::positionOf(std::uint64_t at) const {
    std::uint64_t position = 0;
    for (std::size_t axis = m_sizes.size(); axis-- > 0;) {
        position += at % m_sizes[axis] * m_steps[axis];
        at /= m_sizes[axis];
    }
    return position;
}

void Scan::run(ProgressShare progress, const Visit& visit) const {
    const std::uint64_t total = m_reader.count();
    const std::size_t width = m_reader.width();
    const std::uint64_t chunk = std::min(kChunkBytes / width, total);
    std::atomic<std::size_t> nextPart = 0;
    std::atomic<std::uint64_t> done = 0;
    const auto work = [&] {
        std::vector<char> buffer(chunk * width + kPageBytes);
        char* const start = placeForReading(buffer.data(), m_firstByte);
        for (std::size_t part = nextPart++; part < parts(); part = nextPart++) {
            const std::uint64_t end = std::min(total, (part + 1) * partSize());
            for (std::uint64_t first = part * partSize(); first < end; first += chunk) {
                const std::uint64_t count = std::min(chunk, end - first);
                const std::span elements(start, count * width);
                m_reader.read(first, elements);
                for (std::uint64_t at = 0; at < count; at += kBlockSize)
                    visit(part, first + at,
                          elements.subspan(at * width, std::min<std::uint64_t>(kBlockSize, count - at) * width));
                progress.report(done += count, total);
            }
        }
    };
    // No thread needs to stop the others: after cancelling, or a change of the file, each of them throws by itself.
    runOnThreads(std::min<std::size_t>(kMostThreads, parts()), work);
}

} // namespace netlens
