#include "core/layout/hierarchy/guesses.h"

#include <algorithm>

namespace netlens {
namespace {

bool isCertain(const Net::Use& use, UseKind kind) {
    return !use.guessed && use.tag == (kind == UseKind::Tag);
}

} // namespace

bool entersByGuess(const Hierarchy& hierarchy, NetId net, ElementId element, UseKind kind) {
    if (!hierarchy.nets[net].hasGuessedUse) return false;
    const SmallVector<Net::Use>& uses = hierarchy.nets[net].uses;
    const auto first = std::ranges::lower_bound(uses, element, {}, &Net::Use::target);
    const auto end = std::ranges::lower_bound(uses, hierarchy.elements[element].end, {}, &Net::Use::target);
    return std::none_of(first, end, [kind](const Net::Use& use) { return isCertain(use, kind); });
}

bool leavesByGuess(const Hierarchy& hierarchy, NetId net, ElementId element, UseKind kind) {
    return hierarchy.nets[net].hasGuessedUse &&
           std::ranges::none_of(hierarchy.nets[net].uses, [&](const Net::Use& use) {
               return isCertain(use, kind) && !hierarchy.contains(element, use.target);
           });
}

} // namespace netlens
