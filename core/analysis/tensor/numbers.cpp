#include "core/analysis/tensor/numbers.h"

#include "core/base/error.h"
#include "core/base/half.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <functional>

namespace netlens {
namespace {

template <typename T>
T loadElement(const char* element) {
    T value{};
    std::memcpy(&value, element, sizeof value);
    return value;
}

template <typename T, typename Convert = std::identity>
void convertAll(const char* elements, std::span<double> out, Convert convert = {}) {
    // GCC makes vector code only of a loop of fixed length whose input cannot overlap its output.
    using Group = std::array<T, 16>;
    std::size_t at = 0;
    for (; at + std::tuple_size_v<Group> <= out.size(); at += std::tuple_size_v<Group>) {
        const auto group = loadElement<Group>(elements + at * sizeof(T));
        for (std::size_t i = 0; i < group.size(); ++i) out[at + i] = static_cast<double>(convert(group[i]));
    }
    for (; at < out.size(); ++at) out[at] = static_cast<double>(convert(loadElement<T>(elements + at * sizeof(T))));
}

/// Decodes a float of a sign, an exponent and a mantissa. It has subnormals, but no code for NaN or infinity.
double miniFloat(unsigned code, unsigned exponentBits, unsigned mantissaBits, int bias) {
    const unsigned one = 1U << mantissaBits;
    const unsigned mantissa = code % one;
    const auto exponent = static_cast<int>(code / one % (1U << exponentBits));
    const double size =
        std::ldexp(exponent == 0 ? mantissa * 2 : one + mantissa, exponent - bias - static_cast<int>(mantissaBits));
    return (code >> (exponentBits + mantissaBits) & 1U) != 0 ? -size : size;
}

double smallFloat(Encoding encoding, unsigned code) {
    switch (encoding) {
    case Encoding::Float8E4M3Fn: return code % 128 == 127 ? NAN : miniFloat(code, 4, 3, 7);
    case Encoding::Float8E4M3Fnuz: return code == 128 ? NAN : miniFloat(code, 4, 3, 8);
    case Encoding::Float8E5M2: return halfToFloat(code << 8U);
    case Encoding::Float8E5M2Fnuz: return code == 128 ? NAN : miniFloat(code, 5, 2, 16);
    case Encoding::Float8E8M0: return code == 255 ? NAN : std::ldexp(1.0, static_cast<int>(code) - 127);
    default: return miniFloat(code, 2, 1, 1);
    }
}

template <Encoding kEncoding>
void convertSmallFloats(const char* elements, std::span<double> out) {
    static const auto table = [] {
        std::array<double, 256> values{};
        for (unsigned code = 0; code < values.size(); ++code) values[code] = smallFloat(kEncoding, code);
        return values;
    }();
    convertAll<std::uint8_t>(elements, out, [](std::uint8_t code) { return table[code]; });
}

template <typename T8, typename T16, typename T32, typename T64>
void convertIntegers(unsigned bits, const char* elements, std::span<double> out) {
    if (bits <= 8) return convertAll<T8>(elements, out);
    if (bits == 16) return convertAll<T16>(elements, out);
    return bits == 32 ? convertAll<T32>(elements, out) : convertAll<T64>(elements, out);
}

/// The bits of `a + b` as an element of this dtype.
std::uint64_t encodeSum(const DType& dtype, Number a, Number b) {
    if (dtype.encoding == Encoding::Bool) return a != 0 || b != 0 ? 1 : 0;
    if (isInteger(dtype)) return static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b);
    if (dtype.bits <= 8)
        throw Error(Text::tr("Elements of type “{}” cannot be read as numbers.", elided(dtype.name, 80)));
    const double sum = static_cast<double>(a) + static_cast<double>(b);
    if (dtype.bits == 64) return std::bit_cast<std::uint64_t>(sum);
    const auto single = static_cast<float>(sum);
    const std::uint64_t bits = std::bit_cast<std::uint32_t>(single);
    if (dtype.encoding == Encoding::BFloat16) return (bits + 0x7FFFU + (bits >> 16U & 1U)) >> 16U; // ties to even
    return dtype.bits == 16 ? floatToHalf(single) : bits;
}

} // namespace

