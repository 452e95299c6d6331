#pragma once

#include "core/analysis/tensor/progress_share.h"
#include "core/model/tensor.h"

namespace netlens {

/// A matrix made small enough to draw. Each cell shows the most extreme of the elements that it covers (NaN before
/// all), so that a single outlier stays visible.
struct HeatMap {
    std::int64_t rows = 0;
    std::int64_t columns = 0;
    std::vector<double> cells;            ///< row-major
    std::vector<std::uint64_t> positions; ///< of each cell's element in the matrix, row-major
    double low = 0;                       ///< these two are the least and the greatest finite cell
    double high = 0;
};

/// `matrix` is real and comes from `matrixOf`. Past a billion elements, rows and columns are skipped evenly.
[[nodiscard]] HeatMap computeHeatMap(const Tensor& matrix, std::int64_t mostCellsAcross, ProgressShare progress);

} // namespace netlens
