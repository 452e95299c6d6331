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
/// For a range far below this, the factor that scales it to the largest code overflows a float.
constexpr float kLeastRoundedRange = 1e-30F;
// The range of each row and column is held in memory, so a tensor with more of them is treated as a vector.
constexpr std::uint64_t kMostRowsWithRanges = std::uint64_t{1} << 22U;
constexpr std::uint64_t kMostColumnsWithRanges = std::uint64_t{1} << 20U;

/// The ways to quantize whose errors are measured. They index `FourFloats` too.
enum ErrorKind : std::uint8_t { Int8PerTensor, Int4PerTensor, Int8PerOutput, Int4PerOutput };

float nearestFloat(double number) {
    return static_cast<float>(std::clamp<double>(number, -FLT_MAX, FLT_MAX));
}

/// How a tensor's elements, in row-major order, are cut into rows. If it is a matrix, either each row or each column is
/// an output channel. Otherwise the rows are only blocks of a convenient length.
struct RowLayout {
    RowLayout(const Tensor& tensor, bool outputsLast) : count(tensor.elementCount()) {
        const std::vector<std::int64_t>& shape = tensor.shape;
        if (shape.size() < 2) return;
        constexpr std::int64_t kLargestKernel = 7;
        // A stack of experts is [experts, outputs, inputs], whose last two sizes are too large for a 1-D filter. A 2-D
        // filter is [outputs, inputs, height, width], or with channels last [height, width, inputs, outputs].
        const bool isStack = shape.size() == 3 && shape[1] > kLargestKernel && shape[2] > 2 * kLargestKernel + 1;
        const bool channelsLast = outputsLast || (shape.size() == 4 && std::max(shape[0], shape[1]) <= kLargestKernel &&
                                                  shape[3] > kLargestKernel);
        const std::uint64_t rows = count / (channelsLast || isStack ? shape.back() : count / shape[0]);
        if (rows < 2 || rows > kMostRowsWithRanges || count / rows < 2 || count / rows > kMostColumnsWithRanges) return;
        isMatrix = true;
        rowLength = count / rows;
        hasOutputsInColumns = channelsLast;
    }

    /// The last row may be short, unless this is a matrix.
    [[nodiscard]] std::uint64_t rows() const { return (count + rowLength - 1) / rowLength; }

    std::uint64_t count;
    std::uint64_t rowLength = kVectorBlock;
    bool isMatrix = false;
    bool hasOutputsInColumns = false;
};

/// `ranges` has one for each channel. Each is `length` elements long, and starts `step` after the one before.
Health::Channels describeChannels(const std::vector<float>& ranges, std::uint64_t length, std::uint64_t step) {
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
            step * (std::ranges::find_if(ranges, [&](float range) { return range <= mostOfDead; }) - ranges.begin());
    return channels;
}

class HealthPass {
public:
    HealthPass(const Tensor& tensor, float range, bool outputsLast)
        : m_layout(tensor, outputsLast), m_reader(tensor), m_range(range),
          m_rowRanges(m_layout.isMatrix ? m_layout.rows() : 0),
          m_columnRanges(m_layout.isMatrix ? m_layout.rowLength : 0) {
        // A part is the rows that one thread adds up. The parts do not depend on the machine, so nor do the sums.
        constexpr std::uint64_t kMostParts = 256;
        constexpr std::uint64_t kElementsInPart = 1U << 19U;
        // A strided tensor's rows may be scattered over its bytes, so it pays to read many of them at once.
        constexpr std::uint64_t kElementsInRead = 1U << 15U;
        constexpr std::uint64_t kElementsInStridedRead = 1U << 20U;
        const std::uint64_t elements = tensor.strides.empty() ? kElementsInRead : kElementsInStridedRead;
        m_rowsInRead = std::clamp<std::uint64_t>(elements / m_layout.rowLength, 1, m_layout.rows());
        m_rowsInPart = std::max({m_rowsInRead, kElementsInPart / m_layout.rowLength, m_layout.rows() / kMostParts});
        m_parts.resize((m_layout.rows() + m_rowsInPart - 1) / m_rowsInPart);
    }

    Health run(const Statistics& statistics, ProgressShare progress) && {
        const double firstPass = m_layout.hasOutputsInColumns ? 0.5 : 1;
        measureRows(progress.part(0, firstPass));
        if (m_layout.hasOutputsInColumns) roundByColumns(progress.part(firstPass, 1));
        Part all;
        for (const Part& part : m_parts) {
            for (std::size_t way = 0; way < all.errors.size(); ++way) all.errors[way] += part.errors[way];
            all.peak = std::min(all.peak, part.peak);
            all.beyond.merge(part.beyond);
        }
        const WideFloat mean = statistics.mean();
        const auto relative = [&](ErrorKind way) {
            return static_cast<double>(
                std::sqrt(all.errors[way] / (statistics.squares + mean * mean * statistics.count)));
        };
        const double deviation = statistics.deviation();
        Health health{all.peak,
                      deviation == 0 ? 0 : static_cast<double>(std::abs(statistics.peak() - mean)) / deviation,
                      all.beyond,
                      {relative(Int8PerTensor), relative(Int4PerTensor)}};
        if (!m_layout.isMatrix) return health;
        Health::Matrix matrix{describeChannels(m_rowRanges, m_layout.rowLength, m_layout.rowLength),
                              describeChannels(m_columnRanges, m_layout.rows(), 1),
                              {relative(Int8PerOutput), relative(Int4PerOutput)}};
        if (m_layout.hasOutputsInColumns) std::swap(matrix.rows, matrix.columns);
        health.matrix = matrix;
        return health;
    }

private:
    struct alignas(128) Part {
        std::array<double, 4> errors{}; ///< the sums of squared errors, by `ErrorKind`
        std::uint64_t peak = UINT64_MAX;
        Occurrences beyond;
    };

