#pragma once

#include "formats/pytorch/torchscript/trace/recorder.h"

// Branches and loops as steps with blocks. Whatever their bodies assign, be it a variable, an attribute or a list,
// becomes one of their results.
namespace netlens::torchscript {

using Body = std::function<void()>;

/// If the condition is a constant, only its arm is recorded, with no branch. If just one arm always raises, the branch
/// becomes a check, and the other arm is recorded after it.
void recordBranch(Recorder& recorder, const Term& condition, const Body& then, const Body& otherwise);

/// `body` takes the counter and gives the condition for going on. It runs more than once, to find what it changes.
/// `limit` and the conditions are `Unset` if the loop has none.
void recordLoop(Recorder& recorder, const Term& limit, const Term& condition,
                const std::function<Term(const Term&)>& body);

} // namespace netlens::torchscript
