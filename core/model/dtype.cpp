#include "core/model/dtype.h"

#include "core/base/saturate.h"

#include <algorithm>
#include <array>

namespace netlens {

std::uint64_t DType::bytesFor(std::uint64_t elements) const {
    return saturatingAdd(saturatingMultiply(elements, bits), 7) / 8;
}

DType dtypeNamed(Str name) {
    using enum Encoding;
    static constexpr auto kKnown = std::to_array<DType>({
        {"float32", Float, 32},
        {"float16", Float, 16},
        {"bfloat16", BFloat16, 16},
        {"float64", Float, 64},
        {"bool", Bool, 8},
        {"int64", Signed, 64},
        {"int32", Signed, 32},
        {"int16", Signed, 16},
        {"int8", Signed, 8},
        {"int4", Signed, 4},
        {"int2", Signed, 2},
        {"uint64", Unsigned, 64},
        {"uint32", Unsigned, 32},
        {"uint16", Unsigned, 16},
        {"uint8", Unsigned, 8},
        {"uint6", Unsigned, 6},
        {"uint4", Unsigned, 4},
        {"uint3", Unsigned, 3},
        {"uint2", Unsigned, 2},
        {"uint1", Unsigned, 1},
        {"qint32", Signed, 32},
        {"qint16", Signed, 16},
        {"qint8", Signed, 8},
        {"quint16", Unsigned, 16},
        {"quint8", Unsigned, 8},
        {"quint4x2", Unsigned, 4},
        {"quint2x4", Unsigned, 2},
        {"complex32", Complex, 32},
        {"complex64", Complex, 64},
        {"complex128", Complex, 128},
        {"float8_e4m3fn", Float8E4M3Fn, 8},
        {"float8_e4m3fnuz", Float8E4M3Fnuz, 8},
        {"float8_e5m2", Float8E5M2, 8},
        {"float8_e5m2fnuz", Float8E5M2Fnuz, 8},
        {"float8_e8m0fnu", Float8E8M0, 8},
        {"float4_e2m1", Float4E2M1, 4},
        {"float4_e2m1fn_x2", Opaque, 8},
        {"float6_e2m3", Opaque, 6},
        {"float6_e3m2", Opaque, 6},
        {"bits1x8", Opaque, 8},
        {"bits2x4", Opaque, 8},
        {"bits4x2", Opaque, 8},
        {"bits8", Opaque, 8},
        {"bits16", Opaque, 16},
    });
    const auto* found = std::ranges::find(kKnown, name, &DType::name);
    return found != kKnown.end() ? *found : DType{name};
}

} // namespace netlens
