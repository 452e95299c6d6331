#include "ui/picture/arrange.h"

#include "core/layout/graphviz/pool.h"
#include "ui/picture/fonts.h"

namespace netlens::ui {

std::shared_ptr<const Diagram> arrange(const DiagramWish& wish, Progress& progress) {
    GraphvizPool& graphviz = GraphvizPool::shared();
    LayoutRequest request{.style = wish.style, .measure = measureText, .previous = wish.base};
    if (wish.base != nullptr) {
        request.hierarchy = wish.base->hierarchy;
        request.folds = wish.folds.empty() ? wish.base->folds : wish.folds;
    }
    const std::shared_ptr<const Hierarchy> old = request.hierarchy;
    if (old == nullptr || old->model != wish.model || old->graph != wish.graph || old->filter != wish.filter) {
        graphviz.warmUp();
        request.hierarchy = buildHierarchy(wish.model, wish.graph, wish.filter, progress);
        const SavedFolds saved = old != nullptr ? saveFolds(*old, request.folds) : wish.savedFolds;
        request.folds =
            saved.empty() ? foldsFor(*request.hierarchy, wish.expansion) : restoreFolds(saved, *request.hierarchy);
    }
    return layOut(request, graphviz, progress);
}

} // namespace netlens::ui
