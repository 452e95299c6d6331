#include "core/system/child_process.h"
#include "core/system/helper_program.h"

#include <gtest/gtest.h>
#include <poll.h>
#include <unistd.h>

#include <array>

namespace netlens {
namespace {

// This is how libdbus learns that the bus it launched has started: it reads a plain pipe to its end.
TEST(ChildProcess, KeepsNoPipeOfItsParentOpen) {
    std::array<int, 2> ends{};
    ASSERT_EQ(::pipe(ends.data()), 0);
    const ChildProcess waitingForInput(helperProgram("netlens-layout"));
    ::close(ends[1]);
    pollfd reading{ends[0], POLLIN, 0};
    constexpr int kPatienceMilliseconds = 10'000;
    EXPECT_EQ(::poll(&reading, 1, kPatienceMilliseconds), 1);
    EXPECT_NE(reading.revents & POLLHUP, 0);
    ::close(ends[0]);
}

} // namespace
} // namespace netlens
