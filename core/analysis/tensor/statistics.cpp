#include "core/analysis/tensor/statistics.h"

#include "core/analysis/tensor/scan.h"
#include "core/analysis/tensor/vector_kernel.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace netlens {
namespace {

static_assert(Scan::kBlockSize == kVectorBlock);

/// A double cannot tell large 64-bit integers apart, so this measures them again as distances from the first.
void measureLargeIntegers(const DType& dtype, const char* elements, Statistics& block) {
    const auto numberAt = [&](std::size_t i) { return decodeNumber(dtype, elements + i * elementWidth(dtype)); };
    block.min = block.max = block.origin = numberAt(0);
    block.sum = block.squares = 0;
    for (std::size_t i = 0; i < block.count; ++i) {
        const Number number = numberAt(i);
        block.min = std::min(block.min, number);
        block.max = std::max(block.max, number);
        block.sum += number - block.origin;
    }
    for (std::size_t i = 0; i < block.count; ++i) {
        const WideFloat gap = (numberAt(i) - block.origin) - block.sum / block.count;
        block.squares += gap * gap;
    }
}

template <typename Sum>
void sumFinite(std::span<const double> numbers, Statistics& block) {
    Sum sum = 0;
    for (const double number : numbers) sum += std::isfinite(number) ? number : 0;
    const Sum mean = sum / block.finite();
    Sum squares = 0;
    for (const double number : numbers) {
        if (std::isfinite(number)) squares += (number - mean) * (number - mean);
    }
    block.sum = sum;
    block.squares = squares;
}

// The next three measure one block, and leave `Occurrences::first` to `locateFirsts`. `numbers` is scratch space with
// the block's length.

Statistics measureOneByOne(const DType& dtype, const char* elements, std::span<double> numbers) {
    decodeNumbers(dtype, elements, numbers);
    Statistics block{.count = numbers.size()};
    double low = INFINITY;
    double high = -INFINITY;
    for (const double number : numbers) {
        if (!std::isfinite(number)) {
            ++(std::isnan(number) ? block.nan : block.inf).count;
            continue;
        }
        low = std::min(low, number);
        high = std::max(high, number);
        block.zeros.count += number == 0 ? 1 : 0;
    }
    if (block.finite() == 0) return block;
    block.min = low;
    block.max = high;
    const double size = std::max(-low, high);
    if (isInteger(dtype) && size >= 0x1p40) {
        measureLargeIntegers(dtype, elements, block);
    } else if (dtype.encoding == Encoding::Float && dtype.bits == 64) {
        sumFinite<WideFloat>(numbers, block);
    } else {
        // Arm Linux has wide floats only in software.
        sumFinite<double>(numbers, block);
    }
    return block;
}

/// The quick way, for a whole block. False if its type or its numbers need `measureOneByOne`.
bool measureAsFloats(const DType& dtype, const char* elements, std::span<double> numbers, VectorFigures& figures) {
    if (dtype.encoding == Encoding::BFloat16) return measureVectors(VectorInput::BFloat16, elements, figures);
    if (dtype.encoding == Encoding::Float && dtype.bits != 64)
        return measureVectors(dtype.bits == 16 ? VectorInput::Float16 : VectorInput::Float32, elements, figures);
    if (dtype.bits > 16) return false;
    decodeNumbers(dtype, elements, numbers);
    std::array<float, kVectorBlock> floats;
    std::copy_n(numbers.begin(), kVectorBlock, floats.begin());
    return measureVectors(VectorInput::Float32, reinterpret_cast<const char*>(floats.data()), figures);
}

Statistics measureBlock(const DType& dtype, const char* elements, std::span<double> numbers) {
    VectorFigures found;
    if (numbers.size() != kVectorBlock || !measureAsFloats(dtype, elements, numbers, found))
        return measureOneByOne(dtype, elements, numbers);
    return {.count = kVectorBlock,
            .zeros = {found.zeros},
            .min = found.min,
            .max = found.max,
            .sum = found.sum,
            .squares = found.squares};
}

/// Updates the positions of the first NaN, infinity and zero in `known`. It decodes the block, which starts at `at` in
/// the scan, only if that can hold an earlier one.
void locateFirsts(const Scan& scan, std::uint64_t at, const DType& dtype, const char* elements,
                  std::span<double> numbers, Statistics& known, const Statistics& block) {
    const std::uint64_t lowest = scan.lowestPositionFrom(at);
    const auto wanted = [&](Occurrences Statistics::*kind) {
        return (block.*kind).count != 0 && lowest < (known.*kind).first;
    };
    if (!wanted(&Statistics::nan) && !wanted(&Statistics::inf) && !wanted(&Statistics::zeros)) return;
    decodeNumbers(dtype, elements, numbers);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (numbers[i] != 0 && std::isfinite(numbers[i])) continue;
        Occurrences& kind = numbers[i] == 0 ? known.zeros : std::isnan(numbers[i]) ? known.nan : known.inf;
        kind.first = std::min(kind.first, scan.positionOf(at + i));
    }
}

} // namespace

double Statistics::mean() const {
    if (finite() == 0) return 0;
    const auto mean = static_cast<double>(static_cast<WideFloat>(origin) + sum / finite());
    return std::clamp(mean, static_cast<double>(min), static_cast<double>(max));
}

double Statistics::peak() const {
    return static_cast<double>(static_cast<double>(max) >= -static_cast<double>(min) ? max : min);
}

double Statistics::deviation() const {
    return min == max ? 0 : static_cast<double>(std::sqrt(squares / finite()));
}

void Statistics::merge(const Statistics& other) {
    const WideFloat mine = finite();
    const WideFloat theirs = other.finite();
    if (theirs != 0) {
        min = mine == 0 ? other.min : std::min(min, other.min);
        max = mine == 0 ? other.max : std::max(max, other.max);
        if (mine == 0) origin = other.origin;
        const WideFloat theirSum = other.sum + (other.origin - origin) * theirs;
        const WideFloat gap = mine == 0 ? 0 : theirSum / theirs - sum / mine;
        squares += other.squares + gap * gap * mine * theirs / (mine + theirs);
        sum += theirSum;
    }
    count += other.count;
    nan.merge(other.nan);
    inf.merge(other.inf);
    zeros.merge(other.zeros);
}

Statistics computeStatistics(const Tensor& tensor, ProgressShare progress) {
    const Scan scan(tensor);
    // Apart in memory, so that two threads never write to one cache line.
    struct alignas(128) Part : Statistics {};
    std::vector<Part> parts(scan.parts());
    scan.run(progress, [&](std::size_t part, std::uint64_t first, std::span<const char> elements) {
        std::array<double, Scan::kBlockSize> scratch;
        const std::span numbers(scratch.data(), elements.size() / elementWidth(tensor.dtype));
        const Statistics block = measureBlock(tensor.dtype, elements.data(), numbers);
        locateFirsts(scan, first, tensor.dtype, elements.data(), numbers, parts[part], block);
        parts[part].merge(block);
    });

    Statistics all;
    for (const Statistics& part : parts) all.merge(part);
    for (std::uint64_t* count : {&all.count, &all.nan.count, &all.inf.count, &all.zeros.count})
        *count *= scan.repeats();
    all.sum *= scan.repeats();
    all.squares *= scan.repeats();
    return all;
}

} // namespace netlens
