#pragma once

#include "formats/executorch/reading.h"

namespace netlens::executorch {

/// For backends whose graph netlens cannot show. Adds what the header of a Qualcomm, Ethos-U, Core ML or MPS blob
/// tells, and nothing for any other. The blob's content decides, since backends have been renamed. Throws `Error`.
void describeClosedBlob(const Bytes& blob, Attributes& properties, Reading& reading);

} // namespace netlens::executorch
