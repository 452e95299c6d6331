#include "core/analysis/tensor/health.h"

#include "core/analysis/tensor/health_kernel.h"
#include "core/analysis/tensor/scan.h"
#include "core/base/threads.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <mutex>

namespace netlens {
namespace {

constexpr float kFirstBeyondFloat16 = 65520;
/// The ranges of the channels are held in memory.
constexpr std::uint64_t kMostRowsWithRanges = std::uint64_t{1} << 22U;
constexpr std::uint64_t kMostColumnsWithRanges = std::uint64_t{1} << 20U;

float nearestFloat(double number) {
    return static_cast<float>(std::clamp<double>(number, -FLT_MAX, FLT_MAX));
}

/// A tensor as rows. Where it is a matrix, a row is an output channel as far as the shape tells.
struct RowLayout {
    explicit RowLayout(const Tensor& stored) : tensor(stored), count(stored.elementCount()) {
        const std::vector<std::int64_t>& shape = stored.shape;
        if (shape.size() < 2) return;
        constexpr std::int64_t kLargestKernel = 7;
        // Experts are [experts, outputs, inputs]. A convolution has its kernel last, or first and its outputs last.
        const bool isStack = shape.size() == 3 && shape[1] > kLargestKernel && shape[2] > 2 * kLargestKernel + 1;
        const bool channelsLast =
            shape.size() == 4 && std::max(shape[0], shape[1]) <= kLargestKernel && shape[3] > kLargestKernel;
        const std::uint64_t rows = channelsLast ? shape[3] : isStack ? shape[0] * shape[1] : shape[0];
        if (rows < 2 || rows > kMostRowsWithRanges || count / rows < 2 || count / rows > kMostColumnsWithRanges) return;
        isMatrix = true;
        rowLength = count / rows;
        isTurned = channelsLast;
        if (!isTurned) return;
        tensor.strides = stridesOf(stored);
        std::rotate(tensor.shape.begin(), tensor.shape.end() - 1, tensor.shape.end());
        std::rotate(tensor.strides.begin(), tensor.strides.end() - 1, tensor.strides.end());
    }

    /// The last may be short.
    [[nodiscard]] std::uint64_t rows() const { return (count + rowLength - 1) / rowLength; }
    /// In the stored tensor.
    [[nodiscard]] std::uint64_t positionOf(std::uint64_t row, std::uint64_t column) const {
        return isTurned ? column * rows() + row : row * rowLength + column;
    }

    Tensor tensor;
    std::uint64_t count;
    std::uint64_t rowLength = kVectorBlock;
    bool isMatrix = false;
    bool isTurned = false;
};

template <typename PositionOf>
Health::Channels describeChannels(const std::vector<float>& ranges, std::uint64_t length, PositionOf positionOf) {
    constexpr double kDeadShare = 1e-6;
    std::vector<float> live;
    const auto medianAbove = [&](double least) -> double {
        live.clear();
        std::ranges::copy_if(ranges, std::back_inserter(live), [&](float range) { return range > least; });
        std::ranges::nth_element(live, live.begin() + std::ssize(live) / 2);
        return live[live.size() / 2];
    };
    const double mostOfDead = kDeadShare * medianAbove(0);
    Health::Channels channels{
        length, std::ranges::max(ranges) / medianAbove(mostOfDead), {ranges.size() - live.size()}};
    if (channels.dead.count != 0)
        channels.dead.first =
            positionOf(std::ranges::find_if(ranges, [&](float range) { return range <= mostOfDead; }) - ranges.begin());
    return channels;
}

class HealthPass {
public:
    HealthPass(const Tensor& tensor, float range)
        : m_layout(tensor), m_reader(m_layout.tensor), m_range(range),
          m_rowRanges(m_layout.isMatrix ? m_layout.rows() : 0),
          m_columnRanges(m_layout.isMatrix ? m_layout.rowLength : 0) {
        // Rows that do not lie together are read many at a time. The parts do not depend on the machine, so nor do
        // sums.
        constexpr std::uint64_t kMostParts = 256;
        const std::uint64_t elements = m_layout.tensor.strides.empty() ? 1U << 15U : 1U << 20U;
        m_rowsInRead = std::clamp<std::uint64_t>(elements / m_layout.rowLength, 1, m_layout.rows());
        m_rowsInPart = std::max({m_rowsInRead, (1U << 19U) / m_layout.rowLength, m_layout.rows() / kMostParts});
        m_parts.resize((m_layout.rows() + m_rowsInPart - 1) / m_rowsInPart);
    }

