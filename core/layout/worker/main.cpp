// netlens-layout: places the pieces that arrive on its standard input, a socket, until that closes.
// Graphviz is not thread-safe, cannot be cancelled and can crash, so it runs here and not in netlens.

#include "core/layout/worker/dot.h"

#include <sys/time.h>
#include <unistd.h>

#include <cstdlib>

namespace {

/// Of CPU time, for one piece. Past it SIGPROF ends this process, and netlens cuts the piece smaller.
constexpr itimerval kDeadline{{}, {0, 500'000}};

} // namespace

int main() {
    netlens::Dot dot;
    while (const auto request = netlens::receiveMessage(STDIN_FILENO)) {
        ::setitimer(ITIMER_PROF, &kDeadline, nullptr);
        if (!netlens::sendMessage(STDIN_FILENO, dot.place(netlens::decodePiece(*request)))) break;
    }
    // Graphviz never frees its plugins, which a leak checker would report on the way out.
    std::_Exit(0);
}
