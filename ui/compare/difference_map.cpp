#include "ui/compare/difference_map.h"

#include "core/analysis/compare/digest.h"

#include <algorithm>

namespace netlens::ui {
namespace {

using Subject = compare::Difference::Subject;
using MarkCounts = std::array<std::uint32_t, kDifferenceMarks.size()>;

DifferenceMark groupMark(const Element& group, const MarkCounts& counts) {
    const auto count = [&](DifferenceMark mark) { return counts[static_cast<std::size_t>(mark)]; };
    for (const DifferenceMark whole : {DifferenceMark::Added, DifferenceMark::Removed}) {
        if (count(whole) >= group.nodeCount) return whole;
    }
    if (count(DifferenceMark::Added) + count(DifferenceMark::Removed) + count(DifferenceMark::Changed) > 0)
        return DifferenceMark::Changed;
    return count(DifferenceMark::Weights) > 0 ? DifferenceMark::Weights : DifferenceMark::Undecided;
}

std::string badgeOf(const MarkCounts& counts) {
    std::string badge;
    for (const DifferenceMark mark : kDifferenceMarks) {
        if (const std::uint32_t count = counts[static_cast<std::size_t>(mark)]; count > 0)
            badge.append(badge.empty() ? "" : "  ").append(symbolOf(mark)).append(std::to_string(count));
    }
    return badge;
}

} // namespace

DifferenceMark markOf(const compare::Difference& difference) {
    if (difference.kind == compare::Difference::Kind::Added) return DifferenceMark::Added;
    if (difference.kind == compare::Difference::Kind::Removed) return DifferenceMark::Removed;
    if (difference.kind == compare::Difference::Kind::Undecided) return DifferenceMark::Undecided;
    return difference.subject == Subject::Weight ? DifferenceMark::Weights : DifferenceMark::Changed;
}

QRgb colourOf(DifferenceMark mark) {
    constexpr std::array<QRgb, kDifferenceMarks.size()> kColours{0xFF1F8A4C, 0xFFC93C37, 0xFFF2B93B, 0xFF3563C4,
                                                                 0xFF8A5CC2};
    return kColours[static_cast<std::size_t>(mark)];
}

std::string_view symbolOf(DifferenceMark mark) {
    constexpr std::array<std::string_view, kDifferenceMarks.size()> kSymbols{"+", "−", "~", "≠", "?"};
    return kSymbols[static_cast<std::size_t>(mark)];
}

DifferenceMap::DifferenceMap(const compare::Comparison& comparison, std::size_t side)
    : m_comparison(comparison), m_side(side), m_model(*comparison.models[side]), m_ofNode(m_model.nodes.size(), kNone),
      m_ofTensor(m_model.tensors.size(), kNone), m_firstReader(m_model.tensors.size(), kNone) {
    for (std::uint32_t index = 0; index < comparison.entryCount(); ++index) {
        const compare::Difference& difference = comparison.entry(index);
        for (const compare::Difference::Item& item : difference.items) {
            const std::uint32_t id = item.ids[side];
            if (id == kNone) continue;
            if (difference.subject == Subject::Nodes) m_ofNode[id] = std::min(m_ofNode[id], index);
            if (difference.subject == Subject::Weight) m_ofTensor[id] = index;
            if (difference.subject == Subject::Input) m_ofPortValue[0].emplace(id, index);
            if (difference.subject == Subject::Output) m_ofPortValue[1].emplace(id, index);
            if (difference.subject == Subject::Graph && !comparison.graphs.has(side, id)) {
                for (const NodeId node : m_model.graphs[id].nodes) m_ofNode[node] = index;
            }
        }
    }
    for (NodeId node = 0; node < m_model.nodes.size(); ++node) {
        for (const TensorId tensor : compare::weightsOf(m_model, m_model.nodes[node])) {
            if (m_firstReader[tensor] == kNone || !m_model.nodes[m_firstReader[tensor]].subgraphs.empty())
                m_firstReader[tensor] = node;
            if (m_ofNode[node] == kNone && m_model.nodes[node].subgraphs.empty()) m_ofNode[node] = m_ofTensor[tensor];
        }
    }
}

std::uint32_t DifferenceMap::differenceAt(const Hierarchy& hierarchy, ElementId id) const {
    const Element& element = hierarchy.elements[id];
    if (element.node != kNone) return m_ofNode[element.node];
    const auto& ofValue = m_ofPortValue[element.kind == Element::Kind::Output ? 1 : 0];
    const auto found = ofValue.find(element.value);
    return found == ofValue.end() ? kNone : found->second;
}

std::uint32_t DifferenceMap::differenceAt(const Hierarchy& hierarchy, Selection selection) const {
    const TensorId tensor = selection.value == kNone ? kNone : compare::tensorOf(m_model, selection.value);
    if (tensor != kNone && m_ofTensor[tensor] != kNone) return m_ofTensor[tensor];
    return selection.element == kNone ? kNone : differenceAt(hierarchy, selection.element);
}

DifferenceMark DifferenceMap::markAt(const Element& element, std::uint32_t index) const {
    const compare::Difference& difference = m_comparison.entry(index);
    // A node that has only gained or lost a weight is still there.
    const bool remains = difference.subject == Subject::Weight &&
                         difference.kind != compare::Difference::Kind::Undecided &&
                         m_comparison.nodes.has(m_side, element.node);
    return remains ? DifferenceMark::Weights : markOf(difference);
}

std::shared_ptr<const Overlay> DifferenceMap::overlayFor(std::shared_ptr<const Hierarchy> hierarchy) const {
    const std::vector<Element>& elements = hierarchy->elements;
    auto overlay = std::make_shared<Overlay>(Overlay{.colours = std::vector<QRgb>(elements.size())});
    std::vector<MarkCounts> counts(elements.size());
    for (auto id = static_cast<ElementId>(elements.size()); id-- > Hierarchy::kRoot + 1;) {
        const Element& element = elements[id];
        if (const std::uint32_t difference = differenceAt(*hierarchy, id); difference != kNone) {
            const DifferenceMark mark = markAt(element, difference);
            ++counts[id][static_cast<std::size_t>(mark)];
            overlay->colours[id] = colourOf(mark);
            overlay->badges[id] = symbolOf(mark);
        }
        if (element.isGroup() && std::ranges::max(counts[id]) > 0) {
            overlay->colours[id] = colourOf(groupMark(element, counts[id]));
            overlay->badges[id] = badgeOf(counts[id]);
        }
        for (std::size_t mark = 0; mark < counts[id].size(); ++mark) counts[element.parent][mark] += counts[id][mark];
    }
    overlay->hierarchy = std::move(hierarchy);
    return overlay;
}

GraphId DifferenceMap::graphOf(std::uint32_t index) const {
    const compare::Difference& difference = m_comparison.entry(index);
    if (difference.subject != Subject::Weight) return difference.graphs[m_side];
    const NodeId reader = m_firstReader[difference.items.front().ids[m_side]];
    return reader == kNone ? kNone : m_model.rootOf(reader);
}

ElementId DifferenceMap::widestWithin(const Hierarchy& hierarchy, ElementId element, std::uint32_t difference) const {
    const std::vector<Element>& elements = hierarchy.elements;
    const auto belongs = [&](const Element& inner) {
        return inner.node == kNone || m_ofNode[inner.node] == difference;
    };
    for (ElementId group = elements[element].parent; group != Hierarchy::kRoot; group = elements[group].parent) {
        if (!std::all_of(elements.begin() + group, elements.begin() + elements[group].end, belongs)) break;
        element = group;
    }
    return element;
}

Selection DifferenceMap::selectionOf(const Hierarchy& hierarchy, std::uint32_t index) const {
    const compare::Difference& difference = m_comparison.entry(index);
    if (difference.subject == Subject::Weight) {
        const TensorId tensor = difference.items.front().ids[m_side];
        const NodeId reader = m_firstReader[tensor];
        if (reader == kNone || hierarchy.elementOfNode[reader] == kNone) return {};
        const std::vector<ValueId> inputs = valuesOf(m_model.nodes[reader].inputs);
        const auto value =
            std::ranges::find(inputs, tensor, [&](ValueId id) { return compare::tensorOf(m_model, id); });
        return {hierarchy.elementOfNode[reader], value == inputs.end() ? kNone : *value};
    }
    for (ElementId id = 0; difference.subject != Subject::Graph && id < hierarchy.elements.size(); ++id) {
        if (differenceAt(hierarchy, id) == index)
            return {difference.kind == compare::Difference::Kind::Changed ? id : widestWithin(hierarchy, id, index)};
    }
    return {};
}

} // namespace netlens::ui
