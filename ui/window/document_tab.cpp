#include "ui/window/document_tab.h"

#include "ui/canvas/graph_view.h"
#include "ui/common/plain_text.h"
#include "ui/common/task_bar.h"
#include "ui/panels/breadcrumb.h"
#include "ui/panels/view_inference.h"
#include "ui/window/banner.h"
#include "ui/window/choice_bar.h"
#include "ui/window/help.h"
#include "ui/window/history.h"
#include "ui/window/icons.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>

#include <filesystem>

namespace netlens::ui {

DocumentTab::DocumentTab(const FormatRegistry& formats, std::shared_ptr<Loading> loading)
    : m_formats(formats), m_file(loading->file()), m_nextFile(m_file), m_watch(m_file.path), m_view(new GraphView),
      m_graphs(new QComboBox), m_warnings(new QToolButton), m_choices(new ChoiceBar),
      m_notice(new Banner(Banner::Tone::Note)), m_neighbourhood(new Banner(Banner::Tone::Note, tr("Show All"))),
      m_problem(new Banner(Banner::Tone::Problem)), m_message(plainLabel(tr("Opening %1…").arg(title()))) {
    m_task.start([loading = std::move(loading)](Progress& progress) { return loading->await(progress); },
                 [this](Document document) {
                     present(std::move(document));
                     Q_EMIT opened();
                 },
                 [this](const QString& cause) { Q_EMIT refused(cause); });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_choices);
    layout->addWidget(makeHeader());
    for (Banner* banner : {m_problem, m_notice, m_neighbourhood}) layout->addWidget(banner);
    layout->addLayout(makeCanvas(), 1);
    setFocusProxy(m_view);

    connect(&m_watch, &FileWatch::settled, this, [this] {
        m_outdated = true;
        startReload(m_nextFile, m_nextFile != m_file);
    });
    connect(m_choices, &ChoiceBar::picked, this, [this](std::size_t choice, std::size_t file) {
        startReload(m_nextFile.withPick(m_view->currentRequest().model->choices[choice], file), true);
    });
    connect(m_view, &DiagramView::hierarchyChanged, this, &DocumentTab::describeGraph);
    connect(m_view, &DiagramView::failed, m_problem, &Banner::setText);
    connect(m_neighbourhood, &Banner::dismissed, this,
            [this] { m_view->setFilter({m_view->currentRequest().filter.hideBookkeeping}); });
}

QWidget* DocumentTab::makeHeader() {
    m_graphs->setAccessibleName(tr("Method or graph"));
    m_graphs->setToolTip(m_graphs->accessibleName());
    m_graphs->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_graphs->hide();
    connect(m_graphs, &QComboBox::activated, this, [this](int index) {
        const DiagramRequest shown = m_view->currentRequest();
        if (shown.model->roots[index] != shown.graph || m_view->layoutTask().running())
            m_view->showGraph(shown.model->roots[index]);
    });

    m_warnings->setObjectName("warnings");
    m_warnings->setIcon(tintedIcon("warning"));
    m_warnings->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_warnings->setAutoRaise(true);
    m_warnings->hide();
    connect(m_warnings, &QToolButton::clicked, this, &DocumentTab::listWarnings);

    auto* header = new QWidget;
    header->setBackgroundRole(QPalette::Base);
    header->setAutoFillBackground(true);
    auto* layout = new QHBoxLayout(header);
    layout->setContentsMargins(6, 3, 6, 3);
    layout->addWidget(m_graphs);
    auto* breadcrumb = new Breadcrumb;
    breadcrumb->setView(m_view);
    layout->addWidget(breadcrumb, 1);
    layout->addWidget(m_warnings);
    return header;
}

/// The message and the progress bars float over the view, so that it never changes size under the user.
QLayout* DocumentTab::makeCanvas() {
    m_message->setObjectName("message");
    m_message->setAlignment(Qt::AlignCenter);
    m_message->setForegroundRole(QPalette::PlaceholderText);
    auto* loadBar = new TaskBar(m_task, tr("Opening"));
    auto* layoutBar = new TaskBar(m_view->layoutTask(), tr("Laying out"));
    connect(loadBar, &TaskBar::cancelled, this, [this] {
        if (m_view->diagram() != nullptr) return abandonReload({});
        Q_EMIT abandoned();
    });
    connect(layoutBar, &TaskBar::cancelled, this, &DocumentTab::describeGraph);

    auto* column = new QVBoxLayout;
    column->setSpacing(12);
    for (QWidget* part : std::initializer_list<QWidget*>{m_message, loadBar, layoutBar}) {
        part->setFixedWidth(360);
        column->addWidget(part);
    }
    auto* layout = new QGridLayout;
    layout->addWidget(m_view, 0, 0);
    layout->addLayout(column, 0, 0, Qt::AlignCenter);
    return layout;
}

QString DocumentTab::title() const {
    return toQString(std::filesystem::path(path()).filename().string());
}

bool DocumentTab::busy() const {
    return m_task.running() || m_view->layoutTask().running();
}