    Health run(const Statistics& statistics, ProgressShare progress) && {
        constexpr std::size_t kMostReaders = 16;
        runOnThreads(std::min(kMostReaders, m_parts.size()), [&] { work(progress); });
        Part all;
        for (const Part& part : m_parts) {
            for (std::size_t way = 0; way < all.errors.size(); ++way) all.errors[way] += part.errors[way];
            all.peak = std::min(all.peak, part.peak);
            all.beyond = {all.beyond.count + part.beyond.count, std::min(all.beyond.first, part.beyond.first)};
        }
        const Number mean = statistics.mean();
        const auto relative = [&](std::size_t way) {
            return static_cast<double>(
                std::sqrt(all.errors[way] / (statistics.squares + mean * mean * statistics.count)));
        };
        const Number peak = statistics.max >= -statistics.min ? statistics.max : statistics.min;
        const double deviation = statistics.deviation();
        Health health{all.peak,
                      deviation == 0 ? 0 : static_cast<double>(std::abs(peak - mean)) / deviation,
                      all.beyond,
                      {relative(0), relative(1)}};
        if (!m_layout.isMatrix) return health;
        health.matrix = {
            describeChannels(m_rowRanges, m_layout.rowLength, [&](auto row) { return m_layout.positionOf(row, 0); }),
            describeChannels(m_columnRanges, m_layout.rows(),
                             [&](auto column) { return m_layout.positionOf(0, column); }),
            {relative(2), relative(3)}};
        return health;
    }

private:
    struct alignas(128) Part {
        std::array<double, 4> errors{}; ///< squared: int8 and int4 for the tensor, then for each row
        std::uint64_t peak = UINT64_MAX;
        Occurrences beyond;
    };

    void work(ProgressShare progress) {
        std::vector<float> numbers(std::min(m_layout.count, m_rowsInRead * m_layout.rowLength));
        std::vector<char> elements;
        std::vector<float> columns(m_columnRanges.size());
        for (std::size_t part = m_nextPart++; part < m_parts.size(); part = m_nextPart++) {
            const std::uint64_t end = std::min(m_layout.count, (part + 1) * m_rowsInPart * m_layout.rowLength);
            for (std::uint64_t first = part * m_rowsInPart * m_layout.rowLength; first < end; first += numbers.size()) {
                const std::span run(numbers.data(), std::min<std::uint64_t>(numbers.size(), end - first));
                read(first, run, elements);
                for (std::size_t at = 0; at < run.size(); at += m_layout.rowLength) {
                    visitRow((first + at) / m_layout.rowLength,
                             run.subspan(at, std::min<std::uint64_t>(m_layout.rowLength, run.size() - at)),
                             columns.empty() ? nullptr : columns.data(), m_parts[part]);
                }
                progress.report(m_done += run.size(), m_layout.count);
            }
        }
        const std::scoped_lock lock(m_mutex);
        static_cast<void>(measureRange(columns, m_columnRanges.data()));
    }

    void read(std::uint64_t first, std::span<float> numbers, std::vector<char>& elements) const {
        const DType& dtype = m_reader.dtype();
        if (dtype.bits == 32)
            return m_reader.read(first, {reinterpret_cast<char*>(numbers.data()), numbers.size_bytes()});
        if (dtype.bits != 16) {
            std::ranges::transform(m_reader.numbers(first, numbers.size()), numbers.begin(), nearestFloat);
            return;
        }
        elements.resize(numbers.size() * m_reader.width());
        m_reader.read(first, elements);
        widenToFloats(dtype.encoding == Encoding::BFloat16 ? VectorInput::BFloat16 : VectorInput::Float16,
                      elements.data(), numbers);
    }

    void visitRow(std::uint64_t row, std::span<const float> numbers, float* columns, Part& part) {
        const float range = measureRange(numbers, columns);
        if (m_layout.isMatrix) m_rowRanges[row] = range;
        if (range == 0) return;
        if (range >= kFirstBeyondFloat16 || (range == m_range && part.peak == UINT64_MAX)) locate(row, numbers, part);
        const auto stepsIn = [](float largestCode, float of) { return std::min(largestCode / of, FLT_MAX); };
        const FourFloats factors{stepsIn(127, m_range), stepsIn(7, m_range), stepsIn(127, range), stepsIn(7, range)};
        for (std::size_t at = 0; at < numbers.size(); at += kVectorBlock) {
            const FourFloats sums =
                measureRounding(numbers.subspan(at, std::min(kVectorBlock, numbers.size() - at)), factors);
            for (std::size_t way = 0; way < sums.size(); ++way)
                part.errors[way] += sums[way] / (double{factors[way]} * factors[way]);
        }
    }

    void locate(std::uint64_t row, std::span<const float> numbers, Part& part) const {
        for (std::size_t column = 0; column < numbers.size(); ++column) {
            const float size = std::abs(numbers[column]);
            if (size == m_range) part.peak = std::min(part.peak, m_layout.positionOf(row, column));
            if (size >= kFirstBeyondFloat16)
                part.beyond = {part.beyond.count + 1, std::min(part.beyond.first, m_layout.positionOf(row, column))};
        }
    }

    RowLayout m_layout;
    ElementReader m_reader;
    float m_range;
    std::vector<float> m_rowRanges;
    std::vector<float> m_columnRanges;
    std::uint64_t m_rowsInRead = 1;
    std::uint64_t m_rowsInPart = 1;
    std::vector<Part> m_parts;
    std::atomic<std::size_t> m_nextPart = 0;
    std::atomic<std::uint64_t> m_done = 0;
    std::mutex m_mutex;
};

} // namespace

std::optional<Health> computeHealth(const Tensor& tensor, const Statistics& statistics, ProgressShare progress) {
    const float range = nearestFloat(static_cast<double>(std::max(-statistics.min, statistics.max)));
    if (isInteger(tensor.dtype) || tensor.dtype.encoding == Encoding::Complex || range < FLT_MIN ||
        statistics.finite() != statistics.count || Scan(tensor).repeats() != 1)
        return std::nullopt;
    return HealthPass(tensor, range).run(statistics, progress);
}

} // namespace netlens
