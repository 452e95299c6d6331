#include "ui/window/loading.h"

#include "core/io/registry.h"
#include "ui/common/namesake.h"

#include <QThreadPool>

#include <unordered_set>

namespace netlens::ui {
namespace {

std::shared_ptr<const Model> withEmptyGraph(const Model& model) {
    auto copy = std::make_shared<Model>(model);
    copy->roots.push_back(copy->graphs.size());
    copy->graphs.emplace_back();
    return copy;
}

/// Those nodes of the request's neighbourhood that `graph` of `model` still has, by their new ids.
std::vector<NodeId> carryNeighbourhood(const DiagramRequest& request, const std::shared_ptr<const Model>& model,
                                       GraphId graph, Progress& progress) {
    if (request.filter.only.empty() || graph == kNone) return {};
    // Keys number the nodes that share a name, so they must come from the whole graphs.
    const auto from = buildHierarchy(request.model, request.graph, {}, progress);
    const auto to = buildHierarchy(model, graph, {}, progress);
    std::unordered_set<std::uint64_t> wanted;
    for (const NodeId node : request.filter.only) {
        if (const ElementId box = from->elementOfNode[node]; box != kNone) wanted.insert(from->elements[box].key);
    }
    std::vector<NodeId> nodes;
    for (const Element& element : to->elements) {
        if (element.node != kNone && wanted.contains(element.key)) nodes.push_back(element.node);
    }
    return nodes;
}

void retarget(DiagramRequest& request, std::shared_ptr<const Model> model, Progress& progress) {
    const GraphId graph = request.model != nullptr
                              ? findNamesakeRoot(*model, request.graph, request.model->graphs[request.graph].name)
                              : kNone;
    std::vector<NodeId> only = carryNeighbourhood(request, model, graph, progress);
    // The folds of a neighbourhood that has gone would unfold the whole model.
    if ((graph == kNone && request.model != nullptr) || only.empty() != request.filter.only.empty()) {
        request.base = nullptr;
        request.expansion = {};
    }
    if (graph == kNone || !only.empty()) request.savedFolds.clear();
    request.filter.only = std::move(only);
    request.graph = graph != kNone ? graph : model->roots.front();
    request.model = std::move(model);
}

} // namespace

FileVersion readVersion(const FormatRegistry& formats, const ModelFile& file, Progress& progress) {
    const FileStamp stamp = FileStamp::of(file.path);
    return {formats.load(file.path, progress, file.picks), stamp};
}

Document arrangeVersion(const FileVersion& version, DiagramRequest request, Progress& progress) {
    const bool hasGraph = !version.model->roots.empty();
    retarget(request, hasGraph ? version.model : withEmptyGraph(*version.model), progress);
    return {arrange(request, progress), hasGraph, version.stamp};
}

Loading::Loading(const FormatRegistry& formats, ModelFile file, DiagramRequest request,
                 std::shared_future<void> fontsReady)
    : m_file(std::move(file)) {
    auto load = [this, &formats, request = std::move(request), fontsReady = std::move(fontsReady)] {
        const FileVersion version = readVersion(formats, m_file, m_progress);
        if (fontsReady.valid()) fontsReady.wait();
        return arrangeVersion(version, request, m_progress);
    };
    m_document = std::async(std::launch::async, std::move(load));
}

Loading::~Loading() {
    m_progress.cancel();
}

Document Loading::await(Progress& progress) {
    constexpr int kSteps = 1000;
    while (m_document.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
        if (progress.cancelled()) m_progress.cancel();
        progress.report(static_cast<std::uint64_t>(m_progress.fraction() * kSteps), kSteps);
    }
    return m_document.get();
}

void releaseInBackground(std::shared_ptr<const void> data) {
    QTimer::singleShot(500, [data = std::move(data)]() mutable {
        QThreadPool::globalInstance()->start([last = std::move(data)]() mutable { last.reset(); });
    });
}

} // namespace netlens::ui
