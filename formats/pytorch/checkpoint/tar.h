#pragma once

#include "formats/pytorch/pickle/storage.h"

namespace netlens::pytorch {

/// Reads the tar that PyTorch 0.1 wrote, where the pickle names whole tensors. Throws `Error`.
[[nodiscard]] pickle::Stream readTarCheckpoint(const Archive& archive, const Progress& progress);

} // namespace netlens::pytorch
