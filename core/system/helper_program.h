#pragma once

#include "core/system/child_process.h"

#include <string_view>

// The small programs in which netlens runs libraries that can crash.
namespace netlens {

/// The one with this name beside the running program, or else where it is installed.
[[nodiscard]] std::filesystem::path helperProgram(std::string_view name);

/// Each waits until all the bytes have moved. False if the other end has gone.
[[nodiscard]] bool sendAll(const Channel& channel, std::span<const std::byte> bytes);
[[nodiscard]] bool receiveAll(const Channel& channel, std::span<std::byte> bytes);

} // namespace netlens
