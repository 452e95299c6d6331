#pragma once

#include <chrono>
#include <filesystem>
#include <memory>

namespace netlens {

/// Call first. Afterwards output is bytes of UTF-8, and a write past a limit on file size fails like any other.
void prepareProcess();

/// The running program's file, with symbolic links followed.
[[nodiscard]] std::filesystem::path executablePath();

/// Ends this process once it has used this much more processor time. Replaces an earlier allowance.
void allowProcessorTime(std::chrono::milliseconds allowance);

/// While the result lives, the C library takes multibyte text on this thread for UTF-8.
[[nodiscard]] std::shared_ptr<void> useUtf8Locale();

} // namespace netlens
