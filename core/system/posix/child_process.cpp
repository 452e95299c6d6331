#include "core/system/child_process.h"

#include "core/system/posix/call.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#ifdef __APPLE__
extern char** environ;
#endif

// A channel is a socket and not two pipes, so that a write to a process that has gone raises no signal.

namespace netlens {

Channel Channel::toParent() {
    // Libraries open pipes without close-on-exec and wait for them to close, as libdbus does when it starts a session
    // bus. A child that kept them open would block that library, and before glibc 2.34 `posix_spawn` cannot close them.
    std::vector<int> inherited;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/dev/fd", ignored))
        inherited.push_back(std::stoi(entry.path().filename()));
    for (const int descriptor : inherited) {
        if (descriptor > STDERR_FILENO) ::close(descriptor);
    }
    return {STDIN_FILENO, STDIN_FILENO};
}

std::size_t Channel::sendSome(std::span<const std::byte> bytes) const {
    return std::max<ssize_t>(0, uninterrupted([&] { return ::send(out, bytes.data(), bytes.size(), MSG_NOSIGNAL); }));
}

std::size_t Channel::receiveSome(std::span<std::byte> bytes) const {
    return std::max<ssize_t>(0, uninterrupted([&] { return ::recv(in, bytes.data(), bytes.size(), 0); }));
}

std::vector<std::size_t> awaitInput(std::span<const Channel> channels, std::chrono::milliseconds timeout) {
    std::vector<pollfd> watched;
    for (const Channel& channel : channels) watched.push_back({static_cast<int>(channel.in), POLLIN, 0});
    ::poll(watched.data(), watched.size(), timeout.count());
    std::vector<std::size_t> ready;
    for (std::size_t index = 0; index < watched.size(); ++index) {
        if (watched[index].revents != 0) ready.push_back(index);
    }
    return ready;
}

ChildProcess::ChildProcess(const std::filesystem::path& program) {
    std::array<int, 2> ends{};
#ifdef __APPLE__
    checked(::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()));
    for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
#else
    checked(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()));
#endif
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    ::posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    ::posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    const std::array<char*, 2> arguments{const_cast<char*>(program.c_str()), nullptr};
    pid_t id = 0;
    const int error = ::posix_spawn(&id, program.c_str(), &actions, nullptr, arguments.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    ::close(ends[1]);
    if (error != 0) {
        ::close(ends[0]);
        throw std::system_error(error, std::generic_category());
    }
    m_process = id;
    m_channel = {ends[0], ends[0]};
}

ChildProcess::~ChildProcess() {
    ::close(m_channel.in);
    ::kill(m_process, SIGKILL);
    uninterrupted([&] { return ::waitpid(m_process, nullptr, 0); });
}

} // namespace netlens
