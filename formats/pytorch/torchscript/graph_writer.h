#pragma once

#include "formats/pytorch/torchscript/origins.h"
#include "formats/pytorch/torchscript/scopes.h"

namespace netlens::torchscript {

/// Adds the live part of a draft to the model, as a top-level graph.
GraphId writeGraph(const MethodDraft& draft, Recorder& recorder, Scopes& scopes, Origins& origins);

} // namespace netlens::torchscript
