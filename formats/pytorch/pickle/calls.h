#pragma once

#include "formats/pytorch/pickle/heap.h"

namespace netlens::pickle {

/// What stands for the result of calling `callee`: the plain data if the call only rebuilds some, else an Object.
[[nodiscard]] Value resultOfCall(Value callee, Value arguments, Heap& heap);

} // namespace netlens::pickle
