#include "ui/panels/view_inference.h"

#include "core/analysis/shapes/infer.h"
#include "ui/common/namesake.h"
#include "ui/common/plain_text.h"

#include <QPointer>

#include <algorithm>

namespace netlens::ui {
namespace {

/// Counts the results of the graph's nodes that are tensors, or may be.
QString summarizeInference(const Model& loaded, const Model& result, GraphId root) {
    qulonglong values = 0;
    qulonglong shaped = 0;
    qulonglong gained = 0;
    for (ValueId id = 0; id < result.values.size(); ++id) {
        const NodeId producer = result.values[id].producer;
        const Type& type = result.typeOf(id);
        if (producer == kNone || !type.other.empty() || result.rootOf(producer) != root) continue;
        ++values;
        shaped += type.shape ? 1 : 0;
        gained += type.shape != loaded.typeOf(id).shape ? 1 : 0;
    }
    QStringList lines{ViewInference::tr("Values that got a shape: %L1. Now %L2 of %L3 have one.")
                          .arg(gained)
                          .arg(shaped)
                          .arg(values)};
    constexpr std::size_t kMostWarnings = 5;
    const auto added = std::span(result.warnings).subspan(loaded.warnings.size());
    for (const std::string& warning : added.first(std::min(added.size(), kMostWarnings)))
        lines << toQString(elided(warning, 300));
    return lines.join(u'\n');
}

} // namespace

ViewInference& ViewInference::of(GraphView& view) {
    auto* found = view.findChild<ViewInference*>(QString(), Qt::FindDirectChildrenOnly);
    return found != nullptr ? *found : *new ViewInference(view);
}

std::shared_ptr<const Model> ViewInference::loaded() const {
    std::shared_ptr<const Model> shown = m_view.diagram()->hierarchy->model;
    for (const auto& weak : m_results) {
        if (const auto result = weak.lock(); result != nullptr && result->inferred == shown) return result->loaded;
    }
    return shown;
}

void ViewInference::run(std::vector<InputSpec> inputs, BackgroundTask& task, const Done& done,
                        const BackgroundTask::Failed& failed) {
    const GraphId graph = m_view.diagram()->hierarchy->graph;
    start({graph, std::string(loaded()->graphs[graph].name), std::move(inputs)}, task, done, failed);
}

void ViewInference::repeat(BackgroundTask& task, const BackgroundTask::Failed& failed) {
    if (!m_last) return;
    Request request = *m_last;
    request.graph = findNamesakeRoot(*loaded(), request.graph, request.graphName);
    const auto sayNothing = [](const QString&) {};
    if (request.graph != kNone) start(request, task, sayNothing, failed);
}

void ViewInference::start(const Request& request, BackgroundTask& task, const Done& done,
                          const BackgroundTask::Failed& failed) {
    const std::shared_ptr<const Model> model = loaded();
    task.start(
        [model, request](Progress& progress) {
            std::shared_ptr<const Model> result = inferShapes(*model, request.inputs, progress, request.graph);
            return std::pair(result, summarizeInference(*model, *result, request.graph));
        },
        [self = QPointer(this), model, request, done, failed](auto found) {
            if (self.isNull()) return;
            if (self->m_view.diagram() == nullptr || self->loaded() != model)
                return failed(toQString(FileChanged().what()));
            self->m_last = request;
            self->show({model, std::move(found.first)});
            done(found.second);
        },
        failed);
}

void ViewInference::show(Result result) {
    const auto kept = std::make_shared<Result>(std::move(result));
    std::erase_if(m_results, [](const auto& old) { return old.expired(); });
    m_results.push_back(kept);
    m_view.showModel({kept, kept->inferred.get()});
}

} // namespace netlens::ui
