#pragma once

#include "formats/pytorch/torchscript/scopes.h"

namespace netlens::torchscript {

/// Adds the live part of a draft to the model, as a top-level graph.
GraphId writeGraph(const MethodDraft& draft, Recorder& recorder, Scopes& scopes);

} // namespace netlens::torchscript
