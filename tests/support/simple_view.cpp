#include "tests/support/simple_view.h"

#include "core/analysis/lifting/lift.h"
#include "core/layout/unit_text.h"

namespace netlens::test {

std::shared_ptr<const Hierarchy> simpleView(const std::shared_ptr<const Model>& model, GraphId graph) {
    Progress progress;
    if (graph == kNone) graph = mainGraphOf(*model);
    return buildHierarchy(model, graph, {.simple = true}, progress, {}, lift(*model, graph, progress));
}

std::string boxTitles(const Hierarchy& hierarchy) {
    std::string titles;
    for (ElementId id = 0; id < hierarchy.elements.size(); ++id) {
        if (hierarchy.unitOf(id) == nullptr) continue;
        const Card card = boxCard(hierarchy, id, {});
        titles += (titles.empty() ? "" : " ") + card.title;
        for (const Card::Badge& badge : card.badges) titles += "+" + badge.text;
    }
    return titles;
}

std::size_t countOfKind(const Hierarchy& hierarchy, std::string_view kind) {
    return std::ranges::count(hierarchy.lifting->units, kind, unitKind);
}

} // namespace netlens::test
