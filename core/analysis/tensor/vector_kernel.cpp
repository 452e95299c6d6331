#include "core/analysis/tensor/vector_kernel.h"

#include <algorithm>
#include <cmath>

// Highway compiles this file once for each instruction set, and picks one at run time.
#define HWY_TARGET_INCLUDE "core/analysis/tensor/vector_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace netlens::HWY_NAMESPACE { // NOLINT(readability-identifier-naming)

namespace hn = hwy::HWY_NAMESPACE;

template <typename Stored>
VectorFigures measureStored(const char* bytes) {
    const hn::CappedTag<float, 16> floats;
    const hn::RebindToSigned<decltype(floats)> integers;
    const std::size_t lanes = hn::Lanes(floats);
    const auto load = [&](std::size_t at) HWY_ATTR {
        const auto stored =
            hn::LoadU(hn::Rebind<Stored, decltype(floats)>(), reinterpret_cast<const Stored*>(bytes) + at);
        if constexpr (sizeof(Stored) == sizeof(float)) {
            return stored;
        } else {
            return hn::PromoteTo(floats, stored);
        }
    };
    const auto zero = hn::Zero(floats);
    const auto minusOneIfZero = [&](auto v) HWY_ATTR {
        return hn::BitCast(integers, hn::VecFromMask(floats, hn::Eq(v, zero)));
    };

    // Four vectors a round, combined among themselves first, so that no instruction waits for the round before.
    auto low = load(0);
    auto high = low;
    auto sum = zero;
    auto zeros = hn::Zero(integers);
    for (std::size_t at = 0; at < kVectorBlock; at += 4 * lanes) {
        const auto a = load(at);
        const auto b = load(at + lanes);
        const auto c = load(at + 2 * lanes);
        const auto d = load(at + 3 * lanes);
        low = hn::Min(low, hn::Min(hn::Min(a, b), hn::Min(c, d)));
        high = hn::Max(high, hn::Max(hn::Max(a, b), hn::Max(c, d)));
        sum = hn::Add(sum, hn::Add(hn::Add(a, b), hn::Add(c, d)));
        zeros = hn::Sub(zeros, hn::Add(hn::Add(minusOneIfZero(a), minusOneIfZero(b)),
                                       hn::Add(minusOneIfZero(c), minusOneIfZero(d))));
    }
    const float total = hn::GetLane(hn::SumOfLanes(floats, sum));

    const auto mean = hn::Set(floats, total / kVectorBlock);
    auto squares = zero;
    for (std::size_t at = 0; at < kVectorBlock; at += 4 * lanes) {
        const auto a = hn::Sub(load(at), mean);
        const auto b = hn::Sub(load(at + lanes), mean);
        const auto c = hn::Sub(load(at + 2 * lanes), mean);
        const auto d = hn::Sub(load(at + 3 * lanes), mean);
        squares = hn::Add(squares, hn::MulAdd(a, a, hn::MulAdd(b, b, hn::MulAdd(c, c, hn::Mul(d, d)))));
    }
    return {hn::GetLane(hn::MinOfLanes(floats, low)), hn::GetLane(hn::MaxOfLanes(floats, high)), total,
            hn::GetLane(hn::SumOfLanes(floats, squares)),
            static_cast<std::uint32_t>(hn::GetLane(hn::SumOfLanes(integers, zeros)))};
}

void measureInput(VectorInput input, const char* elements, VectorFigures& figures) {
    figures = input == VectorInput::Float32   ? measureStored<float>(elements)
              : input == VectorInput::Float16 ? measureStored<hwy::float16_t>(elements)
                                              : measureStored<hwy::bfloat16_t>(elements);
}

} // namespace netlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace netlens {

HWY_EXPORT(measureInput);

bool measureVectors(VectorInput input, const char* elements, VectorFigures& figures) {
    HWY_DYNAMIC_DISPATCH(measureInput)(input, elements, figures);
    // Without hardware for it, Highway reads a half's infinity and NaN as numbers from 65536 up.
    const float ceiling = input == VectorInput::Float16 ? 65536 : 1e15F;
    const float peak = std::max(-figures.min, figures.max);
    return std::isfinite(figures.sum) && peak < ceiling && (peak > 1e-12F || peak == 0);
}

} // namespace netlens
#endif
