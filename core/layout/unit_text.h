#pragma once

#include "core/layout/card.h"

// What the simple view says of its units and of the edges between them. All of it is printable.
namespace netlens {

/// "Linear", "Mask"
[[nodiscard]] std::string unitTitle(const Model& model, const Unit& unit);
/// The operation for programs, in lower case.
[[nodiscard]] std::string_view unitKind(const Unit& unit);
[[nodiscard]] std::vector<Card::Badge> unitBadges(const Model& model, const Unit& unit);

/// The category that gives the element its colour; nothing for a group that is no unit, an input or an output.
[[nodiscard]] std::optional<Category> categoryOf(const Hierarchy& hierarchy, ElementId element);

/// What a quantize and dequantize pair rounds the net to, or null.
[[nodiscard]] const Lifting::EdgeType* edgeTypeOf(const Hierarchy& hierarchy, NetId net);
/// "int8"
[[nodiscard]] std::string describeEdgeType(const Lifting::EdgeType& type);
/// What the net is, such as "mask" or the module that gives it; empty if its value's name is all that is known.
[[nodiscard]] std::string edgeName(const Hierarchy& hierarchy, NetId net);

/// An edge gets a small mark where hidden nodes reshape or transpose it on its way into the box `target`. Returns the
/// value that arrives there, or `kNone` if the edge has no mark.
[[nodiscard]] ValueId markedValue(const Hierarchy& hierarchy, NetId net, ElementId target);
/// The hidden nodes that a mark stands for, in their order; only the last few of a long chain. `value` is the result of
/// `markedValue`.
[[nodiscard]] std::vector<NodeId> nodesOfMark(const Hierarchy& hierarchy, ValueId value);

} // namespace netlens
