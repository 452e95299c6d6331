#include "core/layout/folds.h"

#include "core/base/parse_number.h"
#include "core/layout/modules.h"

#include <algorithm>

namespace netlens {
namespace {

constexpr double kShareThatMustBeOpen = 0.8;

} // namespace

Expansion parseExpansion(std::string_view text) {
    if (text == "all") return kExpandAll;
    if (text == "none") return 0;
    const std::optional<int> depth = parseNumber<int>(text);
    return depth >= 0 ? depth : std::nullopt;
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
    for (const Element& element : hierarchy.elements)
        folds.push_back(element.unfoldsWithOthers() && element.depth <= *expansion);
    return folds;
}

Folds overviewFolds(const Hierarchy& hierarchy) {
    const std::vector<Element>& elements = hierarchy.elements;
    Folds folds(elements.size());
    for (ElementId id = 0; id < elements.size(); id = folds[id] ? id + 1 : elements[id].end) {
        const bool holdsNearlyAll = elements[id].boxCount > kShareThatMustBeOpen * elements[Hierarchy::kRoot].boxCount;
        folds[id] =
            id == Hierarchy::kRoot || (elements[id].unfoldsWithOthers() && elements[id].repeats == 0 && holdsNearlyAll);
    }
    return folds;
}

SavedFolds saveFolds(const Hierarchy& hierarchy, const Folds& folds) {
    SavedFolds saved;
    for (ElementId id = 0; id < hierarchy.elements.size(); ++id) {
        if (hierarchy.elements[id].unfoldsWithOthers() || folds[id])
            saved.emplace(hierarchy.elements[id].key, folds[id]);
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
