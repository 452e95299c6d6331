#pragma once

#include <cstddef>
#include <cstdint>

namespace netlens {

/// The floats that the processor's vector instructions read directly.
enum class VectorInput : std::uint8_t { Float32, Float16, BFloat16 };

/// The elements that one call takes: few enough to stay in the nearest cache, and to be added up in single precision.
constexpr std::size_t kVectorBlock = 4096;

struct VectorFigures {
    float min = 0;
    float max = 0;
    float sum = 0;
    float squares = 0; ///< of the distances from the mean
    std::uint32_t zeros = 0;
};

/// Measures `kVectorBlock` elements with the best instructions that this processor has. False if the figures cannot be
/// trusted: an element is not finite, or their squares do not fit single precision.
[[nodiscard]] bool measureVectors(VectorInput input, const char* elements, VectorFigures& figures);

} // namespace netlens
