#pragma once

#include "core/operations/fact.h"

// Arithmetic on plain numbers, as Python does it: for shape rules, and for the TorchScript reader's folding of
// constants. What is not known of an operand is not known of the result.
namespace netlens::torch {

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
[[nodiscard]] shapes::Fact fold(Binary operation, const shapes::Fact& a, const shapes::Fact& b);
[[nodiscard]] shapes::Fact fold(Unary operation, const shapes::Fact& number);
[[nodiscard]] std::optional<bool> truthOf(const shapes::Fact& fact);

} // namespace netlens::torch
