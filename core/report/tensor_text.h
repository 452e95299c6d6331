#pragma once

#include "core/analysis/tensor/statistics.h"

namespace netlens {

/// One line of a tensor's statistics, for the terminal and the window alike.
struct Figure {
    std::string label;
    std::string text;
    std::optional<std::uint64_t> first; ///< for a count that is not 0, the position of the first such element
};

/// `dtype` is that of the numbers which were measured.
[[nodiscard]] std::vector<Figure> describeStatistics(const DType& dtype, const Statistics& statistics);

/// A mean or a deviation, to the digits that are certain.
[[nodiscard]] std::string formatEstimate(double number);

/// "[3, 0, 12]" for a row-major position.
[[nodiscard]] std::string describeIndex(std::span<const std::int64_t> shape, std::uint64_t position);

/// A dense tensor in nested brackets, as NumPy prints one: of a large tensor, only the ends of each dimension.
[[nodiscard]] std::string describeElements(const Tensor& tensor);

} // namespace netlens
