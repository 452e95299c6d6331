#pragma once

#include "formats/pytorch/torchscript/scopes.h"
#include "formats/pytorch/torchscript/stack_traces.h"

namespace netlens::torchscript {

/// Adds the live part of a draft to the model, as a top-level graph.
GraphId writeGraph(const MethodDraft& draft, Recorder& recorder, Scopes& scopes, StackTraces& stackTraces);

} // namespace netlens::torchscript
