#pragma once

#include "core/layout/hierarchy/hierarchy.h"

namespace netlens {

/// The nodes of a box or a group.
[[nodiscard]] std::vector<NodeId> nodesOfElement(const Hierarchy& hierarchy, ElementId element);

/// The nodes of every call of the module at `path`, or else of the nodes that have that name. Dots and slashes in the
/// path count as the same, and a module also goes by its `dottedPath`. Throws `Error` if there is none.
[[nodiscard]] std::vector<NodeId> nodesOfGroup(const Hierarchy& hierarchy, std::string_view path);

} // namespace netlens
