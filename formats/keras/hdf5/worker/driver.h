#pragma once

#include "formats/keras/hdf5/packet.h"

#include <hdf5.h>

namespace netlens::keras {

/// Opens the file that the parent has, for reading. Every byte comes through `parent`, so the library sees no other
/// file. Negative if it is not HDF5, or damaged. Call it once.
[[nodiscard]] hid_t openParentsFile(PacketStream& parent, std::uint64_t size);

} // namespace netlens::keras
