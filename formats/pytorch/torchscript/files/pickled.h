#pragma once

#include "formats/pytorch/pickle/storage.h"
#include "formats/pytorch/torchscript/program.h"

namespace netlens::torchscript {

/// The content of a pickle, its objects restored and its tensors added to the model. A legacy pickle holds no tensors,
/// and refers to those in `numberedTensors`. Throws `Error` if it is damaged.
[[nodiscard]] Term readPickled(const Bytes& bytes, pickle::Storages storages, Program& program,
                               std::span<const Term> numberedTensors = {});

} // namespace netlens::torchscript
