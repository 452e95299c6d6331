#pragma once

#include "core/analysis/tensor/number.h"
#include "core/model/dtype.h"

#include <span>
#include <string>

// From elements as `ElementReader` gives them (whole bytes, little-endian) to numbers and text.
namespace netlens {

/// True for bool too.
[[nodiscard]] bool isInteger(const DType& dtype);
/// Whether it is a real float of 16 bits or more.
[[nodiscard]] inline bool isFloatingPoint(const DType& dtype) {
    return dtype.encoding == Encoding::Float || dtype.encoding == Encoding::BFloat16;
}
/// The bytes that one element takes once unpacked.
[[nodiscard]] std::size_t elementWidth(const DType& dtype);
/// The type of a complex type's two parts.
[[nodiscard]] DType partType(const DType& complex);

// These two take any type but an opaque or complex one.
void decodeNumbers(const DType& dtype, const char* elements, std::span<double> out);
[[nodiscard]] Number decodeNumber(const DType& dtype, const char* element);

/// Adds `element` to `sum` in their own type. Throws `Error` for floats of 8 bits or fewer.
void addElement(const DType& dtype, char* sum, const char* element);

/// The shortest text that reads back as the same number: "3", "0.1", "nan", "-inf".
[[nodiscard]] std::string formatNumber(const DType& dtype, Number number);
/// The same, and "1.5-2j" for a complex element.
[[nodiscard]] std::string formatElement(const DType& dtype, const char* element);

} // namespace netlens
