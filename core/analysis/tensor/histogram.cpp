#include "core/analysis/tensor/histogram.h"

#include "core/analysis/tensor/scan.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace netlens {
namespace {

Histogram emptyBins(const DType& dtype, const Statistics& statistics, std::size_t mostBins) {
    const WideFloat range = statistics.max - statistics.min;
    Histogram histogram{statistics.min, range / mostBins, isInteger(dtype)};
    if (histogram.integers) {
        // With a fractional width some bins would hold one value more than others, and show as spikes.
        histogram.binWidth = std::ceil((range + 1) / mostBins);
        histogram.counts.resize(static_cast<std::size_t>(range / histogram.binWidth) + 1);
    } else {
        histogram.counts.resize(range == 0 ? 1 : mostBins);
    }
    return histogram;
}

/// `binOf` in double precision, which is several times quicker. Halving keeps the widest ranges from overflowing.
void countIntoBins(const Histogram& bins, std::span<const double> numbers, std::vector<std::uint64_t>& counts) {
    const auto halfLow = static_cast<double>(bins.low) / 2;
    const auto halfWidth = static_cast<double>(bins.binWidth / 2);
    const auto last = static_cast<double>(counts.size() - 1);
    for (const double number : numbers) {
        if (!std::isfinite(number)) continue;
        const double bin = (number / 2 - halfLow) / halfWidth;
        ++counts[bin > 0 ? static_cast<int>(std::min(bin, last)) : 0];
    }
}

} // namespace

std::size_t Histogram::binOf(Number number) const {
    return number > low ? static_cast<std::size_t>(std::min<WideFloat>((number - low) / binWidth, counts.size() - 1))
                        : 0;
}

Histogram computeHistogram(const Tensor& tensor, const Statistics& statistics, std::size_t mostBins,
                           ProgressShare progress) {
    if (statistics.finite() == 0) return {};
    Histogram histogram = emptyBins(tensor.dtype, statistics, mostBins);
    const Scan scan(tensor);
    std::vector parts(scan.parts(), histogram.counts);
    const bool beyondDoubles = histogram.integers && std::abs(statistics.peak()) >= 0x1p53;
    scan.run(progress, [&](std::size_t part, std::uint64_t, std::span<const char> elements) {
        if (beyondDoubles) {
            for (std::size_t at = 0; at < elements.size(); at += elementWidth(tensor.dtype))
                ++parts[part][histogram.binOf(decodeNumber(tensor.dtype, &elements[at]))];
            return;
        }
        std::array<double, Scan::kBlockSize> scratch;
        const std::span numbers(scratch.data(), elements.size() / elementWidth(tensor.dtype));
        decodeNumbers(tensor.dtype, elements.data(), numbers);
        countIntoBins(histogram, numbers, parts[part]);
    });
    for (const std::vector<std::uint64_t>& counts : parts) {
        for (std::size_t bin = 0; bin < counts.size(); ++bin) histogram.counts[bin] += counts[bin] * scan.repeats();
    }
    return histogram;
}

} // namespace netlens
