#include "core/analysis/tensor/heat_map.h"

#include "core/analysis/tensor/element_reader.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace netlens {
namespace {

constexpr std::uint64_t kMostMappedElements = std::uint64_t{1} << 30U;
constexpr std::uint64_t kHeatMapChunk = std::uint64_t{1} << 18U;

/// The first of `size` rows or columns that falls into `cell` of `cells`.
std::int64_t startOfCell(std::int64_t cell, std::int64_t cells, std::int64_t size) {
    return (cell * size + cells - 1) / cells;
}

bool moreExtreme(double number, double than) {
    return !(std::abs(number) <= std::abs(than)) && !std::isnan(than);
}

void findFiniteRange(HeatMap& map) {
    bool any = false;
    for (const double cell : map.cells) {
        if (!std::isfinite(cell)) continue;
        map.low = any ? std::min(map.low, cell) : cell;
        map.high = any ? std::max(map.high, cell) : cell;
        any = true;
    }
}

} // namespace

HeatMap computeHeatMap(const Tensor& matrix, std::int64_t mostCellsAcross, ProgressShare progress) {
    Tensor sample = matrix;
    std::array<std::int64_t, 2> skip{1, 1};
    while (sample.elementCount() > kMostMappedElements) {
        const std::size_t axis = sample.shape[0] >= sample.shape[1] ? 0 : 1;
        sample.shape[axis] = (sample.shape[axis] + 1) / 2;
        sample.strides[axis] *= 2;
        skip[axis] *= 2;
    }
    const ElementReader reader(sample);
    const std::int64_t rows = sample.shape[0];
    const std::int64_t columns = sample.shape[1];
    HeatMap map{std::min(rows, mostCellsAcross), std::min(columns, mostCellsAcross)};
    map.cells.resize(map.rows * map.columns);
    map.positions.resize(map.cells.size(), UINT64_MAX);

    for (std::uint64_t first = 0; first < reader.count(); first += kHeatMapChunk) {
        progress.report(first, reader.count());
        const std::vector<double> numbers = reader.numbers(first, std::min(kHeatMapChunk, reader.count() - first));
        for (auto next = numbers.begin(); next != numbers.end();) {
            const std::int64_t at = static_cast<std::int64_t>(first) + (next - numbers.begin());
            const std::int64_t row = at / columns;
            const std::int64_t column = at % columns;
            const std::int64_t cellColumn = column * map.columns / columns;
            const auto end = next + std::min<std::int64_t>(startOfCell(cellColumn + 1, map.columns, columns) - column,
                                                           numbers.end() - next);
            const auto extreme = std::min_element(next, end, moreExtreme);
            const std::size_t cell = row * map.rows / rows * map.columns + cellColumn;
            if (map.positions[cell] == UINT64_MAX || moreExtreme(*extreme, map.cells[cell])) {
                map.cells[cell] = *extreme;
                map.positions[cell] = row * skip[0] * matrix.shape[1] + (column + (extreme - next)) * skip[1];
            }
            next = end;
        }
    }
    findFiniteRange(map);
    return map;
}

} // namespace netlens