    /// Runs `work(forEachRow)` on each of several threads. `forEachRow(visit)` calls `visit(row, numbers, part)` for
    /// that thread's share of the rows.
    template <typename Work>
    void passOverRows(ProgressShare progress, Work work) {
        constexpr std::size_t kMostReaders = 16;
        std::atomic<std::size_t> nextPart = 0;
        std::atomic<std::uint64_t> done = 0;
        const std::uint64_t length = m_layout.rowLength;
        const auto forEachRow = [&](auto visit) {
            std::vector<float> numbers(std::min(m_layout.count, m_rowsInRead * length));
            std::vector<char> elements;
            for (std::size_t part = nextPart++; part < m_parts.size(); part = nextPart++) {
                const std::uint64_t end = std::min(m_layout.count, (part + 1) * m_rowsInPart * length);
                for (std::uint64_t first = part * m_rowsInPart * length; first < end; first += numbers.size()) {
                    const std::span run(numbers.data(), std::min<std::uint64_t>(numbers.size(), end - first));
                    read(first, run, elements);
                    for (std::size_t at = 0; at < run.size(); at += length)
                        visit((first + at) / length, run.subspan(at, std::min<std::uint64_t>(length, run.size() - at)),
                              m_parts[part]);
                    progress.report(done += run.size(), m_layout.count);
                }
            }
        };
        runOnThreads(std::min(kMostReaders, m_parts.size()), [&] { work(forEachRow); });
    }

    void measureRows(ProgressShare progress) {
        std::mutex mutex;
        passOverRows(progress, [&](const auto& forEachRow) {
            std::vector<float> columns(m_columnRanges.size());
            forEachRow([&](std::uint64_t row, std::span<const float> numbers, Part& part) {
                visitRow(row, numbers, columns.empty() ? nullptr : columns.data(), part);
            });
            const std::scoped_lock lock(mutex);
            // This raises the shared ranges to those that this thread has seen.
            static_cast<void>(measureRange(columns, m_columnRanges.data()));
        });
    }

    /// Measures the errors for each output again, where the outputs are columns. A column's range is known only after
    /// all rows were read, and this further pass is many times quicker than reading by columns.
    void roundByColumns(ProgressShare progress) {
        std::vector<float> inverses(m_columnRanges.size());
        std::vector<float> weights(m_columnRanges.size());
        for (std::size_t column = 0; column < weights.size(); ++column) {
            inverses[column] = 1 / std::max(m_columnRanges[column], FLT_MIN);
            weights[column] = m_columnRanges[column] / m_range;
        }
        for (Part& part : m_parts) part.errors[Int8PerOutput] = part.errors[Int4PerOutput] = 0;
        const auto inUnits = [&](double squares, double largestCode) {
            return squares * std::pow(m_range / largestCode, 2);
        };
        passOverRows(progress, [&](const auto& forEachRow) {
            forEachRow([&](std::uint64_t, std::span<const float> numbers, Part& part) {
                for (std::size_t at = 0; at < numbers.size(); at += kVectorBlock) {
                    const auto [int8, int4] = measureRoundingOfEach(
                        numbers.subspan(at, std::min(kVectorBlock, numbers.size() - at)), &inverses[at], &weights[at]);
                    part.errors[Int8PerOutput] += inUnits(int8, kLargestInt8);
                    part.errors[Int4PerOutput] += inUnits(int4, kLargestInt4);
                }
            });
        });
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
        const FourFloats factors{stepsIn(kLargestInt8, m_range), stepsIn(kLargestInt4, m_range),
                                 stepsIn(kLargestInt8, range), stepsIn(kLargestInt4, range)};
        for (std::size_t at = 0; at < numbers.size(); at += kVectorBlock) {
            const FourFloats sums =
                measureRounding(numbers.subspan(at, std::min(kVectorBlock, numbers.size() - at)), factors);
            for (std::size_t way = 0; way < sums.size(); ++way)
                part.errors[way] += sums[way] / (double{factors[way]} * factors[way]);
        }
    }

    /// Finds the positions of the tensor's peak, and of the elements that float16 cannot hold, within a row.
    void locate(std::uint64_t row, std::span<const float> numbers, Part& part) const {
        for (std::size_t column = 0; column < numbers.size(); ++column) {
            const float size = std::abs(numbers[column]);
            const std::uint64_t position = row * m_layout.rowLength + column;
            if (size == m_range) part.peak = std::min(part.peak, position);
            if (size >= kFirstBeyondFloat16) part.beyond.merge({1, position});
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
};

} // namespace

std::optional<Health> computeHealth(const Tensor& tensor, const Statistics& statistics, ProgressShare progress,
                                    bool outputsLast) {
    const float range = nearestFloat(std::abs(statistics.peak()));
    if (isInteger(tensor.dtype) || tensor.dtype.encoding == Encoding::Complex || range < FLT_MIN ||
        statistics.finite() != statistics.count || Scan(tensor).repeats() != 1)
        return std::nullopt;
    Health health = HealthPass(tensor, range, outputsLast).run(statistics, progress);
    if (range == FLT_MAX || range < kLeastRoundedRange) {
        health.perTensor = {NAN, NAN};
        health.matrix.reset();
    }
    return health;
}

} // namespace netlens
