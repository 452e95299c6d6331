#pragma once

#include "core/analysis/shapes/interpreter.h"

namespace netlens::shapes {

/// Gives each value of a copy of the interpreter's model the type that its fact describes, where that says more than
/// the file.
void writeTypes(Model& model, const Interpreter& interpreter);

} // namespace netlens::shapes
