#include "core/analysis/compare/origin_views.h"

#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/views.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numeric>

namespace netlens::compare {
namespace {

/// A loop of this fixed length is one that the compiler vectorises.
constexpr std::size_t kProductBlock = 64;

/// A view of the source whose row-major order is that of the converted tensor. It may have more dimensions than that.
Tensor inConvertersOrder(Tensor source, const Origin& origin) {
    if (ElementReader(source).count() == 0) return source;
    source.strides = stridesOf(source);
    if (origin.transposed) {
        std::ranges::reverse(source.shape);
        std::ranges::reverse(source.strides);
    }
    if (origin.interleavedHeads == 0) return source;
    const std::int64_t half = source.shape.front() / origin.interleavedHeads / 2;
    const std::int64_t row = source.strides.front();
    source.shape.front() = 2;
    source.strides.front() = half * row;
    source.shape.insert(source.shape.begin(), {origin.interleavedHeads, half});
    source.strides.insert(source.strides.begin(), {2 * half * row, row});
    return source;
}

void addMultiple(const float* __restrict terms, float factor, float* __restrict sums) {
    for (std::size_t i = 0; i < kProductBlock; ++i) sums[i] += factor * terms[i];
}

} // namespace

std::optional<std::vector<std::int64_t>> convertedShape(std::span<const Tensor> sources, const Origin& origin) {
    std::vector<std::int64_t> shape = sources.front().shape;
    if (!std::ranges::all_of(sources, [&](const Tensor& each) { return each.shape == shape; })) return std::nullopt;
    if (origin.transposed) std::ranges::reverse(shape);
    const std::int64_t heads = origin.interleavedHeads;
    if (heads != 0 && (heads < 0 || shape.empty() || shape.front() % heads != 0 || shape.front() / heads % 2 != 0))
        return std::nullopt;
    if (sources.size() > 1) shape.insert(shape.begin(), std::ssize(sources));
    return shape;
}

Tensor asConverted(std::span<const Tensor> sources, const Origin& origin) {
    if (sources.size() == 1 && !origin.transposed && origin.interleavedHeads == 0 && origin.added == 0)
        return sources.front();
    std::vector<ElementReader> readers;
    for (const Tensor& source : sources) readers.emplace_back(inConvertersOrder(source, origin));
    auto fill = [readers = std::move(readers), added = origin.added](std::uint64_t first, std::span<char> out) {
        while (!out.empty()) {
            const std::uint64_t each = readers.front().count();
            const std::size_t count = std::min<std::uint64_t>(out.size() / sizeof(float), each - first % each);
            for (const double number : readers[first / each].numbers(first % each, count)) {
                const float converted = static_cast<float>(number) + added;
                std::memcpy(out.data(), &converted, sizeof converted);
                out = out.subspan(sizeof converted);
            }
            first += count;
        }
    };
    return computedTensor(dtypeNamed("float32"), convertedShape(sources, origin).value_or(std::vector<std::int64_t>()),
                          std::move(fill));
}

LowRankProduct::LowRankProduct(const Tensor& b, const Tensor& a, double scale, bool transposed)
    : m_rank(a.shape.front()), m_rows(b.elementCount() / m_rank), m_columns(a.elementCount() / m_rank) {
    const std::vector<double> ofB = ElementReader(b).numbers(0, b.elementCount());
    const std::vector<double> ofA = ElementReader(a).numbers(0, a.elementCount());
    const auto inA = [&, length = m_columns](std::uint64_t k, std::uint64_t i) { return ofA[k * length + i]; };
    const auto inB = [&](std::uint64_t k, std::uint64_t i) { return ofB[i * m_rank + k]; };
    if (transposed) std::swap(m_rows, m_columns);
    m_row.resize((m_columns + kProductBlock - 1) / kProductBlock * kProductBlock);
    m_left.resize(m_rows * m_rank);
    m_right.resize(m_rank * m_row.size());
    m_squaresOfRows.resize(m_rows);
    for (std::uint64_t k = 0; k < m_rank; ++k) {
        for (std::uint64_t row = 0; row < m_rows; ++row)
            m_left[row * m_rank + k] = static_cast<float>(scale * (transposed ? inA(k, row) : inB(k, row)));
        for (std::uint64_t column = 0; column < m_columns; ++column)
            m_right[k * m_row.size() + column] = static_cast<float>(transposed ? inB(k, column) : inA(k, column));
    }
}

void LowRankProduct::computeRow(std::uint64_t row) {
    std::ranges::fill(m_row, 0);
    for (std::uint64_t k = 0; k < m_rank; ++k) {
        for (std::size_t at = 0; at < m_row.size(); at += kProductBlock)
            addMultiple(&m_right[k * m_row.size() + at], m_left[row * m_rank + k], &m_row[at]);
    }
    m_squaresOfRows[row] = std::transform_reduce(m_row.begin(), m_row.begin() + m_columns, 0.0, std::plus(),
                                                 [](double number) { return number * number; });
}

Tensor LowRankProduct::matrix() {
    const auto fill = [this](std::uint64_t first, std::span<char> out) {
        while (!out.empty()) {
            computeRow(first / m_columns);
            const std::size_t count =
                std::min<std::uint64_t>(out.size() / sizeof(float), m_columns - first % m_columns);
            std::memcpy(out.data(), &m_row[first % m_columns], count * sizeof(float));
            out = out.subspan(count * sizeof(float));
            first += count;
        }
    };
    return computedTensor(dtypeNamed("float32"),
                          {static_cast<std::int64_t>(m_rows), static_cast<std::int64_t>(m_columns)}, fill);
}

double LowRankProduct::norm() const {
    return std::sqrt(std::reduce(m_squaresOfRows.begin(), m_squaresOfRows.end()));
}

Tensor sumOfTensors(const Tensor& a, const Tensor& b) {
    // In double precision, so that a small update is not lost in a large weight.
    const auto fill = [readers = std::array{ElementReader(a), ElementReader(b)}](std::uint64_t first,
                                                                                 std::span<char> out) {
        std::vector<double> sums = readers.front().numbers(first, out.size() / sizeof(double));
        std::ranges::transform(sums, readers.back().numbers(first, sums.size()), sums.begin(), std::plus());
        std::memcpy(out.data(), sums.data(), out.size());
    };
    return computedTensor(dtypeNamed("float64"), a.shape, fill);
}

} // namespace netlens::compare