void DocumentTab::reload() {
    if (m_view->diagram() != nullptr) startReload(m_nextFile, true);
}

void DocumentTab::startReload(ModelFile file, bool asked) {
    m_nextFile = std::move(file);
    const auto adopt = [this, asked](const FileVersion& version) {
        // Readers make the best of a file that is cut short, so opening is no proof that the writer has finished.
        const bool looksCut = version.stamp.size < m_fileSize &&
                              version.model->warnings.size() > ViewInference::of(*m_view).loaded()->warnings.size();
        if (asked || !looksCut) return showVersion(version);
        keepOld(tr("The new one looks incomplete; File > Reload shows it anyway."));
        releaseInBackground(version.model);
    };
    m_task.start(
        [&formats = m_formats, next = m_nextFile](Progress& progress) { return readVersion(formats, next, progress); },
        adopt, [this](const QString& cause) { abandonReload(cause); });
}

void DocumentTab::showVersion(const FileVersion& version) {
    const DiagramRequest wanted = m_view->nextRequest();
    const bool anotherModel = isAnotherModel(*wanted.model, *version.model);
    DiagramRequest request =
        anotherModel ? DiagramRequest{.filter = {wanted.filter.hideBookkeeping}, .style = wanted.style} : wanted;
    if (!request.filter.only.empty()) request.savedFolds = m_view->foldsBeforeNeighbourhood();
    m_task.start([version, request](Progress& progress) { return arrangeVersion(version, request, progress); },
                 [this, version, wanted, anotherModel](Document document) {
                     // The user may have changed the folds meanwhile.
                     if (m_view->nextRequest() != wanted) return showVersion(version);
                     present(std::move(document), anotherModel);
                 },
                 [this](const QString& cause) { abandonReload(cause); });
}

/// `cause` is empty if the user has cancelled.
void DocumentTab::abandonReload(const QString& cause) {
    const ModelFile wanted = std::exchange(m_nextFile, m_file);
    m_choices->setChoices(m_view->currentRequest().model->choices);
    if (wanted != m_file && !cause.isEmpty()) {
        m_problem->setText(tr("%1 cannot be opened. %2").arg(toQString(wanted.picks.back()), cause));
    } else if (m_outdated || !cause.isEmpty()) {
        keepOld(cause);
    }
}

void DocumentTab::keepOld(const QString& cause) {
    m_problem->setText(tr("The file on disk has changed; this is its earlier version. %1").arg(cause).trimmed());
}

void DocumentTab::present(Document document, bool anotherModel) {
    m_file = m_nextFile;
    m_outdated = false;
    m_hasGraph = document.hasGraph;
    m_fileSize = document.stamp.size;
    m_watch.watchFrom(document.stamp);
    m_problem->setText({});

    const auto graphName = [](const Diagram& diagram) {
        return diagram.hierarchy->model->graphs[diagram.hierarchy->graph].name;
    };
    std::shared_ptr<const Diagram> old = m_view->diagram();
    const bool keep = !anotherModel && old != nullptr && !old->root().children.empty() &&
                      graphName(*old) == graphName(*document.diagram);
    if (anotherModel) {
        History::of(*m_view).clear();
        ViewInference::of(*m_view).forget();
    }
    m_view->setDiagram(std::move(document.diagram), keep ? DiagramView::Place::Keep : DiagramView::Place::Start);
    if (old != nullptr) releaseInBackground(std::move(old));
    describeModel();
    ViewInference::of(*m_view).repeat(m_inference, [this](const QString& cause) { m_problem->setText(cause); });
}

void DocumentTab::describeModel() {
    const Model& model = *m_view->diagram()->hierarchy->model;
    m_notice->setText(toQString(model.notice));
    m_choices->setChoices(model.choices);
    m_graphs->clear();
    for (const GraphId root : model.roots) m_graphs->addItem(toQString(elided(model.graphs[root].name, 48)));
    m_graphs->setVisible(model.roots.size() > 1);
    describeGraph();
}

void DocumentTab::describeGraph() {
    const Hierarchy& hierarchy = *m_view->diagram()->hierarchy;
    // Inference may add warnings.
    m_warnings->setText(tr("Warnings: %1").arg(hierarchy.model->warnings.size()));
    m_warnings->setVisible(!hierarchy.model->warnings.empty());
    const std::vector<GraphId>& roots = hierarchy.model->roots;
    m_graphs->setCurrentIndex(static_cast<int>(std::ranges::find(roots, hierarchy.graph) - roots.begin()));
    m_neighbourhood->setText(hierarchy.filter.only.empty() ? QString() : tr("Only a neighbourhood is shown."));
    m_message->setText(m_hasGraph ? tr("This graph is empty.") : tr("The file holds no graph to draw."));
    m_message->setVisible(m_view->diagram()->root().children.empty());
}

void DocumentTab::listWarnings() {
    QStringList lines;
    for (const std::string& warning : m_view->currentRequest().model->warnings) lines.append(toQString(warning));
    showText(this, m_warnings->text(), lines.join(QStringLiteral("\n\n")));
}

} // namespace netlens::ui
