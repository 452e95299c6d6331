#include "ui/picture/arrange.h"

#include "core/analysis/tensor/small_values.h"
#include "core/layout/graphviz/pool.h"
#include "ui/picture/fonts.h"

namespace netlens::ui {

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
        layout.hierarchy = buildHierarchy(request.model, request.graph, request.filter, progress, cachedSmallTensors());
        const SavedFolds saved = old != nullptr ? saveFolds(*old, layout.folds) : request.savedFolds;
        layout.folds =
            saved.empty() ? foldsFor(*layout.hierarchy, request.expansion) : restoreFolds(saved, *layout.hierarchy);
    }
    return layOut(layout, graphviz, progress);
}

} // namespace netlens::ui
