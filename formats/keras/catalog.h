#pragma once

#include "formats/common/glossary/manual.h"

namespace netlens::keras {

/// The settings that matter only while a model is built or trained, for `matchesAnyWord`.
constexpr std::string_view kTrainingSettings =
    "trainable dtype *_initializer *_regularizer *_constraint momentum seed batch_input_shape input_length dropout "
    "recurrent_dropout unit_forget_bias implementation unroll noise_shape renorm_momentum synchronized";

[[nodiscard]] OperatorInfo operatorInfo(std::string_view name);

/// Whether Keras has a class of this name.
[[nodiscard]] bool isBuiltinName(std::string_view className);

[[nodiscard]] glossary::Manual manual();

/// The name of a positional argument: "input", "input1" and so on, or the manual's name for that of an attention layer.
[[nodiscard]] std::string nameOfArgument(std::string_view className, std::size_t place);

} // namespace netlens::keras
