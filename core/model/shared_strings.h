#pragma once

#include "core/model/str.h"

#include <memory>

namespace netlens {

/// A new, empty pool for a copy of a model, which also keeps alive the pools that the copied strings point into. Those
/// may be in use on another thread, so nothing is added to them.
[[nodiscard]] inline std::shared_ptr<StringPool> poolKeepingAlive(std::vector<std::shared_ptr<StringPool>> others) {
    const auto pools = std::make_shared<std::pair<StringPool, std::vector<std::shared_ptr<StringPool>>>>();
    pools->second = std::move(others);
    return {pools, &pools->first};
}

} // namespace netlens
