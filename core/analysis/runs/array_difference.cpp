#include "core/analysis/runs/array_difference.h"

#include "core/analysis/tensor/scan.h"
#include "core/analysis/tensor/views.h"
#include "core/base/error.h"

#include <cmath>
#include <cstring>

namespace netlens {
namespace {

constexpr std::uint64_t kElementsAtOnce = std::uint64_t{1} << 14U;

struct ErrorSums {
    double gaps = 0; ///< of squares, as is `reference`
    double reference = 0;
    double largest = 0;

    void add(const Tensor& a, const Tensor& b, const Progress& progress) {
        const ElementReader first(a);
        const ElementReader second(b);
        requireProportionate(a, first.count());
        for (std::uint64_t at = 0; at < first.count(); at += kElementsAtOnce) {
            progress.checkCancelled();
            const std::size_t count = std::min(kElementsAtOnce, first.count() - at);
            addBlock(first.numbers(at, count).data(), second.numbers(at, count).data(), count);
        }
    }

    void addBlock(const double* a, const double* b, std::size_t count) {
        ErrorSums block;
        for (std::size_t i = 0; i < count; ++i) {
            if (isMaskValue(a[i]) && isMaskValue(b[i])) continue;
            const double gap = std::abs(b[i] - a[i]);
            if (gap < HUGE_VAL) {
                block.gaps += gap * gap;
                block.reference += a[i] * a[i];
                block.largest = gap > block.largest ? gap : block.largest;
            } else if (a[i] != b[i] && !(std::isnan(a[i]) && std::isnan(b[i]))) {
                block.largest = HUGE_VAL;
            }
        }
        gaps += block.gaps;
        reference += block.reference;
        largest = std::max(largest, block.largest);
    }
};

template <typename Real>
Tensor differenceAs(Str dtype, const Tensor& a, const Tensor& b) {
    const auto fill = [first = ElementReader(a), second = ElementReader(b)](std::uint64_t at, std::span<char> out) {
        const std::vector<double> from = first.numbers(at, out.size() / sizeof(Real));
        const std::vector<double> to = second.numbers(at, from.size());
        for (std::size_t i = 0; i < from.size(); ++i) {
            const auto gap = static_cast<Real>(from[i] == to[i] ? 0 : to[i] - from[i]);
            std::memcpy(&out[i * sizeof gap], &gap, sizeof gap);
        }
    };
    return computedTensor(dtypeNamed(dtype), b.shape, fill);
}

} // namespace

bool isMaskValue(double number) {
    constexpr double kLowestHalf = -65504;
    return number <= -1e30 || number == kLowestHalf;
}

ArrayError measureError(const Tensor& a, const Tensor& b, const Progress& progress) {
    const bool isComplex = a.dtype.encoding == Encoding::Complex;
    if (isComplex != (b.dtype.encoding == Encoding::Complex)) return {HUGE_VAL, HUGE_VAL};
    ErrorSums sums;
    sums.add(isComplex ? realPart(a) : a, isComplex ? realPart(b) : b, progress);
    if (isComplex) sums.add(imaginaryPart(a), imaginaryPart(b), progress);
    if (sums.largest == 0) return {};
    if (std::isinf(sums.largest) || std::isinf(sums.gaps)) return {HUGE_VAL, sums.largest};
    return {sums.reference > 0 ? std::sqrt(sums.gaps / sums.reference) : 1, sums.largest};
}

Tensor differenceOf(const Tensor& a, const Tensor& b) {
    if (a.dtype.encoding == Encoding::Complex || b.dtype.encoding == Encoding::Complex)
        throw Error(Text::tr("The difference of complex tensors is not shown."));
    requireProportionate(a, a.elementCount());
    const auto needsDouble = [](const DType& dtype) { return dtype.bits > (isInteger(dtype) ? 16 : 32); };
    return needsDouble(a.dtype) || needsDouble(b.dtype) ? differenceAs<double>("float64", a, b)
                                                        : differenceAs<float>("float32", a, b);
}

} // namespace netlens
