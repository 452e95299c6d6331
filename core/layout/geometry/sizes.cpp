#include "core/layout/geometry/sizes.h"

#include <algorithm>
#include <cmath>

namespace netlens {
namespace {

constexpr int kFramePadding = 10;
constexpr int kLabelHeight = 15;
constexpr int kLabelMargin = 7;

} // namespace

Sizes::Sizes(const Hierarchy& hierarchy, const DiagramStyle& style, const TextMeasure& measure, const Frames& frames,
             const Bundles& bundles)
    : m_hierarchy(hierarchy), m_style(style), m_measure(measure), m_frames(frames), m_bundles(bundles),
      m_labelWidthOfType(hierarchy.model->types.size(), -1) {}

std::size_t Sizes::portIndex(ElementId group, NetId net, bool entering) const {
    const auto nets = (entering ? m_hierarchy.entering : m_hierarchy.leaving)[group];
    return std::ranges::lower_bound(nets, net) - nets.begin();
}

int Sizes::portOffset(ElementId group, NetId net, bool entering) const {
    const Frame& frame = *frameOf(group);
    return (entering ? frame.inPorts : frame.outPorts)[portIndex(group, net, entering)] - frame.width / 2;
}

std::size_t Sizes::lineCount(ElementId element) const {
    return std::ranges::count_if(m_hierarchy.leaving[element], [&](NetId net) { return m_bundles.hasLine(net); });
}

int Sizes::labelWidth(NetId net) {
    if (!m_bundles.hasLine(net)) return 0;
    if (m_bundles.isBundle(net))
        return static_cast<int>(std::ceil(m_measure(lineLabel(m_hierarchy, m_bundles, net), TextRole::Detail)));
    const ValueId value = m_hierarchy.nets[net].value;
    const TypeId type = value == kNone ? kNone : m_hierarchy.model->values[value].type;
    if (type == kNone || !m_style.showShapes) return 0;
    int& width = m_labelWidthOfType[type];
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
