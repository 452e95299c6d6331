#include "tests/support/diagrams.h"

#include "core/layout/overview.h"

namespace netlens::test {

float fixedPitchWidth(std::string_view text, TextRole /*role*/) {
    return 6.5F * static_cast<float>(text.size());
}

LayoutRequest requestFor(std::shared_ptr<const Model> model, GraphId graph, Grouping grouping) {
    Progress progress;
    LayoutRequest request{buildHierarchy(std::move(model), graph, {}, progress, {}, nullptr, grouping)};
    request.folds = foldsFor(*request.hierarchy, kExpandAll);
    request.measure = fixedPitchWidth;
    return request;
}

std::shared_ptr<const Diagram> diagramFor(const LayoutRequest& request, GraphvizPool& pool) {
    Progress progress;
    return layOut(request, pool, progress);
}

std::shared_ptr<const Diagram> overviewOf(std::shared_ptr<const Model> model, std::span<const std::uint64_t> flops) {
    const GraphId graph = mainGraphOf(*model);
    LayoutRequest request = requestFor(std::move(model), graph, Grouping::Overview);
    request.folds = foldsFor(*request.hierarchy, std::nullopt);
    Progress progress;
    return layOutOverview(request, flops, GraphvizPool::shared(), progress);
}

} // namespace netlens::test
