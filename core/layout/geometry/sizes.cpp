#include "core/layout/geometry/sizes.h"

#include "core/layout/unit_text.h"

#include <algorithm>
#include <cmath>

namespace netlens {
namespace {

constexpr int kFramePadding = 12;
constexpr int kLabelHeight = 15;
constexpr int kLabelMargin = 8;

} // namespace

Sizes::Sizes(const Hierarchy& hierarchy, const DiagramStyle& style, const TextMeasure& measure, const Frames& frames)
    : m_hierarchy(hierarchy), m_style(style), m_measure(measure), m_frames(frames),
      m_labelWidthOfType(hierarchy.model->types.size(), -1) {}

int Sizes::labelWidth(NetId net) {
    const ValueId value = m_hierarchy.nets[net].value;
    const TypeId type = value == kNone ? kNone : m_hierarchy.model->values[value].type;
    const bool isQuantized = edgeTypeOf(m_hierarchy, net) != nullptr;
    if ((type == kNone && !isQuantized) || !m_style.showShapes) return 0;
    int ownWidth = -1;
    int& width = isQuantized ? ownWidth : m_labelWidthOfType[type];
    if (width < 0) width = static_cast<int>(std::ceil(m_measure(netLabel(m_hierarchy, net), TextRole::Detail)));
    return width;
}

ChildSize Sizes::ofChild(ElementId element) {
    if (const Frame* frame = frameOf(element)) return {frame->width, frame->height};
    const Card card = boxCard(m_hierarchy, element, m_style);
    ChildSize size{cardWidth(card, m_hierarchy.elements[element].isGroup(), m_measure), card.height()};
    int label = 0;
    for (const NetId net : m_hierarchy.leaving[element]) label = std::max(label, labelWidth(net));
    if (label > 0) {
        size.labelReach = label + kLabelMargin;
        size.labelLength = kLabelHeight;
    }
    if (sideways()) {
        std::swap(size.width, size.height);
        std::swap(size.labelReach, size.labelLength);
    }
    return size;
}

FrameMargins Sizes::marginsOf(ElementId group) const {
    if (group == Hierarchy::kRoot) return {};
    const Card heading = headingCard(m_hierarchy, group);
    const int whole = cardWidth(heading, true, m_measure);
    if (sideways()) {
        return {.top = kFramePadding / 2,
                .left = Frame::kHeadingHeight + kFramePadding / 2,
                .other = kFramePadding,
                .leastHeight = whole};
    }
    const auto room = [&](const std::string& text, TextRole role) {
        return static_cast<int>(std::ceil(m_measure(text, role))) + 2 * Card::kPadding;
    };
    return {.top = Frame::kHeadingHeight,
            .left = kFramePadding,
            .other = kFramePadding,
            .beforePorts = Card::kIconWidth + room(heading.title, TextRole::Title),
            .afterPorts = room(heading.detail, TextRole::Detail),
            .leastWidth = whole};
}

} // namespace netlens
