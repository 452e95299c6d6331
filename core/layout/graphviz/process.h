#pragma once

#include <sys/types.h>

#include <string>

namespace netlens {

/// A running layout program, whose standard input is the other end of `socket`. Killed when this goes.
class LayoutProcess {
public:
    /// Throws `Error` if the program cannot be started.
    explicit LayoutProcess(const std::string& program);
    ~LayoutProcess();
    LayoutProcess(const LayoutProcess&) = delete;
    LayoutProcess& operator=(const LayoutProcess&) = delete;

    [[nodiscard]] int socket() const { return m_socket; }

private:
    pid_t m_id = 0;
    int m_socket = -1;
};

} // namespace netlens
