#include "ui/picture/arrange.h"

#include "core/analysis/lifting/lift.h"
#include "core/analysis/tensor/small_values.h"
#include "core/layout/graphviz/pool.h"
#include "ui/picture/fonts.h"

namespace netlens::ui {
namespace {

std::shared_ptr<const Lifting> liftingFor(const DiagramRequest& request, Progress& progress) {
    if (!request.filter.simple || request.graph == kNone || !request.model->hasOperators()) return nullptr;
    const Hierarchy* old = request.base != nullptr ? request.base->hierarchy.get() : nullptr;
    const bool stillHolds =
        old != nullptr && old->lifting != nullptr && old->model == request.model && old->graph == request.graph;
    return stillHolds ? old->lifting : lift(*request.model, request.graph, progress);
}

} // namespace

std::shared_ptr<const Diagram> arrange(const DiagramRequest& request, Progress& progress) {
    GraphvizPool& graphviz = GraphvizPool::shared();
    LayoutRequest layout{.style = request.style, .measure = measureText, .previous = request.base};
    if (request.base != nullptr) {
        layout.hierarchy = request.base->hierarchy;
        layout.folds = request.folds.empty() ? request.base->folds : request.folds;
    }
    const std::shared_ptr<const Hierarchy> old = layout.hierarchy;
    if (old == nullptr || old->model != request.model || old->graph != request.graph || old->filter != request.filter) {
        graphviz.warmUp();
        layout.hierarchy = buildHierarchy(request.model, request.graph, request.filter, progress, cachedSmallTensors(),
                                          liftingFor(request, progress));
        const SavedFolds saved = old != nullptr ? saveFolds(*old, layout.folds) : request.savedFolds;
        layout.folds =
            saved.empty() ? foldsFor(*layout.hierarchy, request.expansion) : restoreFolds(saved, *layout.hierarchy);
    }
    return layOut(layout, graphviz, progress);
}

} // namespace netlens::ui
