// netlens-layout: places the pieces that arrive from its parent, until that has gone.
// Graphviz is not thread-safe, cannot be cancelled and can crash, so it runs here and not in netlens.

#include "core/layout/worker/dot.h"
#include "core/system/child_process.h"
#include "core/system/this_process.h"

namespace {

/// Of CPU time, for one piece. Past it this process ends, and netlens keeps its own estimate.
constexpr std::chrono::milliseconds kAllowance{500};

} // namespace

int main() {
    const auto parent = netlens::Channel::toParent();
    while (const auto request = netlens::receiveMessage(parent)) {
        netlens::allowProcessorTime(kAllowance);
        if (!netlens::sendMessage(parent, netlens::placeWithGraphviz(netlens::decodePiece(*request)))) break;
    }
}
