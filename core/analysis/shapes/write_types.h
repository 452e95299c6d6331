#pragma once

#include "core/analysis/shapes/interpreter.h"

namespace netlens::shapes {

/// Gives each value the type that the interpreter found for it, where that says more than the stored one. `model` is a
/// copy of the interpreter's model.
void writeTypes(Model& model, const Interpreter& interpreter);

} // namespace netlens::shapes
