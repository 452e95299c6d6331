#include "core/layout/folds.h"

#include "core/layout/modules.h"

#include <algorithm>
#include <charconv>
#include <queue>

namespace netlens {
namespace {

constexpr std::uint32_t kMostNodesUnfolded = 150;
constexpr std::size_t kBoxesInOverview = 20;

} // namespace

Expansion parseExpansion(std::string_view text) {
    if (text == "all") return kExpandAll;
    if (text == "none") return 0;
    int depth = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), depth);
    return error == std::errc() && end == text.data() + text.size() && depth >= 0 ? Expansion(depth) : std::nullopt;
}

Folds foldsFor(const Hierarchy& hierarchy, Expansion expansion) {
    if (!expansion && hierarchy.rootGraph().onlyListsModules()) return columnFolds(hierarchy);
    if (!expansion) {
        Folds overview = overviewFolds(hierarchy);
        closeOpaqueModules(hierarchy, overview);
        return overview;
    }
    Folds folds;
    folds.reserve(hierarchy.elements.size());
    for (const Element& element : hierarchy.elements) folds.push_back(element.isGroup() && element.depth <= *expansion);
    return folds;
}

Folds overviewFolds(const Hierarchy& hierarchy) {
    const std::uint32_t total = hierarchy.elements[Hierarchy::kRoot].nodeCount;
    if (total <= kMostNodesUnfolded) return foldsFor(hierarchy, kExpandAll);

    Folds folds(hierarchy.elements.size());
    std::size_t boxes = 1;
    std::priority_queue<std::pair<std::uint32_t, ElementId>> largestFirst;
    for (largestFirst.emplace(total, Hierarchy::kRoot); !largestFirst.empty();) {
        const auto [nodes, group] = largestFirst.top();
        largestFirst.pop();
        const std::vector<ElementId> children = hierarchy.children(group);
        // A group opens if it holds nearly all nodes, or if it is large and its children fit. Repeats stay closed.
        const bool hidesAll = nodes > total * 0.8;
        const bool fits = nodes > total * 0.1 && boxes + children.size() <= kBoxesInOverview + 1;
        if (group != Hierarchy::kRoot && (hierarchy.elements[group].repeats > 0 || (!hidesAll && !fits))) continue;
        folds[group] = true;
        boxes += children.size() - 1;
        for (const ElementId child : children) {
            if (hierarchy.elements[child].isGroup()) largestFirst.emplace(hierarchy.elements[child].nodeCount, child);
        }
    }
    return folds;
}

SavedFolds saveFolds(const Hierarchy& hierarchy, const Folds& folds) {
    SavedFolds saved;
    for (ElementId id = 0; id < hierarchy.elements.size(); ++id) {
        if (hierarchy.elements[id].isGroup()) saved.emplace(hierarchy.elements[id].key, folds[id]);
    }
    return saved;
}

Folds restoreFolds(const SavedFolds& saved, const Hierarchy& hierarchy) {
    const bool allWereOpen = std::ranges::all_of(saved, [](const auto& entry) { return entry.second; });
    Folds folds = foldsFor(hierarchy, allWereOpen ? Expansion(kExpandAll) : std::nullopt);
    for (ElementId id = Hierarchy::kRoot + 1; id < hierarchy.elements.size(); ++id) {
        if (!hierarchy.elements[id].isGroup()) continue;
        if (const auto known = saved.find(hierarchy.elements[id].key); known != saved.end()) folds[id] = known->second;
    }
    return folds;
}

ElementId visibleElement(const Hierarchy& hierarchy, const Folds& folds, ElementId element) {
    ElementId visible = element;
    for (ElementId group = hierarchy.elements[element].parent; group != kNone;
         group = hierarchy.elements[group].parent) {
        if (!folds[group]) visible = group;
    }
    return visible;
}

} // namespace netlens
