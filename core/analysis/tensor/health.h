#pragma once

#include "core/analysis/tensor/statistics.h"

namespace netlens {

/// Figures that predict trouble when a tensor is quantized or converted to float16. The *range* of some elements is
/// their largest magnitude.
struct Health {
    /// The rows, or the columns, of the tensor as a matrix.
    struct Channels {
        std::uint64_t length = 0; ///< of each channel, in elements
        double spread = 1;        ///< the largest range over the median one, among those that are not dead
        /// The channels whose range is at most a millionth of the median. `first` is the position of an element.
        Occurrences dead;
    };
    /// ‖rounded − stored‖ / ‖stored‖ for symmetric quantization, which maps the range to the largest code. NaN for
    /// numbers that are too large or too small to be worked on in single precision.
    struct Errors {
        double int8 = 0;
        double int4 = 0;
    };
    struct Matrix {
        Channels rows;
        Channels columns;
        Errors perRow;
    };

    std::uint64_t peak = 0;    ///< the position of the largest magnitude, which lies in the widest row and column
    double peakDeviations = 0; ///< its distance from the mean, in standard deviations
    Occurrences beyondFloat16; ///< elements that would round to infinity
    Errors perTensor;
    std::optional<Matrix> matrix; ///< nothing for a vector
};

/// Reads a dense tensor once more, on all cores; `statistics` are its own. Nothing unless its elements are real floats
/// that are finite, not all zero, and not repeated by a stride of 0. `outputsLast` says that a matrix is
/// [inputs, outputs]. Throws `Error` or `Cancelled`.
[[nodiscard]] std::optional<Health> computeHealth(const Tensor& tensor, const Statistics& statistics,
                                                  ProgressShare progress, bool outputsLast = false);

} // namespace netlens
