#pragma once

#include "ui/picture/arrange.h"
#include "ui/window/file_watch.h"
#include "ui/window/model_file.h"

#include <future>

namespace netlens {
class FormatRegistry;
}

namespace netlens::ui {

struct Document {
    /// Never null: a model with no graph is given an empty one, so that the panels can show the rest of it.
    std::shared_ptr<const Diagram> diagram;
    bool hasGraph = true;
    FileStamp stamp;
};

/// One version of a file, as it was read.
struct FileVersion {
    std::shared_ptr<const Model> model;
    FileStamp stamp;
};

/// Both throw `Error` or `Cancelled`.
[[nodiscard]] FileVersion readVersion(const FormatRegistry& formats, const ModelFile& file, Progress& progress);
/// `request` has no model, or an earlier version, whose graph and neighbourhood carry over.
[[nodiscard]] Document arrangeVersion(const FileVersion& version, DiagramRequest request, Progress& progress);

/// A file on its way to a diagram, on a thread that starts at once, before the application object if need be.
class Loading {
public:
    /// `request` has no model. If given, `fontsReady` holds back the layout until the application object exists.
    /// `formats` outlives this.
    Loading(const FormatRegistry& formats, ModelFile file, DiagramRequest request,
            std::shared_future<void> fontsReady = {});
    /// Stops the thread and waits for it.
    ~Loading();

    [[nodiscard]] const ModelFile& file() const { return m_file; }
    /// Waits, passing progress out and cancellation in. Call once. Throws `Error` or `Cancelled`.
    [[nodiscard]] Document await(Progress& progress);

private:
    ModelFile m_file;
    Progress m_progress;
    std::future<Document> m_document;
};

/// Keeps a diagram or a model for a moment, until the panels have let go of it, and then drops it on another thread:
/// freeing a large model would stall the window.
void releaseInBackground(std::shared_ptr<const void> data);

} // namespace netlens::ui
