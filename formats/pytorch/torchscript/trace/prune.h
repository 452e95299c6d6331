#pragma once

#include "formats/pytorch/torchscript/trace/recorder.h"

namespace netlens::torchscript {

/// Marks as live the steps that have an effect, and the steps and merges that they or the outputs need. Where a list is
/// only ever unpacked, its items become results of the step that made it, so that `chunk` has its pieces as outputs.
void markLive(MethodDraft& draft, Recorder& recorder);

} // namespace netlens::torchscript
