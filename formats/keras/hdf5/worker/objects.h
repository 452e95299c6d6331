#pragma once

#include "formats/keras/hdf5/packet.h"

#include <hdf5.h>

namespace netlens::keras {

/// The CPU time for listing one object, after which the process ends. A damaged file can send the library into an
/// endless loop.
constexpr std::chrono::milliseconds kAllowanceForAnObject{1000};

// Both follow only hard links, and return false if the file is damaged.

/// Sends every group and dataset, each with those of its attributes that are text.
[[nodiscard]] bool sendObjects(hid_t file, PacketStream& parent);
/// Sends the elements of a dataset that `sendObjects` listed.
[[nodiscard]] bool sendElements(hid_t file, const std::string& path, PacketStream& parent);

} // namespace netlens::keras
