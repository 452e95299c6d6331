#include "ui/document/loading.h"

#include "core/analysis/shapes/infer.h"

namespace netlens::ui {
namespace {

/// Up to this many nodes, shapes are inferred before the first layout. That takes a few milliseconds, which is less
/// than laying out again, and the picture then never shifts.
constexpr std::size_t kMostNodesInferredAtOnce = 3000;

} // namespace

Loading::Loading(const FormatRegistry& formats, ModelFile file, DiagramRequest request,
                 std::shared_future<void> fontsReady)
    : m_file(std::move(file)) {
    auto load = [this, &formats, request = std::move(request), fontsReady = std::move(fontsReady)]() mutable {
        const FileVersion version = m_file.read(formats, m_progress);
        // Lifting needs the shapes anyway, so the simple view would gain little by putting them off.
        const bool atOnce = request.filter.simple || version.model->nodes.size() <= kMostNodesInferredAtOnce;
        request.model = atOnce ? withEvidentShapes(version.model, m_progress) : version.model;
        request.graph = mainGraphOf(*version.model);
        return Result{version, arrange(request, m_progress, fontsReady), !atOnce};
    };
    m_result = std::async(std::launch::async, std::move(load));
}

Loading::~Loading() {
    m_progress.cancel();
}

Loading::Result Loading::await(Progress& progress) {
    constexpr int kSteps = 1000;
    while (m_result.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
        if (progress.cancelled()) m_progress.cancel();
        progress.report(static_cast<std::uint64_t>(m_progress.fraction() * kSteps), kSteps);
    }
    return m_result.get();
}

} // namespace netlens::ui
