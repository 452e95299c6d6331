#include "ui/compare/counterparts.h"

#include <algorithm>

namespace netlens::ui {

ElementId Counterparts::ofNode(ElementId element) const {
    const NodeId node = m_from.elements[element].node;
    const NodeId partner = node == kNone ? kNone : m_comparison.nodes.partner(m_side, node);
    return partner == kNone ? kNone : m_to.elementOfNode[partner];
}

ElementId Counterparts::ofPort(ElementId element) const {
    const Element& port = m_from.elements[element];
    const ValueId partner = m_comparison.values.partner(m_side, port.value);
    const auto found = std::ranges::find_if(
        m_to.elements, [&](const Element& other) { return other.kind == port.kind && other.value == partner; });
    return found == m_to.elements.end() ? kNone : static_cast<ElementId>(found - m_to.elements.begin());
}

ElementId Counterparts::of(ElementId element) const {
    const Element& own = m_from.elements[element];
    if (own.node != kNone) return ofNode(element);
    if (!own.isGroup()) return ofPort(element);
    ElementId first = kNone;
    ElementId last = 0;
    for (ElementId inner = element; inner < own.end; ++inner) {
        const ElementId partner = ofNode(inner);
        if (partner == kNone) continue;
        first = std::min(first, partner);
        last = std::max(last, partner);
    }
    if (first == kNone) return kNone;
    while (!m_to.contains(first, last) && m_to.elements[first].parent != Hierarchy::kRoot)
        first = m_to.elements[first].parent;
    return first;
}

std::array<ElementId, 2> Counterparts::pairedAround(ElementId element) const {
    ElementId after = element;
    while (after < m_from.elements.size() && ofNode(after) == kNone) ++after;
    // Counting down past the root gives `kNone`.
    ElementId before = element - 1;
    while (before != kNone && ofNode(before) == kNone) --before;
    return {after < m_from.elements.size() ? after : kNone, before};
}

Folds Counterparts::foldsLike(const Folds& folds, Folds own) const {
    // For each element of `m_to`: the closed group of `m_from` that hides the partners of all its nodes, `kVisible` if
    // no single group does, or `kNone` if it holds no paired node.
    constexpr ElementId kVisible = kNone - 1;
    std::vector<ElementId> hiddenIn(m_to.elements.size(), kNone);
    const auto note = [&](ElementId element, ElementId group) {
        if (group != kNone)
            hiddenIn[element] = hiddenIn[element] == kNone || hiddenIn[element] == group ? group : kVisible;
    };
    ElementId closed = kNone;
    for (ElementId element = 0; element < m_from.elements.size(); ++element) {
        if (closed != kNone && !m_from.contains(closed, element)) closed = kNone;
        if (closed == kNone && m_from.elements[element].unfoldsWithOthers() && !folds[element]) closed = element;
        if (m_from.elements[element].kind == Element::Kind::Unit) {
            const ElementId main = ofNode(m_from.elementOfNode[m_from.unitOf(element)->mainNode()]);
            if (main != kNone && m_to.unitAround(main) != main) own[m_to.unitAround(main)] = folds[element];
        }
        if (const ElementId partner = ofNode(element); partner != kNone)
            note(partner, closed == kNone ? kVisible : closed);
    }
    for (auto element = static_cast<ElementId>(m_to.elements.size()); element-- > Hierarchy::kRoot + 1;) {
        note(m_to.elements[element].parent, hiddenIn[element]);
        if (m_to.elements[element].unfoldsWithOthers() && hiddenIn[element] != kNone)
            own[element] = hiddenIn[element] == kVisible;
    }
    return own;
}

} // namespace netlens::ui
