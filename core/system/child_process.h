#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

namespace netlens {

/// One end of a two-way stream of bytes between a process and its child. It owns nothing.
struct Channel {
    std::intptr_t in = -1;
    std::intptr_t out = -1;

    /// In a child process, its end of the channel. Call it first: on POSIX it closes all other inherited files.
    [[nodiscard]] static Channel toParent();

    /// Each blocks, and returns how many bytes it transferred: 0 if the other end has closed.
    [[nodiscard]] std::size_t sendSome(std::span<const std::byte> bytes) const;
    [[nodiscard]] std::size_t receiveSome(std::span<std::byte> bytes) const;
};

/// Waits until receiving on some channel would not block, and returns the indices of all such channels. The result is
/// empty if `timeout` passes first.
[[nodiscard]] std::vector<std::size_t> awaitInput(std::span<const Channel> channels, std::chrono::milliseconds timeout);

/// A running program, which the destructor kills.
class ChildProcess {
public:
    /// Throws `std::system_error` if the program cannot be started.
    explicit ChildProcess(const std::filesystem::path& program);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    [[nodiscard]] Channel channel() const { return m_channel; }

private:
    std::intptr_t m_process = 0;
    Channel m_channel;
};

} // namespace netlens
