#pragma once

#include "formats/keras/hdf5/packet.h"

#include <hdf5.h>

namespace netlens::keras {

/// Opens the parent process's file for reading. Every byte comes through `parent`, so the library sees no other file.
/// Returns a negative id if the file is not HDF5, or is damaged. Call it once.
[[nodiscard]] hid_t openParentsFile(PacketStream& parent, std::uint64_t size);

} // namespace netlens::keras
