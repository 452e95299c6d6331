#include "ui/document/document.h"

#include "core/analysis/shapes/infer.h"
#include "core/base/error.h"
#include "ui/document/recordings.h"

#include <QPointer>

#include <utility>

namespace netlens::ui {

Document::Document(const FormatRegistry& formats, std::shared_ptr<Loading> loading)
    : m_formats(&formats), m_file(std::make_unique<DocumentFile>(formats, std::move(loading))) {
    connect(m_file.get(), &DocumentFile::opened, this, &Document::showFirstVersion);
    connect(m_file.get(), &DocumentFile::versionRead, this, &Document::showVersion);
}

Document::~Document() {
    Q_EMIT closing();
    if (diagram() != nullptr) releaseInBackground(std::make_shared<Content>(std::move(m_content)));
}

bool Document::busy() const {
    return m_layout.running() || (m_file != nullptr && m_file->task().running());
}

std::shared_ptr<const Hierarchy> Document::hierarchy() const {
    return diagram() == nullptr ? nullptr : diagram()->hierarchy;
}

std::shared_ptr<const Model> Document::model() const {
    return diagram() == nullptr ? nullptr : diagram()->hierarchy->model;
}

void Document::setDiagram(std::shared_ptr<const Diagram> diagram) {
    std::shared_ptr<const Model> next = diagram->hierarchy->model;
    if (next == model()) return showDiagram(std::move(diagram), {});
    apply({{std::move(diagram), std::move(next)}}, {});
}

void Document::showDiagram(std::shared_ptr<const Diagram> diagram, AfterLayout after) {
    apply({{std::move(diagram), m_content.loaded, m_content.inference}, IdMap::identity()}, after);
}

void Document::showFirstVersion(const Loading::Result& result) {
    apply({{result.diagram, result.version.model}}, {});
    if (!result.inferLater) return;
    const auto report = [this](const QString& message) { Q_EMIT failed(message); };
    const auto show = [this, report](const std::shared_ptr<const Model>& inferred) {
        if (inferred == loadedModel()) return;
        const auto updater = [inferred](const Content& shown, DiagramRequest wanted, Progress& progress) {
            wanted.model = inferred;
            wanted.onlyMoreTypes = true;
            return ContentUpdate{{arrange(wanted, progress), shown.loaded}, IdMap::identity()};
        };
        replaceModel(
            m_inferring, updater, [](const QString&) {}, report);
    };
    m_inferring.start([loaded = loadedModel()](Progress& progress) { return withEvidentShapes(loaded, progress); },
                      show, report);
}

void Document::showVersion(const FileVersion& version) {
    replaceModel(
        m_file->task(),
        [version](const Content& shown, const DiagramRequest& wanted, Progress& progress) {
            return withVersion(shown, wanted, version.model, progress);
        },
        [this, version](const QString& message) {
            m_file->accept(version);
            if (!message.isEmpty()) Q_EMIT failed(message);
        },
        [this](const QString& cause) { m_file->reject(cause); });
}

void Document::inferShapes(std::vector<InputSpec> inputs, BackgroundTask& task, const Message& done,
                           const Message& failure) {
    const InferenceInputs inference{hierarchy()->graph, std::move(inputs)};
    const auto infer = [inference, loaded = loadedModel()](const Content& shown, const DiagramRequest& wanted,
                                                           Progress& progress) {
        if (shown.loaded != loaded) throw FileChanged();
        return withInference(shown, wanted, inference, progress);
    };
    replaceModel(task, infer, done, failure);
}

/// Runs `updater` on `task`, and shows its result. If the user has folded or filtered in the meantime, it runs again,
/// so that their change is not lost.
void Document::replaceModel(BackgroundTask& task, const Updater& updater, const Message& done, const Message& failure) {
    const DiagramRequest wanted = nextRequest();
    const auto finish = [self = QPointer(this), &task, updater, done, failure, wanted,
                         shown = diagram()](ContentUpdate update) {
        if (self.isNull()) return;
        if (self->diagram() != shown || self->nextRequest() != wanted) {
            releaseInBackground(update.content.diagram);
            return self->replaceModel(task, updater, done, failure);
        }
        const QString message = update.message;
        self->apply(std::move(update), self->m_layout.running() ? self->m_afterPendingLayout : AfterLayout());
        done(message);
    };
    task.start([updater, shown = m_content, wanted](Progress& progress) { return updater(shown, wanted, progress); },
               finish, failure);
}

void Document::apply(ContentUpdate update, AfterLayout after) {
    m_layout.cancel();
    m_pendingRequest = {};
    const std::shared_ptr<const Hierarchy> before = hierarchy();
    const Content old = std::exchange(m_content, std::move(update.content));
    const DocumentChange change{.newHierarchy = before != hierarchy(),
                                .newModel = before == nullptr || before->model != model(),
                                .ids = update.ids.withHierarchies(before, hierarchy()),
                                .pinned = after.pinned,
                                .revealed = after.revealed,
                                .showsWhole = after.showsWhole};
    const IdMap& ids = change.ids;
    keepFoldsBeforeNeighbourhood(old, change.newModel);
    if (old.diagram != nullptr) releaseInBackground(std::make_shared<Content>(old));
    if (change.newModel) {
        m_inferring.cancel();
        if (!ids.related()) m_typedInputs.clear();
        m_history.remap(ids);
    }
    if (change.newHierarchy) {
        m_costing.cancel();
        m_costs.reset();
        m_overlay.reset();
        m_selection =
            ids.sameGraph() ? Selection{ids.element(m_selection.element), ids.value(m_selection.value)} : Selection();
        m_history.record(*hierarchy(), m_selection);
    }
    if (m_recordings != nullptr && old.loaded != loadedModel()) m_recordings->readAgain();
    Q_EMIT changed(change);
    if (after.toHistoryEntry) goToHistoryEntry();
}

void Document::keepFoldsBeforeNeighbourhood(const Content& old, bool newModel) {
    if (old.diagram == nullptr || hierarchy()->filter.only.empty()) return m_beforeNeighbourhood.reset();
    if (old.diagram->hierarchy->filter.only.empty()) {
        m_content.foldsBeforeNeighbourhood = saveFolds(*old.diagram->hierarchy, old.diagram->folds);
        m_beforeNeighbourhood = old.diagram;
    } else {
        m_content.foldsBeforeNeighbourhood = old.foldsBeforeNeighbourhood;
    }
    if (newModel) m_beforeNeighbourhood.reset();
}

std::shared_ptr<const HierarchyCosts> Document::requestCosts() {
    if (m_costs != nullptr || m_costing.running()) return m_costs;
    m_costing.start([shown = hierarchy()](Progress& progress) { return costsOf(*shown, progress); },
                    [this](std::shared_ptr<const HierarchyCosts> costs) {
                        m_costs = std::move(costs);
                        Q_EMIT costsReady();
                    },
                    [this](const QString& message) { Q_EMIT failed(message); });
    return nullptr;
}

Recordings& Document::recordings() {
    if (m_recordings == nullptr) m_recordings = std::make_shared<Recordings>(std::array{this, this}, nullptr);
    return *m_recordings;
}

void Document::setOverlay(std::shared_ptr<const Overlay> overlay) {
    m_overlay = std::move(overlay);
    Q_EMIT overlayChanged();
}

} // namespace netlens::ui
