#include "core/layout/geometry/metrics.h"

#include "core/layout/unit_text.h"
#include "core/model/conversion.h"

#include <algorithm>
#include <cmath>

namespace netlens {
namespace {

constexpr int kFramePadding = 8;
constexpr std::size_t kMostLinesLabelled = 8;
constexpr int kTextToLine = 6;
constexpr int kLabelMargin = 7;

} // namespace

LayoutMetrics::LayoutMetrics(const Hierarchy& hierarchy, const DiagramStyle& style, const TextMeasure& measure,
                             const Frames& frames, const Bundles& bundles)
    : m_hierarchy(hierarchy), m_style(style), m_measure(measure), m_frames(frames), m_bundles(bundles),
      m_labelReachOfType(hierarchy.model->types.size(), {-1, -1}), m_labelReachOfNet(hierarchy.nets.size(), -1) {}

std::size_t LayoutMetrics::portIndex(ElementId group, NetId net, bool entering) const {
    const auto nets = (entering ? m_hierarchy.entering : m_hierarchy.leaving)[group];
    return std::ranges::lower_bound(nets, net) - nets.begin();
}

int LayoutMetrics::portOffset(ElementId group, NetId net, bool entering) const {
    const Frame& frame = *frameOf(group);
    return (entering ? frame.inPorts : frame.outPorts)[portIndex(group, net, entering)] - frame.width / 2;
}

int LayoutMetrics::labelReach(NetId net) {
    int& reach = m_labelReachOfNet[net];
    if (reach < 0) reach = measureLabel(net);
    return reach;
}

int LayoutMetrics::measureLabel(NetId net) {
    const auto measured = [&] {
        const std::string label = lineLabel(m_hierarchy, m_bundles, net);
        return label.empty() ? 0 : static_cast<int>(std::ceil(m_measure(label, TextRole::Detail))) + kLabelMargin;
    };
    if (m_bundles.isBundle(net)) return measured();
    const ValueId value = m_hierarchy.nets[net].value;
    const TypeId type = value == kNone ? kNone : m_hierarchy.model->values[value].type;
    if (m_style.showShapes && edgeTypeOf(m_hierarchy, net) != nullptr) return measured();
    if (type == kNone || !m_style.showShapes) return 0;
    int& reach = m_labelReachOfType[type][hasNewDType(*m_hierarchy.model, value) ? 1 : 0];
    if (reach < 0) reach = measured();
    return reach;
}

ChildSize LayoutMetrics::ofChild(ElementId element) {
    if (const Frame* frame = frameOf(element)) return {frame->width, frame->height};
    const Card card = boxCard(m_hierarchy, element, m_style);
    ChildSize size{cardWidth(card, m_hierarchy.elements[element].isGroup(), m_measure), card.height()};
    NetId first = kNone;
    std::size_t lines = 0;
    for (const NetId net : m_hierarchy.leaving[element]) {
        if (!m_bundles.hasLine(net)) continue;
        if (lines++ == 0) first = net;
        size.labelReach = std::max(size.labelReach, labelReach(net));
        if (net == first || size.labelsEachLine) continue;
        size.labelsEachLine = m_bundles.isBundle(net) ||
                              lineLabel(m_hierarchy, m_bundles, net) != lineLabel(m_hierarchy, m_bundles, first);
    }
    if (size.labelsEachLine && lines > kMostLinesLabelled) size.labelReach = 0;
    size.labelsEachLine = size.labelsEachLine && size.labelReach > 0;
    if (size.labelReach > 0) size.labelLength = ChildSize::kLabelHeight;
    if (sideways()) {
        std::swap(size.width, size.height);
        std::swap(size.labelReach, size.labelLength);
    }
    return size;
}

FrameMargins LayoutMetrics::marginsOf(ElementId group) const {
    if (group == Hierarchy::kRoot) return {};
    const Card heading = headingCard(m_hierarchy, group);
    const int whole = cardWidth(heading, true, m_measure);
    if (sideways()) {
        return {.top = kFramePadding / 2,
                .left = Frame::kHeadingHeight + kFramePadding / 2,
                .other = kFramePadding,
                .leastHeight = whole};
    }
    const auto [upper, lower] = heading.stackedDetail();
    const auto room = [&](std::string_view text, TextRole role) {
        return text.empty() ? 0 : static_cast<int>(std::ceil(m_measure(text, role))) + Card::kPadding + kTextToLine;
    };
    return {.top = Frame::kHeadingHeight,
            .left = kFramePadding,
            .other = kFramePadding,
            .forTitle = Card::kIconWidth + room(heading.title, TextRole::Title),
            .forDetail = room(heading.detail, TextRole::Detail),
            .forStackedDetail = std::max(room(upper, TextRole::Detail), room(lower, TextRole::Detail)),
            .leastWidth = whole};
}

} // namespace netlens
