#pragma once

#include "core/base/progress.h"
#include "core/model/builder.h"

namespace netlens::om {

/// What the compiler stored beside a graph. A subgraph that has nothing of its own uses that of the graph around it.
struct Compiled {
    struct Kernel {
        Str name;
        std::int64_t blocks = 0;
    };

    Bytes weights;
    /// Kirin keeps a weight's logical shape but rearranges its bytes, in a way that is not public.
    bool rearranged = false;
    Str backend;
    std::unordered_map<std::int64_t, Kernel> kernels; ///< by operator id
};

/// From an Ascend task list. A damaged one costs a warning.
[[nodiscard]] std::unordered_map<std::int64_t, Compiled::Kernel> readKernels(const Bytes& tasks, Progress& progress,
                                                                             ModelBuilder& builder);

} // namespace netlens::om
