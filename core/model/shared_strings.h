#pragma once

#include "core/model/str.h"

#include <memory>

namespace netlens {

/// A pool for the copy of a model. The others may be in use on another thread, so it only keeps them alive.
[[nodiscard]] inline std::shared_ptr<StringPool> poolOnTopOf(std::vector<std::shared_ptr<StringPool>> others) {
    const auto pools = std::make_shared<std::pair<StringPool, std::vector<std::shared_ptr<StringPool>>>>();
    pools->second = std::move(others);
    return {pools, &pools->first};
}

} // namespace netlens
