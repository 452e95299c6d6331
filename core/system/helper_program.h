#pragma once

#include "core/system/child_process.h"

#include <string_view>

// The small programs in which netlens runs libraries that can crash.
namespace netlens {

/// The path of the helper with this name: beside the running program if it is there, and else in libexec.
[[nodiscard]] std::filesystem::path helperProgram(std::string_view name);

/// Each blocks until all the bytes are transferred. False if the other end has closed.
[[nodiscard]] bool sendAll(const Channel& channel, std::span<const std::byte> bytes);
[[nodiscard]] bool receiveAll(const Channel& channel, std::span<std::byte> bytes);

} // namespace netlens
