#pragma once

#include "core/model/origin.h"

// What converters and adapters make of dense, real weights, as tensors that are computed when they are read. Each
// throws `Error` if its operands cannot be read.
namespace netlens::compare {

/// The shape of what `asConverted` gives; nothing if the sources do not fit the origin or each other.
[[nodiscard]] std::optional<std::vector<std::int64_t>> convertedShape(std::span<const Tensor> sources,
                                                                      const Origin& origin);

/// The sources as the converter had them before it rounded them. They must have a `convertedShape`.
[[nodiscard]] Tensor asConverted(std::span<const Tensor> sources, const Origin& origin);

/// scale·B·A, or its transpose. It holds both factors in memory, and is for one thread.
class LowRankProduct {
public:
    /// The first dimension of `a` is the rank; its others count as one, as do those of `b`.
    LowRankProduct(const Tensor& b, const Tensor& a, double scale, bool transposed);

    /// A matrix, which this must outlive.
    [[nodiscard]] Tensor matrix();
    /// The Frobenius norm, once all of the matrix has been read.
    [[nodiscard]] double norm() const;

private:
    void computeRow(std::uint64_t row);

    std::uint64_t m_rank;
    std::uint64_t m_rows;
    std::uint64_t m_columns;
    std::vector<float> m_left;  ///< rows × rank, times the scale
    std::vector<float> m_right; ///< rank × columns, with each row as long as `m_row`
    std::vector<float> m_row;   ///< the last that was computed, padded to whole blocks
    std::vector<double> m_squaresOfRows;
};

/// Element by element, in the shape of `a`. They must have as many elements.
[[nodiscard]] Tensor sumOfTensors(const Tensor& a, const Tensor& b);

} // namespace netlens::compare
