#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <iterator>
#include <vector>

namespace netlens {

/// `lower_bound` as an index, for items with distinct whole numbers in ascending order. It takes one step where the
/// numbers have no gaps, as in a long flat graph. `items` must not be empty.
template <typename Item, typename NumberOf = std::identity>
[[nodiscard]] std::uint32_t indexInAscending(const std::vector<Item>& items, std::int64_t number,
                                             NumberOf numberOf = {}) {
    const auto of = [&](const Item& item) -> std::int64_t { return std::invoke(numberOf, item); };
    const std::int64_t size = std::ssize(items);
    const std::int64_t first = std::clamp<std::int64_t>(size - 1 - (of(items.back()) - number), 0, size);
    const std::int64_t last = std::clamp<std::int64_t>(number - of(items.front()), 0, size);
    return std::ranges::lower_bound(items.begin() + first, items.begin() + last, number, {}, of) - items.begin();
}

} // namespace netlens
