#pragma once

#include "core/analysis/tensor/statistics.h"

namespace netlens {

/// How many finite elements lie in each of some equally wide bins. The last one includes its upper edge.
struct Histogram {
    Number low = 0;
    WideFloat binWidth = 0;
    bool integers = false;             ///< whether the elements are integers, and so `binWidth` is one too
    std::vector<std::uint64_t> counts; ///< empty if no element is finite

    [[nodiscard]] WideFloat edge(std::size_t bin) const { return static_cast<WideFloat>(low) + binWidth * bin; }
    [[nodiscard]] std::size_t binOf(Number number) const;
};

/// Reads a dense, real tensor once more, into at most `mostBins` bins over the range that `statistics` gives.
[[nodiscard]] Histogram computeHistogram(const Tensor& tensor, const Statistics& statistics, std::size_t mostBins,
                                         ProgressShare progress);

} // namespace netlens
