#pragma once

#include "core/model/str.h"

#include <cstdint>

namespace netlens {

/// How an element's bits give a number. Elements narrower than a byte are packed, lowest bits first.
enum class Encoding : std::uint8_t {
    Opaque, ///< no numbers can be read
    Bool,
    Signed,
    Unsigned,
    Float, ///< IEEE, of 16, 32 or 64 bits
    BFloat16,
    Complex, ///< two IEEE floats
    Float8E4M3Fn,
    Float8E4M3Fnuz,
    Float8E5M2,
    Float8E5M2Fnuz,
    Float8E8M0,
    Float4E2M1,
};

/// An element type. The set is open: a name that `dtypeNamed` does not know is shown as it is and has no numbers.
struct DType {
    Str name; ///< PyTorch's spelling without "torch."; empty if unknown
    Encoding encoding = Encoding::Opaque;
    std::uint16_t bits = 0; ///< 0 if unknown

    /// The whole bytes that `elements` of this type take when they are packed. Saturates.
    [[nodiscard]] std::uint64_t bytesFor(std::uint64_t elements) const;
    bool operator==(const DType&) const = default;
};

[[nodiscard]] DType dtypeNamed(Str name);

} // namespace netlens
