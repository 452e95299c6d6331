#include "core/analysis/tensor/vector_kernel.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <type_traits>

// Highway compiles this file once for each instruction set, and picks one at run time.
#define HWY_TARGET_INCLUDE "core/analysis/tensor/vector_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace netlens::HWY_NAMESPACE { // NOLINT(readability-identifier-naming)

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;

/// One of the four vectors of floats that the elements from `at` on make, in whatever order is quickest.
template <typename Stored>
HWY_INLINE hn::Vec<Floats> loadQuarter(const char* bytes, std::size_t at, std::size_t quarter) {
    const Floats floats;
    const Stored* first = reinterpret_cast<const Stored*>(bytes) + at;
    if constexpr (std::is_same_v<Stored, float>) {
        return hn::LoadU(floats, first + quarter * hn::Lanes(floats));
    } else if constexpr (std::is_same_v<Stored, hwy::float16_t>) {
        return hn::PromoteTo(floats, hn::LoadU(hn::Rebind<Stored, Floats>(), first + quarter * hn::Lanes(floats)));
    } else {
        // A bfloat16 is the upper half of a float, so each of a pair takes one instruction.
        const hn::RebindToUnsigned<Floats> words;
        const auto pairs =
            hn::LoadU(words, reinterpret_cast<const std::uint32_t*>(first) + quarter / 2 * hn::Lanes(words));
        return hn::BitCast(floats,
                           quarter % 2 == 0 ? hn::ShiftLeft<16>(pairs) : hn::And(pairs, hn::Set(words, 0xFFFF0000U)));
    }
}

/// Works on the stored bits as integers. Doubling them shifts the sign out, so that -0 counts too.
template <typename Bits>
std::uint32_t countZeros(const char* bytes) {
    const hn::CappedTag<Bits, 32> words;
    const std::size_t lanes = hn::Lanes(words);
    const auto minusOneIfZero = [&](std::size_t at) HWY_ATTR {
        const auto bits = hn::LoadU(words, reinterpret_cast<const Bits*>(bytes) + at);
        return hn::VecFromMask(words, hn::Eq(hn::Add(bits, bits), hn::Zero(words)));
    };
    auto counts = hn::Zero(words);
    for (std::size_t at = 0; at < kVectorBlock; at += 4 * lanes) {
        counts = hn::Sub(counts, hn::Add(hn::Add(minusOneIfZero(at), minusOneIfZero(at + lanes)),
                                         hn::Add(minusOneIfZero(at + 2 * lanes), minusOneIfZero(at + 3 * lanes))));
    }
    std::array<Bits, 32> each{};
    hn::StoreU(counts, words, each.data());
    return std::accumulate(each.begin(), each.end(), 0U);
}

HWY_INLINE hn::Vec<Floats> sumOfSquares(hn::Vec<Floats> a, hn::Vec<Floats> b, hn::Vec<Floats> c, hn::Vec<Floats> d) {
    return hn::MulAdd(a, a, hn::MulAdd(b, b, hn::MulAdd(c, c, hn::Mul(d, d))));
}

template <typename Stored>
float squaresAbout(float mean, const char* bytes) {
    const Floats floats;
    auto squares = hn::Zero(floats);
    for (std::size_t at = 0; at < kVectorBlock; at += 4 * hn::Lanes(floats)) {
        const auto gap = [&](std::size_t quarter) HWY_ATTR {
            return hn::Sub(loadQuarter<Stored>(bytes, at, quarter), hn::Set(floats, mean));
        };
        squares = hn::Add(squares, sumOfSquares(gap(0), gap(1), gap(2), gap(3)));
    }
    return hn::GetLane(hn::SumOfLanes(floats, squares));
}

template <typename Stored>
VectorFigures measureStored(const char* bytes) {
    const Floats floats;
    auto low = loadQuarter<Stored>(bytes, 0, 0);
    auto high = low;
    auto sum = hn::Zero(floats);
    auto squares = sum;
    // Four vectors a round, combined among themselves first, so that no instruction waits for the round before.
    for (std::size_t at = 0; at < kVectorBlock; at += 4 * hn::Lanes(floats)) {
        const auto a = loadQuarter<Stored>(bytes, at, 0);
        const auto b = loadQuarter<Stored>(bytes, at, 1);
        const auto c = loadQuarter<Stored>(bytes, at, 2);
        const auto d = loadQuarter<Stored>(bytes, at, 3);
        low = hn::Min(low, hn::Min(hn::Min(a, b), hn::Min(c, d)));
        high = hn::Max(high, hn::Max(hn::Max(a, b), hn::Max(c, d)));
        sum = hn::Add(sum, hn::Add(hn::Add(a, b), hn::Add(c, d)));
        squares = hn::Add(squares, sumOfSquares(a, b, c, d));
    }
    const float total = hn::GetLane(hn::SumOfLanes(floats, sum));
    const float mean = total / kVectorBlock;
    const float aboutZero = hn::GetLane(hn::SumOfLanes(floats, squares));
    // Weights lie around zero. For other numbers the subtraction would cancel digits, and they take a second pass.
    const bool centred = mean * total <= aboutZero / 2;
    return {hn::GetLane(hn::MinOfLanes(floats, low)), hn::GetLane(hn::MaxOfLanes(floats, high)), total,
            centred ? aboutZero - mean * total : squaresAbout<Stored>(mean, bytes),
            countZeros<hwy::UnsignedFromSize<sizeof(Stored)>>(bytes)};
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
