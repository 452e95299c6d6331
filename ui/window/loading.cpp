#include "ui/window/loading.h"

#include "core/io/registry.h"
#include "core/layout/graphviz/pool.h"

#include <QThreadPool>

namespace netlens::ui {
namespace {

std::shared_ptr<const Model> withEmptyGraph(const Model& model) {
    auto copy = std::make_shared<Model>(model);
    copy->roots.push_back(copy->graphs.size());
    copy->graphs.emplace_back();
    return copy;
}

void retarget(DiagramWish& wish, std::shared_ptr<const Model> model) {
    const auto namesake = std::ranges::find_if(model->roots, [&](GraphId root) {
        return wish.model != nullptr && model->graphs[root].name == wish.model->graphs[wish.graph].name;
    });
    const bool found = namesake != model->roots.end();
    // A neighbourhood is a list of the old model's nodes.
    if (!found || !wish.filter.only.empty()) wish.base = nullptr;
    wish.filter.only.clear();
    wish.graph = found ? *namesake : model->roots.front();
    wish.model = std::move(model);
}

} // namespace

Loading::Loading(const FormatRegistry& formats, std::string path, DiagramWish wish, std::shared_future<void> fontsReady)
    : m_path(std::move(path)) {
    auto load = [this, &formats, wish = std::move(wish), fontsReady = std::move(fontsReady)]() mutable {
        GraphvizPool::shared().warmUp();
        const FileStamp stamp = FileStamp::of(m_path);
        const std::shared_ptr<const Model> model = formats.load(m_path, m_progress);
        const bool hasGraph = !model->roots.empty();
        retarget(wish, hasGraph ? model : withEmptyGraph(*model));
        if (fontsReady.valid()) fontsReady.wait();
        return Document{arrange(wish, m_progress), hasGraph, stamp};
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

void releaseInBackground(std::shared_ptr<const Diagram> diagram) {
    QTimer::singleShot(500, [diagram = std::move(diagram)]() mutable {
        QThreadPool::globalInstance()->start([last = std::move(diagram)]() mutable { last.reset(); });
    });
}

} // namespace netlens::ui
