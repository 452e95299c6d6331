#pragma once

#include <cstdint>

/// Limits that every format shares, set above anything real. docs/limits.md lists them for users.
namespace netlens::limits {

/// Levels of lists, records, subgraphs or scopes inside each other.
constexpr int kNesting = 256;
/// Bytes of structure (everything but weights) that one read or one inflated entry may bring into memory.
constexpr std::uint64_t kStructureBytes = std::uint64_t{2} << 30U;
/// Nodes in a model, subgraphs included.
constexpr std::uint32_t kNodes = 5'000'000;
constexpr std::size_t kRank = 64;

/// Throws `Error` if `depth`, a count of graphs, scopes or expressions inside each other, is past `limit`.
void checkNesting(std::int64_t depth, int limit = kNesting);

} // namespace netlens::limits
