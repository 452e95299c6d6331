#pragma once

#include "ui/picture/arrange.h"
#include "ui/window/file_watch.h"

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

/// A file on its way to a diagram, on a thread that starts at once, before the application object if need be.
class Loading {
public:
    /// `wish` has no model, or an earlier version, whose graph and neighbourhood carry over. If given, `fontsReady`
    /// holds back the layout until the application object exists. `formats` outlives this.
    Loading(const FormatRegistry& formats, std::string path, DiagramWish wish,
            std::shared_future<void> fontsReady = {});
    /// Stops the thread and waits for it.
    ~Loading();

    [[nodiscard]] const std::string& path() const { return m_path; }
    /// Waits, passing progress out and cancellation in. Call once. Throws `Error` or `Cancelled`.
    [[nodiscard]] Document await(Progress& progress);

private:
    std::string m_path;
    Progress m_progress;
    std::future<Document> m_document;
};

/// Keeps a diagram for a moment, until the panels have let go of it, and then drops it on another thread: freeing a
/// large model would stall the window.
void releaseInBackground(std::shared_ptr<const Diagram> diagram);

} // namespace netlens::ui
