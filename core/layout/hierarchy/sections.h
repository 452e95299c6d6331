#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace netlens {

/// What the cutting of sections needs to know of one child of a group.
struct SectionMember {
    int height = 0;               ///< of its box and the gutter below, roughly
    double share = 0;             ///< of the group's weights and nodes
    std::uint32_t liveBefore = 0; ///< sections begin where this is least
};

/// Cuts a run of children into about `count` sections with equal shares, so that the heavy parts of a model get more of
/// them. A child with a section's share stays alone. Returns where each section ends.
[[nodiscard]] std::vector<std::size_t> cutSections(std::span<const SectionMember> members, int count);

} // namespace netlens
