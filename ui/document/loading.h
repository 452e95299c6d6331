#pragma once

#include "ui/document/model_file.h"
#include "ui/picture/arrange.h"

#include <future>

namespace netlens::ui {

/// Reads a file and lays out its main graph, on a thread that starts at once, before the application object if need be.
class Loading {
public:
    struct Result {
        FileVersion version;
        std::shared_ptr<const Diagram> diagram;
        bool inferLater = false; ///< the diagram was made without inferring shapes, which is still to be done
    };

    /// `request` has no model or graph. `fontsReady` is for `arrange`. `formats` outlives this.
    Loading(const FormatRegistry& formats, ModelFile file, DiagramRequest request,
            std::shared_future<void> fontsReady = {});
    /// Stops the thread and waits for it.
    ~Loading();

    [[nodiscard]] const ModelFile& file() const { return m_file; }
    /// Waits for the result, reporting to `progress` and stopping if that is cancelled. Call once. Throws `Error` or
    /// `Cancelled`.
    [[nodiscard]] Result await(Progress& progress);

private:
    ModelFile m_file;
    Progress m_progress;
    std::future<Result> m_result;
};

} // namespace netlens::ui
