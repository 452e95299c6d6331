#pragma once

#include "core/model/builder.h"
#include "formats/common/pickle/value.h"

namespace netlens::pickle {

/// Whether this is a numpy array of numbers.
[[nodiscard]] bool isNumericArray(Value value);

/// A numeric array as a tensor with no name; nothing if its description is damaged.
[[nodiscard]] std::optional<Tensor> tensorOfArray(Value value);

/// A numpy scalar as its number and a dtype as its name; nothing for any other value.
[[nodiscard]] std::optional<Datum> datumOfNumpy(Value value, ModelBuilder& builder);

} // namespace netlens::pickle
