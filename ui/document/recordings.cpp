#include "ui/document/recordings.h"

#include "ui/base/qt_strings.h"
#include "ui/document/document.h"

#include <filesystem>

namespace netlens::ui {

QString Recordings::Side::name() const {
    return toQString(std::filesystem::path(path).filename().string());
}

Recordings::Recordings(std::array<Document*, 2> documents, std::shared_ptr<const compare::Comparison> comparison)
    : m_documents(documents), m_comparison(std::move(comparison)) {}

std::size_t Recordings::sideOf(const Document& document) const {
    const bool isSecond =
        m_comparison != nullptr ? &document == m_documents.back() : m_sides.back().recording != nullptr;
    return isSecond ? compare::kB : compare::kA;
}

std::shared_ptr<const Model> Recordings::modelOf(std::size_t side) const {
    return m_comparison != nullptr ? m_comparison->models[side] : document(side).model();
}

void Recordings::load(std::size_t side, std::string path) {
    m_sides[side] = {std::move(path)};
    dropComparison();
    Q_EMIT changed();
}

void Recordings::loadFilesOf(const Recordings& earlier) {
    m_tolerance = earlier.m_tolerance;
    for (const std::size_t side : compare::kSides) load(side, earlier.m_sides[side].path);
}

void Recordings::readAgain() {
    for (Side& each : m_sides) each = {std::move(each.path)};
    dropComparison();
    QMetaObject::invokeMethod(this, &Recordings::changed, Qt::QueuedConnection);
}

void Recordings::setTolerance(std::optional<double> tolerance) {
    if (tolerance == m_tolerance) return;
    m_tolerance = tolerance;
    Q_EMIT changed();
}

void Recordings::dropComparison() {
    m_task.cancel();
    m_divergence.reset();
    m_failure.clear();
    advance();
}

template <typename Work, typename Result>
void Recordings::run(const Work& work, std::shared_ptr<const Result>& result, QString& message) {
    m_messageOfJob = &message;
    m_task.start([work](Progress& progress) { return std::make_shared<const Result>(work(progress)); },
                 [this, &result](std::shared_ptr<const Result> found) {
                     result = std::move(found);
                     advance();
                     Q_EMIT changed();
                     if constexpr (std::is_same_v<Result, Divergence>) Q_EMIT compared();
                 },
                 [this](const QString& cause) { fail(cause); });
}

void Recordings::fail(const QString& cause) {
    *m_messageOfJob = cause;
    advance();
    Q_EMIT changed();
}

void Recordings::advance() {
    const std::array models{modelOf(compare::kA), modelOf(compare::kB)};
    const FormatRegistry* formats = document(compare::kA).formats();
    if (models.front() == nullptr || formats == nullptr) return;
    for (const std::size_t index : compare::kSides) {
        Side& side = m_sides[index];
        if (side.path.empty() || side.recording != nullptr || !side.failure.isEmpty()) continue;
        const auto read = [path = side.path, model = models[index], formats](Progress& progress) {
            return readRecording(path, *model, *formats, progress);
        };
        return run(read, side.recording, side.failure);
    }
    const std::array recordings{m_sides.front().recording, m_sides.back().recording};
    if (recordings.front() != nullptr && recordings.back() != nullptr && m_divergence == nullptr &&
        m_failure.isEmpty()) {
        const auto measure = [models, recordings, comparison = m_comparison](Progress& progress) {
            return compareRuns(models, recordings, comparison != nullptr ? &comparison->values : nullptr, progress);
        };
        return run(measure, m_divergence, m_failure);
    }
    for (const std::size_t index : compare::kSides) {
        Side& side = m_sides[index];
        if (side.recording == nullptr || side.figures != nullptr || !side.failure.isEmpty()) continue;
        const auto survey = [model = models[index], recording = side.recording](Progress& progress) {
            return surveyRecording(*model, *recording, progress);
        };
        return run(survey, side.figures, side.failure);
    }
}

} // namespace netlens::ui
