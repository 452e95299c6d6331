#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace netlens {

/// What the cutting of sections needs to know of one child of a group.
struct SectionMember {
    int height = 0;               ///< of its box and the gutter below, roughly
    double share = 0;             ///< of the group's weights and nodes
    std::uint32_t liveBefore = 0; ///< as in `OrderedNode`; sections begin where it is least
    bool endsBranch = false;      ///< gives one of the model's few outputs
};

/// Cuts a run of children into sections with equal shares, so that the heavy parts of a model get more of them, and
/// into as many as a column of height `room` holds. Returns where each section ends.
[[nodiscard]] std::vector<std::size_t> cutSections(std::span<const SectionMember> members, int room);

} // namespace netlens
