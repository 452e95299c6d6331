#pragma once

#include "formats/common/torch/rules/common.h"

// Arithmetic on plain numbers, as Python does it.
namespace netlens::torch::rules {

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

/// Also joins, repeats and compares lists, and compares text.
[[nodiscard]] Fact fold(Binary operation, const Fact& a, const Fact& b);
[[nodiscard]] std::optional<bool> truthOf(const Fact& fact);

} // namespace netlens::torch::rules
