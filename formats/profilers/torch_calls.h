#pragma once

#include "core/base/progress.h"
#include "core/io/source.h"

#include <array>
#include <map>

namespace netlens::profilers {

/// Microseconds on the host, and in the device's kernels.
using Times = std::array<double, 2>;
constexpr std::size_t kHostTime = 0;
constexpr std::size_t kDeviceTime = 1;

/// What torch.profiler's trace says of a model: the calls of modules, and of the operators that Python called.
struct TorchCalls {
    struct Call {
        std::uint32_t name = 0; ///< in `names`: "Linear_3", the fourth Linear to be called, or "aten::linear"
        bool isModule = false;
        Times times{};
        std::vector<std::uint32_t> children; ///< in order; an operator has none
    };

    std::vector<std::string> names;
    std::vector<Call> calls;                  ///< the first stands for the whole trace; a call comes before those in it
    std::map<std::string, Times> annotations; ///< the totals of `record_function`'s ranges
    bool hasDeviceTimes = false;
};

/// Streams the file. Throws `Error` or `Cancelled`.
[[nodiscard]] TorchCalls readTorchCalls(const Source& source, Progress& progress);

} // namespace netlens::profilers
