#include "core/analysis/runs/array_difference.h"

#include "core/analysis/tensor/scan.h"
#include "core/analysis/tensor/views.h"
#include "core/base/error.h"

#include <cmath>
#include <cstring>

namespace netlens {
namespace {

constexpr std::uint64_t kElementsAtOnce = std::uint64_t{1} << 14U;
constexpr double kLowestHalf = -65504;

struct ErrorSums {
    double gaps = 0;      ///< the sum of (b − a)²
    double reference = 0; ///< the sum of a²
    double largest = 0;   ///< of |b − a|

    void add(double a, double b) {
        const double gap = std::abs(b - a);
        gaps += gap * gap;
        reference += a * a;
        largest = gap > largest ? gap : largest;
    }
    void add(const ErrorSums& other) {
        gaps += other.gaps;
        reference += other.reference;
        largest = std::max(largest, other.largest);
    }
};

ErrorSums sumsOfBlock(const double* a, const double* b, std::size_t count) {
    // Most blocks hold no mask and nothing that is not finite, and take this loop alone. Its two sums run side by side.
    ErrorSums even;
    ErrorSums odd;
    for (std::size_t i = 0; i + 1 < count; i += 2) {
        even.add(a[i], b[i]);
        odd.add(a[i + 1], b[i + 1]);
    }
    if (count % 2 == 1) even.add(a[count - 1], b[count - 1]);
    even.add(odd);
    if (std::isfinite(even.gaps) && even.reference < kLowestHalf * kLowestHalf) return even;

    ErrorSums sums;
    for (std::size_t i = 0; i < count; ++i) {
        if (isMaskValue(a[i]) && isMaskValue(b[i])) continue;
        if (std::isfinite(b[i] - a[i])) {
            sums.add(a[i], b[i]);
        } else if (a[i] != b[i] && !(std::isnan(a[i]) && std::isnan(b[i]))) {
            sums.largest = HUGE_VAL;
        }
    }
    return sums;
}

ErrorSums sumsOfTensors(const Tensor& a, const Tensor& b, const Progress& progress) {
    const std::array readers{ElementReader(a), ElementReader(b)};
    const std::uint64_t total = readers.front().count();
    requireProportionate(a, total);
    ErrorSums sums;
    std::array<std::vector<char>, 2> elements;
    std::array<std::vector<double>, 2> numbers;
    for (std::uint64_t at = 0; at < total; at += kElementsAtOnce) {
        progress.checkCancelled();
        const std::size_t count = std::min(kElementsAtOnce, total - at);
        for (std::size_t side = 0; side < readers.size(); ++side) {
            elements[side].resize(count * readers[side].width());
            numbers[side].resize(count);
            readers[side].read(at, elements[side]);
            decodeNumbers(readers[side].dtype(), elements[side].data(), numbers[side]);
        }
        sums.add(sumsOfBlock(numbers.front().data(), numbers.back().data(), count));
    }
    return sums;
}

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
    return number <= -1e30 || number == kLowestHalf;
}

ArrayError measureError(const Tensor& a, const Tensor& b, const Progress& progress) {
    const bool isComplex = a.dtype.encoding == Encoding::Complex;
    if (isComplex != (b.dtype.encoding == Encoding::Complex)) return {HUGE_VAL, HUGE_VAL};
    ErrorSums sums = sumsOfTensors(isComplex ? realPart(a) : a, isComplex ? realPart(b) : b, progress);
    if (isComplex) sums.add(sumsOfTensors(imaginaryPart(a), imaginaryPart(b), progress));
    const double magnitude = std::sqrt(sums.reference / std::max<double>(a.elementCount(), 1));
    if (sums.largest == 0) return {0, 0, magnitude};
    if (std::isinf(sums.largest) || std::isinf(sums.gaps)) return {HUGE_VAL, sums.largest, magnitude};
    return {sums.reference > 0 ? std::sqrt(sums.gaps / sums.reference) : 1, sums.largest, magnitude};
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
