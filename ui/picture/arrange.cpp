#include "ui/picture/arrange.h"

#include "core/analysis/cost/cost.h"
#include "core/analysis/lifting/lift.h"
#include "core/analysis/tensor/small_values.h"
#include "core/layout/graphviz/pool.h"
#include "core/layout/overview.h"
#include "ui/picture/fonts.h"

namespace netlens::ui {
namespace {

/// Counting the FLOPs of a larger model would delay its overview, and they mostly lie where its parameters do.
constexpr std::size_t kMostNodesCounted = 5000;

std::vector<std::uint64_t> flopsByNode(const Model& model, Progress& progress) {
    if (model.nodes.size() > kMostNodesCounted) return {};
    const CostTable costs(model, progress);
    std::vector<std::uint64_t> flops;
    for (NodeId node = 0; node < model.nodes.size(); ++node) flops.push_back(costs.shareOfNode(node).flops);
    return flops;
}

/// An overview has groups of its own. They stay while the user folds by hand or folds all, and go when they would
/// change what a depth means, or what the unfolded model looks like.
Grouping groupingFor(const DiagramRequest& request) {
    if (request.base != nullptr) {
        const Hierarchy& old = *request.base->hierarchy;
        if (!request.refold || request.expansion == 0 || (request.expansion == kExpandAll && !old.hasSections))
            return old.grouping;
    }
    return request.expansion ? Grouping::Plain : Grouping::Overview;
}

std::shared_ptr<const Lifting> liftingFor(const DiagramRequest& request, Progress& progress) {
    if (!request.filter.simple || request.graph == kNone || !request.model->hasOperators()) return nullptr;
    const Hierarchy* old = request.base != nullptr ? request.base->hierarchy.get() : nullptr;
    const bool stillHolds = old != nullptr && old->lifting != nullptr &&
                            (old->model == request.model || request.onlyMoreTypes) && old->graph == request.graph;
    return stillHolds ? old->lifting : lift(*request.model, request.graph, progress);
}

} // namespace

std::shared_ptr<const Diagram> arrange(const DiagramRequest& request, Progress& progress,
                                       const std::shared_future<void>& fontsReady) {
    GraphvizPool& graphviz = GraphvizPool::shared();
    LayoutRequest layout{.style = request.style, .measure = measureText, .previous = request.base};
    if (request.base != nullptr) {
        layout.hierarchy = request.base->hierarchy;
        layout.folds = request.folds.empty() ? request.base->folds : request.folds;
    }
    const std::shared_ptr<const Hierarchy> old = layout.hierarchy;
    const Grouping grouping = groupingFor(request);
    bool refold = request.refold;
    if (old == nullptr || old->model != request.model || old->graph != request.graph || old->filter != request.filter ||
        old->grouping != grouping) {
        graphviz.warmUp();
        layout.hierarchy = buildHierarchy(request.model, request.graph, request.filter, progress, cachedSmallTensors(),
                                          liftingFor(request, progress), grouping);
        const SavedFolds saved = old != nullptr ? saveFolds(*old, layout.folds) : request.savedFolds;
        refold = refold || saved.empty();
        if (!refold) layout.folds = restoreFolds(saved, *layout.hierarchy);
    }
    if (refold) layout.folds = foldsFor(*layout.hierarchy, request.expansion);
    const bool overview = refold && !request.expansion;
    const auto flops = overview ? flopsByNode(*request.model, progress) : std::vector<std::uint64_t>();
    if (fontsReady.valid()) fontsReady.wait();
    if (overview) return layOutOverview(layout, flops, graphviz, progress);
    return layOut(layout, graphviz, progress);
}

} // namespace netlens::ui
