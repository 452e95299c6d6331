#pragma once

#include "formats/executorch/reading.h"

namespace netlens::executorch {

/// Adds what the header of a Qualcomm, Ethos-U, Core ML or MPS blob tells; nothing for any other. Goes by content,
/// since backends have been renamed. Throws `Error`.
void describeClosedBlob(const Bytes& blob, Attributes& properties, Reading& reading);

} // namespace netlens::executorch
