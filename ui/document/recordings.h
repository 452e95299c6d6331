#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/analysis/runs/divergence.h"
#include "core/analysis/runs/recorded_figures.h"
#include "ui/base/background_task.h"

namespace netlens::ui {

class Document;

/// Up to two recordings, A and B, and all that is derived from them: both of one document's model, or one for each
/// side of a comparison. They are read and compared in the background. Use it from the GUI thread.
class Recordings : public QObject {
    Q_OBJECT

public:
    struct Side {
        std::string path; ///< empty if there is none
        // These are null until they are ready.
        std::shared_ptr<const Recording> recording;
        std::shared_ptr<const RecordedFigures> figures;
        QString failure;

        /// The name of the file or folder, as plain text.
        [[nodiscard]] QString name() const;
    };

    /// Without a `comparison`, both documents are the same one. They own this object.
    Recordings(std::array<Document*, 2> documents, std::shared_ptr<const compare::Comparison> comparison);

    [[nodiscard]] Document& document(std::size_t side) const { return *m_documents[side]; }
    /// May be null.
    [[nodiscard]] const std::shared_ptr<const compare::Comparison>& comparison() const { return m_comparison; }
    [[nodiscard]] const Side& side(std::size_t side) const { return m_sides[side]; }
    /// The recording that a document shows: in a comparison its own, and else B if there is one.
    [[nodiscard]] std::size_t sideOf(const Document& document) const;
    /// Null until both recordings are compared.
    [[nodiscard]] const std::shared_ptr<const Divergence>& divergence() const { return m_divergence; }
    /// Why the recordings could not be compared; else empty.
    [[nodiscard]] const QString& failure() const { return m_failure; }

    /// An empty path takes the recording away.
    void load(std::size_t side, std::string path);
    /// Takes over the paths and the tolerance, as after comparing two files again.
    void loadFilesOf(const Recordings& earlier);
    /// For a new model: drops what refers to the old one at once, and sends `changed` later.
    void readAgain();

    /// The relative error that is no divergence. If there is none, each value's type decides.
    [[nodiscard]] std::optional<double> tolerance() const { return m_tolerance; }
    void setTolerance(std::optional<double> tolerance);

    /// After cancelling it, call `giveUp`.
    [[nodiscard]] BackgroundTask& task() { return m_task; }
    void giveUp() { fail(tr("Cancelled.")); }

Q_SIGNALS:
    void changed();
    /// A new `divergence` is ready; sent after `changed`.
    void compared();

private:
    [[nodiscard]] std::shared_ptr<const Model> modelOf(std::size_t side) const;
    void dropComparison();
    /// Starts the next job, if any is left.
    void advance();
    /// Starts a job that fills `result`, or on failure `message`. `advance` skips a job whose message is not empty.
    template <typename Work, typename Result>
    void run(const Work& work, std::shared_ptr<const Result>& result, QString& message);
    void fail(const QString& cause);

    std::array<Document*, 2> m_documents;
    std::shared_ptr<const compare::Comparison> m_comparison;
    std::array<Side, 2> m_sides;
    std::shared_ptr<const Divergence> m_divergence;
    QString m_failure;
    std::optional<double> m_tolerance;
    QString* m_messageOfJob = &m_failure; ///< where a failure of the running job goes
    BackgroundTask m_task;
};

} // namespace netlens::ui
