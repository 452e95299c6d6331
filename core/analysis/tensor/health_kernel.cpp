#include "core/analysis/tensor/health_kernel.h"

#include <algorithm>
#include <cstring>

// Highway compiles this file once for each instruction set, and picks one at run time.
#define HWY_TARGET_INCLUDE "core/analysis/tensor/health_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace netlens::HWY_NAMESPACE { // NOLINT(readability-identifier-naming)

namespace hn = hwy::HWY_NAMESPACE;

using WideTag = hn::CappedTag<float, 16>;
/// For what is left after the last whole vector.
using SingleTag = hn::CappedTag<float, 1>;

/// Each of these does as many whole vectors as lie between `at` and `count`, and moves `at` past them.
template <typename Stored, typename Tag>
HWY_INLINE void widenRun(Tag tag, const char* elements, float* floats, std::size_t& at, std::size_t count) {
    for (; at + hn::Lanes(tag) <= count; at += hn::Lanes(tag)) {
        const auto narrow = hn::LoadU(hn::Rebind<Stored, Tag>(), reinterpret_cast<const Stored*>(elements) + at);
        hn::StoreU(hn::PromoteTo(tag, narrow), tag, floats + at);
    }
}

template <typename Tag>
HWY_INLINE float rangeOfRun(Tag tag, const float* numbers, float* columns, std::size_t& at, std::size_t count) {
    auto range = hn::Zero(tag);
    for (; at + hn::Lanes(tag) <= count; at += hn::Lanes(tag)) {
        const auto size = hn::Abs(hn::LoadU(tag, numbers + at));
        range = hn::Max(range, size);
        if (columns != nullptr) hn::StoreU(hn::Max(size, hn::LoadU(tag, columns + at)), tag, columns + at);
    }
    return hn::GetLane(hn::MaxOfLanes(tag, range));
}

template <typename Tag>
HWY_INLINE void roundRun(Tag tag, const float* numbers, const FourFloats& factors, FourFloats& sums, std::size_t& at,
                         std::size_t count) {
    if (at + hn::Lanes(tag) > count) return;
    const auto withError = [&](auto sum, auto number, float factor) HWY_ATTR {
        const auto steps = hn::Mul(number, hn::Set(tag, factor));
        const auto error = hn::Sub(steps, hn::Round(steps));
        return hn::MulAdd(error, error, sum);
    };
    auto a = hn::Zero(tag);
    auto b = a;
    auto c = a;
    auto d = a;
    for (; at + hn::Lanes(tag) <= count; at += hn::Lanes(tag)) {
        const auto number = hn::LoadU(tag, numbers + at);
        a = withError(a, number, factors[0]);
        b = withError(b, number, factors[1]);
        c = withError(c, number, factors[2]);
        d = withError(d, number, factors[3]);
    }
    const auto total = [&](auto sum) HWY_ATTR { return hn::GetLane(hn::SumOfLanes(tag, sum)); };
    sums = {sums[0] + total(a), sums[1] + total(b), sums[2] + total(c), sums[3] + total(d)};
}

template <typename Tag>
HWY_INLINE void roundEachOfRun(Tag tag, const float* numbers, const float* inverses, const float* weights, float* sums,
                               std::size_t& at, std::size_t count) {
    auto a = hn::Zero(tag);
    auto b = a;
    for (; at + hn::Lanes(tag) <= count; at += hn::Lanes(tag)) {
        const auto share = hn::Mul(hn::LoadU(tag, numbers + at), hn::LoadU(tag, inverses + at));
        const auto withError = [&](auto sum, float largestCode) HWY_ATTR {
            const auto steps = hn::Mul(share, hn::Set(tag, largestCode));
            const auto error = hn::Mul(hn::Sub(steps, hn::Round(steps)), hn::LoadU(tag, weights + at));
            return hn::MulAdd(error, error, sum);
        };
        a = withError(a, kLargestInt8);
        b = withError(b, kLargestInt4);
    }
    sums[0] += hn::GetLane(hn::SumOfLanes(tag, a));
    sums[1] += hn::GetLane(hn::SumOfLanes(tag, b));
}

template <typename Stored>
void widenStored(const char* elements, float* floats, std::size_t count) {
    std::size_t at = 0;
    widenRun<Stored>(WideTag(), elements, floats, at, count);
    widenRun<Stored>(SingleTag(), elements, floats, at, count);
}

void widenInput(VectorInput input, const char* elements, float* floats, std::size_t count) {
    if (input == VectorInput::Float16) return widenStored<hwy::float16_t>(elements, floats, count);
    if (input == VectorInput::BFloat16) return widenStored<hwy::bfloat16_t>(elements, floats, count);
    std::memcpy(floats, elements, count * sizeof(float));
}

float rangeOfNumbers(const float* numbers, float* columns, std::size_t count) {
    std::size_t at = 0;
    const float range = rangeOfRun(WideTag(), numbers, columns, at, count);
    return std::max(range, rangeOfRun(SingleTag(), numbers, columns, at, count));
}

FourFloats roundNumbers(const float* numbers, std::size_t count, FourFloats factors) {
    FourFloats sums{};
    std::size_t at = 0;
    roundRun(WideTag(), numbers, factors, sums, at, count);
    roundRun(SingleTag(), numbers, factors, sums, at, count);
    return sums;
}

void roundEachNumber(const float* numbers, const float* inverses, const float* weights, float* sums,
                     std::size_t count) {
    std::size_t at = 0;
    roundEachOfRun(WideTag(), numbers, inverses, weights, sums, at, count);
    roundEachOfRun(SingleTag(), numbers, inverses, weights, sums, at, count);
}

} // namespace netlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace netlens {

HWY_EXPORT(widenInput);
HWY_EXPORT(rangeOfNumbers);
HWY_EXPORT(roundNumbers);
HWY_EXPORT(roundEachNumber);

void widenToFloats(VectorInput input, const char* elements, std::span<float> floats) {
    HWY_DYNAMIC_DISPATCH(widenInput)(input, elements, floats.data(), floats.size());
}

float measureRange(std::span<const float> numbers, float* columnRanges) {
    return HWY_DYNAMIC_DISPATCH(rangeOfNumbers)(numbers.data(), columnRanges, numbers.size());
}

FourFloats measureRounding(std::span<const float> numbers, const FourFloats& factors) {
    return HWY_DYNAMIC_DISPATCH(roundNumbers)(numbers.data(), numbers.size(), factors);
}

std::array<float, 2> measureRoundingOfEach(std::span<const float> numbers, const float* inverses,
                                           const float* weights) {
    std::array<float, 2> sums{};
    HWY_DYNAMIC_DISPATCH(roundEachNumber)(numbers.data(), inverses, weights, sums.data(), numbers.size());
    return sums;
}

} // namespace netlens
#endif
