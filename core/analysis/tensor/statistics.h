#pragma once

#include "core/analysis/tensor/numbers.h"
#include "core/analysis/tensor/progress_share.h"
#include "core/model/tensor.h"

#include <algorithm>

namespace netlens {

/// How many elements are of some kind, such as NaN, and where the first is.
struct Occurrences {
    std::uint64_t count = 0;
    std::uint64_t first = UINT64_MAX; ///< the lowest row-major position, if there are any

    void merge(const Occurrences& other) {
        count += other.count;
        first = std::min(first, other.first);
    }
};

struct Statistics {
    std::uint64_t count = 0;
    Occurrences nan;
    Occurrences inf;
    Occurrences zeros;

    // Over the finite elements, and 0 if there are none.
    Number min = 0;
    Number max = 0;
    Number origin = 0; ///< 0, or one of the elements if they are integers so large that a plain sum would lose digits
    WideFloat sum = 0; ///< of the distances from `origin`
    WideFloat squares = 0; ///< of the distances from the mean

    [[nodiscard]] std::uint64_t finite() const { return count - nan.count - inf.count; }
    [[nodiscard]] double mean() const;
    /// Of the population, as `numpy.std`.
    [[nodiscard]] double deviation() const;
    /// The end of the range that is further from zero.
    [[nodiscard]] double peak() const;
    [[nodiscard]] bool allZero() const { return count != 0 && zeros.count == count; }

    /// Takes in the figures of other elements of the same tensor.
    void merge(const Statistics& other);
};

/// Reads a dense, real tensor once, on all cores and in little memory. Throws `Error` or `Cancelled`.
[[nodiscard]] Statistics computeStatistics(const Tensor& tensor, ProgressShare progress);

} // namespace netlens
