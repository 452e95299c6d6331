#pragma once

#include "core/base/small_vector.h"

#include <cstdint>

namespace netlens {

// Indices into the vectors of one `Model`.
using GraphId = std::uint32_t;
using NodeId = std::uint32_t;
using OperatorId = std::uint32_t;
using ScopeId = std::uint32_t;
using TensorId = std::uint32_t;
using TypeId = std::uint32_t;
using ValueId = std::uint32_t;

using IdList = SmallVector<std::uint32_t>;

/// Stands for no index, of any kind.
constexpr std::uint32_t kNone = UINT32_MAX;

} // namespace netlens
