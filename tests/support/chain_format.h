#pragma once

#include "core/io/registry.h"

#include <atomic>

namespace netlens::test {

/// One format, which reads any text. Each "chain" in it starts a graph of that name, and each other word is a node that
/// follows the one before. Nodes of one name share a weight, and "block.a" lies in the scope "block".
[[nodiscard]] const FormatRegistry& chainFormats();

/// While this is set, reading a chain does not start.
inline std::atomic<bool> chainReadsWait = false;

} // namespace netlens::test
