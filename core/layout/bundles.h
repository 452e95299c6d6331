#pragma once

#include "core/layout/folds.h"

namespace netlens {

/// Values that go from one visible box to the same visible boxes share one line: that of the first, their carrier.
class Bundles {
public:
    Bundles() = default;
    Bundles(const Hierarchy& hierarchy, const Folds& folds);

    /// The net whose line is drawn for this one: the first of its bundle, or else the net itself.
    [[nodiscard]] NetId carrierOf(NetId net) const { return m_carriers[net]; }
    [[nodiscard]] bool hasLine(NetId net) const { return m_carriers[net] == net; }
    /// The nets that this net's line stands for, itself included, ascending. Empty if it has no line of its own.
    [[nodiscard]] std::span<const NetId> carriedBy(NetId net) const { return m_carried[net]; }
    [[nodiscard]] bool isBundle(NetId net) const { return m_carried[net].size() > 1; }

private:
    std::vector<NetId> m_carriers;
    IndexLists m_carried;
};

/// What is written beside a line: its value's shape, or "5 tensors".
[[nodiscard]] std::string lineLabel(const Hierarchy& hierarchy, const Bundles& bundles, NetId net);

} // namespace netlens
