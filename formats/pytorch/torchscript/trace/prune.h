#pragma once

#include "formats/pytorch/torchscript/trace/recorder.h"

namespace netlens::torchscript {

/// Marks as live the steps that have an effect, and the steps and merges that they or the outputs need. A list that is
/// only unpacked gives way to its items, so that `chunk` has its pieces as results.
void markLive(MethodDraft& draft, Recorder& recorder);

} // namespace netlens::torchscript
