#include "core/layout/modules.h"

#include "core/layout/group_queue.h"

#include <utility>

namespace netlens {
namespace {

constexpr int kTallestFirstColumn = 780;
constexpr int kRoomBetweenBoxes = 8;
constexpr int kRoomForLine = 30;
constexpr int kRoomForFrame = 36;
constexpr float kShareThatMustOpen = 0.8F;

bool hasUnknownForward(const Hierarchy& hierarchy, const Element& element) {
    return element.scope != kNone && hierarchy.model->scopes[element.scope].forwardUnknown;
}

/// The element's share of the model's bytes, from 0 to 1; 0 in diagrams that do not show shares.
float shareOfBytes(const Hierarchy& hierarchy, const Element& element) {
    if (!hierarchy.rootGraph().onlyListsModules() || !hierarchy.filter.only.empty() || element.weights.bytes == 0)
        return 0;
    const auto all = static_cast<double>(hierarchy.elements[Hierarchy::kRoot].weights.bytes);
    return static_cast<float>(std::min(1.0, static_cast<double>(element.weights.bytes) / all));
}

void appendPart(std::string& text, const std::string& part) {
    text.append(text.empty() ? "" : " · ").append(part);
}

std::string percentText(float share) {
    const float percent = 100 * share;
    if (percent < 0.1F) return "<0.1%";
    return percent < 9.95F ? fmt::format("{:.1f}%", percent) : fmt::format("{:.0f}%", percent);
}

int heightInColumn(const Hierarchy& hierarchy, ElementId element) {
    return boxCard(hierarchy, element, {}).height() +
           (hierarchy.leaving[element].empty() ? kRoomBetweenBoxes : kRoomForLine);
}

} // namespace

void completeModuleCard(Card& card, const Hierarchy& hierarchy, ElementId id) {
    if (!hierarchy.rootGraph().isModuleTree) return;
    const Element& element = hierarchy.elements[id];
    // The top module has no name.
    if (card.title.empty()) card.title = std::exchange(card.detail, {});
    if (card.title.empty()) card.title = elementTitle(hierarchy, id);
    if (const float share = shareOfBytes(hierarchy, element); share > 0) {
        if (!element.isGroup()) card.rows.push_back({.text = formatBytes(element.weights.bytes)});
        appendPart(card.rows.back().text, percentText(share));
        card.rows.back().bar = share;
    }
    if (hasUnknownForward(hierarchy, element) && element.isGroup())
        card.rows.back().label = Text::tr("forward unknown");
}

void completeModuleHeading(Card& card, const Hierarchy& hierarchy, ElementId group) {
    if (!hierarchy.rootGraph().isModuleTree) return;
    const Element& element = hierarchy.elements[group];
    if (const float share = shareOfBytes(hierarchy, element); share > 0) appendPart(card.detail, percentText(share));
    if (hasUnknownForward(hierarchy, element)) appendPart(card.detail, Text::tr("forward unknown"));
}

Folds columnFolds(const Hierarchy& hierarchy) {
    const std::vector<Element>& elements = hierarchy.elements;
    Folds folds(elements.size());
    std::int64_t height = 0;
    GroupQueue<std::uint64_t> largestFirst;
    largestFirst.push(0, Hierarchy::kRoot);
    while (!largestFirst.empty()) {
        const ElementId group = largestFirst.pop();
        const bool isRoot = group == Hierarchy::kRoot;
        const std::vector<ElementId> children = hierarchy.children(group);
        std::int64_t opened = isRoot ? 0 : height + kRoomForFrame - heightInColumn(hierarchy, group);
        for (const ElementId child : children) {
            if (opened <= kTallestFirstColumn) opened += heightInColumn(hierarchy, child);
        }
        const bool holdsNearlyAll = elements[group].nodeCount == elements[Hierarchy::kRoot].nodeCount ||
                                    shareOfBytes(hierarchy, elements[group]) > kShareThatMustOpen;
        if (!isRoot && (elements[group].repeats > 0 || (opened > kTallestFirstColumn && !holdsNearlyAll))) continue;
        folds[group] = true;
        height = opened;
        for (const ElementId child : children) {
            if (elements[child].isGroup()) largestFirst.push(elements[child].weights.bytes, child);
        }
    }
    return folds;
}

void closeOpaqueModules(const Hierarchy& hierarchy, Folds& folds) {
    const Model& model = *hierarchy.model;
    for (const Element& element : hierarchy.elements) {
        if (element.kind != Element::Kind::Node || element.parent == Hierarchy::kRoot) continue;
        const Node& node = model.nodes[element.node];
        const ScopeId frame = hierarchy.elements[element.parent].scope;
        if (node.kind == Node::Kind::Module && !node.outputs.empty() && frame != kNone &&
            model.scopes[frame].path == node.name)
            folds[element.parent] = false;
    }
}

} // namespace netlens
