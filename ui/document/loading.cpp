#include "ui/document/loading.h"

namespace netlens::ui {

Loading::Loading(const FormatRegistry& formats, ModelFile file, DiagramRequest request,
                 std::shared_future<void> fontsReady)
    : m_file(std::move(file)) {
    auto load = [this, &formats, request = std::move(request), fontsReady = std::move(fontsReady)]() mutable {
        const FileVersion version = m_file.read(formats, m_progress);
        request.model = version.model;
        request.graph = mainGraphOf(*version.model);
        if (fontsReady.valid()) fontsReady.wait();
        return Result{version, arrange(request, m_progress)};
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
