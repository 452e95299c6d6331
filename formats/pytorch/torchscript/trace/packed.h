#pragma once

#include "formats/pytorch/torchscript/trace/overloads.h"

// Quantized and mobile operators take their weights and settings packed into one object of a C++ class. Here such an
// object has them as fields.
namespace netlens::torchscript {

[[nodiscard]] bool isNativeClass(std::string_view className);

/// Fills the fields of an object of a C++ class from its saved state.
void unpackState(Object& object, const Term& state, Recorder& recorder);

/// The object that a `*_prepack` operator makes from these named arguments; null for any other operator.
[[nodiscard]] Object* packWeights(const torch::Schema& schema, const Arguments& arguments, Recorder& recorder);

/// `arguments` with the fields of each packed object in its place.
[[nodiscard]] Arguments spreadPacked(Arguments arguments, Heap& heap);

} // namespace netlens::torchscript
