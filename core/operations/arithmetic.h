#pragma once

#include "core/operations/fact.h"

// Arithmetic on plain numbers, as Python does it: for shape rules, and for readers that fold
// constants. What is not known of an operand is not known of the result.
namespace netlens::shapes {

enum class Binary : std::uint8_t {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
    Min,
    Max,
    And,
    Or,
    Equal, ///< comparisons from here on
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
};

enum class Unary : std::uint8_t { ToBool, ToInteger, ToReal, Not, Negate, SquareRoot };

/// Also joins, repeats and compares lists, and compares text. Throws `Misfit` for a whole-number division by zero.
[[nodiscard]] Fact fold(Binary operation, const Fact& a, const Fact& b);
[[nodiscard]] Fact fold(Unary operation, const Fact& number);
/// The number as an integer; unknown if it has a fraction. A `Real` that was converted from a formula of sizes gives
/// that formula.
[[nodiscard]] Int wholeOf(const Fact& number);
/// Whether a number, or a tensor's only element, is other than zero; nothing if that is not known.
[[nodiscard]] std::optional<bool> truthOf(const Fact& fact);

} // namespace netlens::shapes
