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

    /// The end that a `ChildProcess` is started with. The child calls this first: it closes all other files.
    [[nodiscard]] static Channel toParent();

    /// Each waits, and tells how many bytes it moved: none if the other end has gone.
    [[nodiscard]] std::size_t sendSome(std::span<const std::byte> bytes) const;
    [[nodiscard]] std::size_t receiveSome(std::span<std::byte> bytes) const;
};

/// The indices of the channels on which receiving would not wait, as soon as there is one. None after `patience`.
[[nodiscard]] std::vector<std::size_t> awaitInput(std::span<const Channel> channels,
                                                  std::chrono::milliseconds patience);

/// A running program, which is killed when this goes.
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
