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

/// Those nodes of the wish's neighbourhood that `graph` of `model` still has, by their new ids.
std::vector<NodeId> carryNeighbourhood(const DiagramWish& wish, const std::shared_ptr<const Model>& model,
                                       GraphId graph, Progress& progress) {
    if (wish.filter.only.empty() || graph == kNone) return {};
    // Keys number the nodes that share a name, so they must come from the whole graphs.
    const auto from = buildHierarchy(wish.model, wish.graph, {}, progress);
    const auto to = buildHierarchy(model, graph, {}, progress);
    std::unordered_set<std::uint64_t> wanted;
    for (const NodeId node : wish.filter.only) {
        if (const ElementId box = from->elementOfNode[node]; box != kNone) wanted.insert(from->elements[box].key);
    }
    std::vector<NodeId> nodes;
    for (const Element& element : to->elements) {
        if (element.node != kNone && wanted.contains(element.key)) nodes.push_back(element.node);
    }
    return nodes;
}

void retarget(DiagramWish& wish, std::shared_ptr<const Model> model, Progress& progress) {
    const GraphId graph =
        wish.model != nullptr ? findNamesakeRoot(*model, wish.graph, wish.model->graphs[wish.graph].name) : kNone;
    std::vector<NodeId> only = carryNeighbourhood(wish, model, graph, progress);
    // The folds of a neighbourhood that has gone would unfold the whole model.
    if ((graph == kNone && wish.model != nullptr) || only.empty() != wish.filter.only.empty()) {
        wish.base = nullptr;
        wish.expansion = {};
    }
    if (graph == kNone || !only.empty()) wish.savedFolds.clear();
    wish.filter.only = std::move(only);
    wish.graph = graph != kNone ? graph : model->roots.front();
    wish.model = std::move(model);
}

} // namespace

FileVersion readVersion(const FormatRegistry& formats, const ModelFile& file, Progress& progress) {
    const FileStamp stamp = FileStamp::of(file.path);
    return {formats.load(file.path, progress, file.picks), stamp};
}

Document arrangeVersion(const FileVersion& version, DiagramWish wish, Progress& progress) {
    const bool hasGraph = !version.model->roots.empty();
    retarget(wish, hasGraph ? version.model : withEmptyGraph(*version.model), progress);
    return {arrange(wish, progress), hasGraph, version.stamp};
}

Loading::Loading(const FormatRegistry& formats, ModelFile file, DiagramWish wish, std::shared_future<void> fontsReady)
    : m_file(std::move(file)) {
    auto load = [this, &formats, wish = std::move(wish), fontsReady = std::move(fontsReady)] {
        const FileVersion version = readVersion(formats, m_file, m_progress);
        if (fontsReady.valid()) fontsReady.wait();
        return arrangeVersion(version, wish, m_progress);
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
