#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace netlens {

/// What the search for repeats needs to know of one child of a group.
struct Sibling {
    std::uint64_t structure = 0; ///< equal for children that are alike
    std::uint32_t nodeCount = 0;
    std::uint32_t liveBefore = 0; ///< as in `OrderedNode`; blocks begin where it is least
    bool isNumbered = false;      ///< an item of a list of modules, which is folded however small it is
};

/// `count` blocks of `period` siblings each.
struct RepeatRun {
    std::uint32_t start = 0;
    std::uint32_t period = 0;
    std::uint32_t count = 0;

    [[nodiscard]] std::uint32_t end() const { return start + period * count; }
    bool operator==(const RepeatRun&) const = default;
};

/// The runs that are worth folding, in order and without overlap. Takes linear time. Where `Sibling::nodeCount`
/// counts units, `nodesInSibling` says about how many stored nodes a unit has, and shorter runs are worth folding.
[[nodiscard]] std::vector<RepeatRun> findRepeats(std::span<const Sibling> siblings, std::uint32_t nodesInSibling = 1);

} // namespace netlens
