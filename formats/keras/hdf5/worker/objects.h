#pragma once

#include "formats/keras/hdf5/packet.h"

#include <hdf5.h>

namespace netlens::keras {

/// Of CPU time. A damaged file can send the library round in circles; past this the process ends.
constexpr std::chrono::milliseconds kAllowanceForAnObject{1000};

// Both follow no link but those to an object of the file itself, and return false if it is damaged.

/// Sends every group and dataset, each with those of its attributes that are text.
[[nodiscard]] bool sendObjects(hid_t file, PacketStream& parent);
/// Sends the elements of a dataset that `sendObjects` listed.
[[nodiscard]] bool sendElements(hid_t file, const std::string& path, PacketStream& parent);

} // namespace netlens::keras