bool isInteger(const DType& dtype) {
    using enum Encoding;
    return dtype.encoding == Bool || dtype.encoding == Signed || dtype.encoding == Unsigned;
}

std::size_t elementWidth(const DType& dtype) {
    return (dtype.bits + 7U) / 8U;
}

DType partType(const DType& complex) {
    return dtypeNamed(complex.bits == 32 ? Str("float16") : complex.bits == 64 ? Str("float32") : Str("float64"));
}

void decodeNumbers(const DType& dtype, const char* elements, std::span<double> out) {
    using enum Encoding;
    switch (dtype.encoding) {
    case Bool: return convertAll<std::uint8_t>(elements, out, [](std::uint8_t byte) { return byte != 0; });
    case Signed:
        return convertIntegers<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(dtype.bits, elements, out);
    case Unsigned:
        return convertIntegers<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(dtype.bits, elements, out);
    case Float:
        if (dtype.bits == 16)
            return convertAll<std::uint16_t>(elements, out, [](auto bits) { return halfToFloat(bits); });
        return dtype.bits == 32 ? convertAll<float>(elements, out) : convertAll<double>(elements, out);
    case BFloat16:
        return convertAll<std::uint16_t>(elements, out,
                                         [](std::uint32_t bits) { return std::bit_cast<float>(bits << 16U); });
    case Float8E4M3Fn: return convertSmallFloats<Float8E4M3Fn>(elements, out);
    case Float8E4M3Fnuz: return convertSmallFloats<Float8E4M3Fnuz>(elements, out);
    case Float8E5M2: return convertSmallFloats<Float8E5M2>(elements, out);
    case Float8E5M2Fnuz: return convertSmallFloats<Float8E5M2Fnuz>(elements, out);
    case Float8E8M0: return convertSmallFloats<Float8E8M0>(elements, out);
    case Float4E2M1: return convertSmallFloats<Float4E2M1>(elements, out);
    case Opaque:
    case Complex: break;
    }
    std::ranges::fill(out, NAN);
}

Number decodeNumber(const DType& dtype, const char* element) {
    if (dtype.bits == 64 && dtype.encoding == Encoding::Signed) return loadElement<std::int64_t>(element);
    if (dtype.bits == 64 && dtype.encoding == Encoding::Unsigned) return loadElement<std::uint64_t>(element);
    double number = 0;
    decodeNumbers(dtype, element, {&number, 1});
    return number;
}

void addElement(const DType& dtype, char* sum, const char* element) {
    const std::size_t width = elementWidth(dtype);
    if (dtype.encoding == Encoding::Complex) {
        addElement(partType(dtype), sum, element);
        return addElement(partType(dtype), sum + width / 2, element + width / 2);
    }
    const std::uint64_t bits = encodeSum(dtype, decodeNumber(dtype, sum), decodeNumber(dtype, element));
    std::memcpy(sum, &bits, width);
}

std::string formatNumber(const DType& dtype, Number number) {
    const auto real = static_cast<double>(number);
    if (std::isnan(real)) return "nan";
    if (isInteger(dtype)) {
        return number < 0 ? std::to_string(static_cast<std::int64_t>(number))
                          : std::to_string(static_cast<std::uint64_t>(number));
    }
    return dtype.bits == 64 ? fmt::format("{}", real) : fmt::format("{}", static_cast<float>(real));
}

std::string formatElement(const DType& dtype, const char* element) {
    if (dtype.encoding != Encoding::Complex) return formatNumber(dtype, decodeNumber(dtype, element));
    const DType part = partType(dtype);
    const std::string imaginary = formatElement(part, element + elementWidth(part));
    return formatElement(part, element) + (imaginary.starts_with('-') ? "" : "+") + imaginary + "j";
}

} // namespace netlens
