#pragma once

#include "core/base/progress.h"
#include "core/model/tensor.h"

// These take dense tensors that have as many elements, and pair those in row-major order.
namespace netlens {

/// How far one recorded tensor is from another.
struct ArrayError {
    /// ‖B − A‖ / ‖A‖, or 1 if A is all zeros; infinite if a NaN or an infinity is on one side only.
    double relative = 0;
    double largest = 0;   ///< absolute difference
    double magnitude = 0; ///< the root mean square of A
};

/// Whether attention masks are filled with this number: minus infinity, or near the lowest number of a float type.
[[nodiscard]] bool isMaskValue(double number);

/// Reads both once, in bounded memory. Places where both are NaN, the same infinity or a mask's value do not count.
/// Throws `Error` or `Cancelled`.
[[nodiscard]] ArrayError measureError(const Tensor& a, const Tensor& b, const Progress& progress);

/// B − A in the shape of `b`, computed as it is read. Equal infinities give 0. Throws `Error`.
[[nodiscard]] Tensor differenceOf(const Tensor& a, const Tensor& b);

} // namespace netlens
