#include "core/layout/graphviz/process.h"

#include "core/base/error.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

namespace netlens {

LayoutProcess::LayoutProcess(const std::string& program) {
    std::array<int, 2> ends{-1, -1};
    int error = ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? 0 : errno;
    if (error == 0) {
        posix_spawn_file_actions_t actions;
        ::posix_spawn_file_actions_init(&actions);
        ::posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
        const std::array<char*, 2> arguments{const_cast<char*>(program.c_str()), nullptr};
        error = ::posix_spawn(&m_id, program.c_str(), &actions, nullptr, arguments.data(), environ);
        ::posix_spawn_file_actions_destroy(&actions);
        ::close(ends[1]);
        if (error != 0) ::close(ends[0]);
    }
    if (error != 0) {
        throw Error(Text::tr("The layout program {0} cannot be started: {1}.", program,
                             std::generic_category().message(error)));
    }
    m_socket = ends[0];
}

LayoutProcess::~LayoutProcess() {
    ::close(m_socket);
    ::kill(m_id, SIGKILL);
    while (::waitpid(m_id, nullptr, 0) < 0 && errno == EINTR) {
    }
}

} // namespace netlens
