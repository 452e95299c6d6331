#pragma once

#include "core/layout/hierarchy/hierarchy.h"

// One line or tag may stand for several uses of a net. It is drawn as guessed only if all of them are.
namespace netlens {

enum class UseKind : std::uint8_t { Line, Tag };

/// Whether the net's uses of this kind inside `element` are all guessed.
[[nodiscard]] bool entersByGuess(const Hierarchy& hierarchy, NetId net, ElementId element, UseKind kind);
/// The same for its uses outside `element`.
[[nodiscard]] bool leavesByGuess(const Hierarchy& hierarchy, NetId net, ElementId element, UseKind kind);

} // namespace netlens
