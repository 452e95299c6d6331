#pragma once

#include "core/base/load_budget.h"

#include <string_view>

// A flatbuffer may point at one list or string from any number of places, and any number of calls may share a
// delegate's graph. So whatever is made of them is charged to the `LoadBudget`.
namespace netlens::executorch {

/// How many items to charge for a node, a value or a tensor. An element of a list, or a byte of text, is one item.
constexpr std::uint64_t kObjectItems = 16;

inline void chargeItems(std::uint64_t count) {
    constexpr std::uint64_t kBytesOfItem = 32;
    LoadBudget::spendOnObjects(count * kBytesOfItem);
}

/// Charges for `text`, and passes it on.
inline std::string_view charged(std::string_view text) {
    chargeItems(text.size());
    return text;
}

} // namespace netlens::executorch
