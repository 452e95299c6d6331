#include "ui/document/document_file.h"

#include "ui/base/qt_strings.h"

namespace netlens::ui {

DocumentFile::DocumentFile(const FormatRegistry& formats, std::shared_ptr<Loading> loading)
    : m_formats(formats), m_shown(loading->file()), m_next(m_shown), m_watch(m_shown.path) {
    m_task.start([loading = std::move(loading)](Progress& progress) { return loading->await(progress); },
                 [this](const Loading::Result& result) {
                     accept(result.version);
                     Q_EMIT opened(result);
                 },
                 [this](const QString& cause) { Q_EMIT refused(cause); });
    connect(&m_watch, &FileWatch::settled, this, [this] {
        m_outdated = true;
        read(m_next != m_shown);
    });
}

void DocumentFile::reload() {
    read(true);
}

void DocumentFile::pick(const Choice& choice, std::size_t file) {
    m_next = m_next.withPick(choice, file);
    read(true);
}

void DocumentFile::read(bool asked) {
    const auto offer = [this, asked](const FileVersion& version) {
        // Readers make the best of a file that is cut short, so opening is no proof that the writer has finished.
        const bool seemsCut = version.stamp.size < m_shownSize && version.model->warnings.size() > m_shownWarnings;
        if (asked || !seemsCut) return Q_EMIT versionRead(version);
        releaseInBackground(version.model);
        reject(tr("The new one looks incomplete; File > Reload shows it anyway."));
    };
    m_task.start([&formats = m_formats, file = m_next](Progress& progress) { return file.read(formats, progress); },
                 offer, [this](const QString& cause) { reject(cause); });
}

void DocumentFile::accept(const FileVersion& version) {
    m_shown = m_next;
    m_shownSize = version.stamp.size;
    m_shownWarnings = version.model->warnings.size();
    m_outdated = false;
    m_watch.watchFrom(version.stamp);
    Q_EMIT accepted();
}

void DocumentFile::reject(const QString& cause) {
    QString message;
    if (m_next != m_shown && !cause.isEmpty()) {
        message = tr("%1 cannot be opened. %2").arg(toQString(m_next.picks.back()), cause);
    } else if (m_outdated || !cause.isEmpty()) {
        message = tr("The file on disk has changed; this is its earlier version. %1").arg(cause).trimmed();
    }
    m_next = m_shown;
    Q_EMIT rejected(message);
}

} // namespace netlens::ui
