#include "formats/onnx/dtypes.h"

#include <array>

namespace netlens::onnx {

DType dtypeNumbered(std::int64_t number) {
    static constexpr auto kNames = std::to_array<Str>({"",
                                                       "float32",
                                                       "uint8",
                                                       "int8",
                                                       "uint16",
                                                       "int16",
                                                       "int32",
                                                       "int64",
                                                       "string",
                                                       "bool",
                                                       "float16",
                                                       "float64",
                                                       "uint32",
                                                       "uint64",
                                                       "complex64",
                                                       "complex128",
                                                       "bfloat16",
                                                       "float8_e4m3fn",
                                                       "float8_e4m3fnuz",
                                                       "float8_e5m2",
                                                       "float8_e5m2fnuz",
                                                       "uint4",
                                                       "int4",
                                                       "float4_e2m1",
                                                       "float8_e8m0fnu",
                                                       "uint2",
                                                       "int2",
                                                       "float6_e2m3",
                                                       "float6_e3m2"});
    return number >= 0 && number < std::ssize(kNames) ? dtypeNamed(kNames[number]) : DType();
}

std::int32_t numberOfDtype(const DType& dtype) {
    for (std::int32_t number = 1; !dtypeNumbered(number).name.empty(); ++number) {
        if (dtypeNumbered(number).name == dtype.name) return number;
    }
    return 0;
}

} // namespace netlens::onnx
