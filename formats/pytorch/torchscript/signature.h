#pragma once

#include "formats/pytorch/torchscript/syntax/library.h"
#include "formats/pytorch/torchscript/trace/recorder.h"

namespace netlens::torchscript {

/// Fills in the signature of a method's graph, with the defaults of its arguments, and adds the attributes that say
/// what else a caller sees: how the results nest, and the names in named tuples.
void describeSignature(const Function& method, const MethodDraft& draft, GraphId id, Library& library,
                       ModelBuilder& builder);

} // namespace netlens::torchscript
