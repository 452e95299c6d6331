#pragma once

#include <algorithm>
#include <future>
#include <thread>
#include <vector>

namespace netlens {

/// Calls `work` on this thread and on others, at most `most` in all and one for each core. Returns, or throws what one
/// of the calls threw, once all have ended.
template <typename Work>
void runOnThreads(std::size_t most, const Work& work) {
    static const std::size_t cores = std::thread::hardware_concurrency();
    // If `work` throws, the futures' destructors wait for the other threads.
    std::vector<std::future<void>> others;
    while (others.size() + 1 < std::min(cores, most)) others.push_back(std::async(std::launch::async, work));
    work();
    for (std::future<void>& other : others) other.get();
}

} // namespace netlens
