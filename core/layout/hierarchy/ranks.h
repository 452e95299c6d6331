#pragma once

#include "core/layout/hierarchy/wiring.h"

namespace netlens {

/// Gives each child of a group a row, below those that it reads from.
class Ranks {
public:
    /// Starts with everything as low as its consumers allow, so that what is computed from weights or constants sits
    /// next to its use. `spans` says how many rows each child takes; without it, each takes one.
    Ranks(const Hierarchy& hierarchy, const Wiring& wiring, std::vector<int> spans = {});

    /// Moves a child up where that shortens more lines than it lengthens. Only the wires that are `drawn` count.
    void tighten(const std::vector<bool>& drawn);

    /// Where a row has many children that no line touches, wraps them onto the following rows. `wired` is by child.
    /// Call it after `tighten`.
    void wrapUnconnected(const std::vector<bool>& wired);

    [[nodiscard]] int of(std::uint32_t child) const { return m_ranks[child]; }
    /// The last row of the wire's source; -1 for a wire that enters the group.
    [[nodiscard]] int ofSource(std::uint32_t wire) const;
    /// The number of rows, which is also the rank of a wire's exit from the group.
    [[nodiscard]] int count() const { return m_count; }

private:
    void stackDeadChains();
    [[nodiscard]] int earliest(std::uint32_t child) const;
    [[nodiscard]] int latest(std::uint32_t child) const;

    const Wiring& m_wiring;
    std::vector<int> m_spans;
    std::vector<int> m_ranks;
    std::vector<int> m_floors;    ///< the first row that each child may take
    std::vector<bool> m_leadsOut; ///< false for asserts and other dead ends
    int m_count = 0;
};

} // namespace netlens
