#pragma once

#include "ui/document/file_watch.h"
#include "ui/document/loading.h"

namespace netlens::ui {

/// A document's file. It reads the file again when that changes on disk, when the user asks, and after a pick.
class DocumentFile : public QObject {
    Q_OBJECT

public:
    /// `formats` outlives the application.
    DocumentFile(const FormatRegistry& formats, std::shared_ptr<Loading> loading);

    /// The path, with the picks of the version that is shown.
    [[nodiscard]] const ModelFile& modelFile() const { return m_shown; }
    /// Runs from the start of a read until its version is shown. After cancelling it, call `reject` with no cause.
    [[nodiscard]] BackgroundTask& task() { return m_task; }

    // Call these four only after `opened`.
    void reload();
    void pick(const Choice& choice, std::size_t file);
    /// Call it after `versionRead`, once that version is shown.
    void accept(const FileVersion& version);
    /// Call it instead if that version cannot be shown. The picks go back to those of the version that is shown.
    void reject(const QString& cause);

Q_SIGNALS:
    // One of these two ends the first read, unless that is cancelled.
    void opened(const netlens::ui::Loading::Result& result);
    void refused(const QString& cause);

    void versionRead(const netlens::ui::FileVersion& version);
    void accepted();
    /// The earlier version stays. `message` is empty if the user need not be told.
    void rejected(const QString& message);

private:
    /// Unless the user has `asked`, a version that seems half written is rejected.
    void read(bool asked);

    const FormatRegistry& m_formats;
    ModelFile m_shown;
    ModelFile m_next; ///< has other picks than `m_shown` while those are being read
    std::uint64_t m_shownSize = 0;
    std::size_t m_shownWarnings = 0;
    bool m_outdated = false; ///< the file has changed since the version that is shown was read
    BackgroundTask m_task;
    FileWatch m_watch;
};

} // namespace netlens::ui
