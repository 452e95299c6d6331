#pragma once

#include "core/analysis/compare/comparison.h"

#include <functional>

namespace netlens::compare {

struct ValueFindings {
    enum class Verdict : std::uint8_t {
        Equal,
        Different,
        Unread,      ///< neither file holds the values, or they are no numbers and are laid out differently
        OtherShapes, ///< so the elements do not correspond
    };

    Verdict verdict = Verdict::Equal;
    std::optional<WeightFigures> figures; ///< set if the elements were compared as numbers
};

/// Whether the file lacks the tensor's elements, or its scales or indices.
[[nodiscard]] bool lacksValues(const Model& model, TensorId tensor);

/// Compares two tensors' elements in logical order, whatever their types and strides; quantized ones as the real
/// numbers that they stand for. `advance` hears how many elements more are done. Throws `Error` or `Cancelled`.
[[nodiscard]] ValueFindings compareValues(const Comparison& comparison, Pair tensors, const Progress& progress,
                                          const std::function<void(std::uint64_t)>& advance);

} // namespace netlens::compare
