#include "ui/window/comparison_tab.h"

#include "ui/common/plain_text.h"
#include "ui/common/task_bar.h"
#include "ui/compare/compare_view.h"
#include "ui/document/recordings.h"
#include "ui/window/banner.h"
#include "ui/window/choice_bar.h"
#include "ui/window/preferences.h"

#include <QBoxLayout>
#include <QGridLayout>

#include <algorithm>

namespace netlens::ui {
namespace {

/// The files' names, or if those are equal, as two runs' often are, the paths from the first folder that differs.
std::array<QString, 2> distinctNames(const std::array<ModelFile, 2>& files) {
    const std::array paths{absolutePathOf(files.front().path), absolutePathOf(files.back().path)};
    const auto from = [&](std::size_t position) {
        const auto rest = [&](const std::string& path) {
            return toQString(path.substr(path.rfind('/', position) + 1));
        };
        return std::array{rest(paths.front()), rest(paths.back())};
    };
    std::array<QString, 2> names = from(std::string::npos);
    if (names.front() != names.back()) return names;
    const std::size_t shared = std::ranges::mismatch(paths.front(), paths.back()).in1 - paths.front().begin();
    return from(shared == 0 ? 0 : shared - 1);
}

} // namespace

struct ComparisonTab::Result {
    std::shared_ptr<const compare::Comparison> comparison;
    std::array<std::shared_ptr<const Diagram>, 2> diagrams;
};

ComparisonTab::ComparisonTab(const FormatRegistry& formats, const Preferences& preferences,
                             std::array<ModelFile, 2> files)
    : m_formats(formats), m_preferences(preferences), m_files(std::move(files)),
      m_nextFiles(m_files), m_choices{new ChoiceBar, new ChoiceBar}, m_problem(new Banner(Banner::Tone::Problem)),
      m_notice(new Banner(Banner::Tone::Note)), m_canvas(new QWidget) {
    auto* bar = new TaskBar(m_task, tr("Comparing"));
    bar->setFixedWidth(360);
    connect(bar, &TaskBar::cancelled, this, [this] {
        if (m_view != nullptr) return showChoices();
        Q_EMIT abandoned({});
    });
    (new QVBoxLayout(m_canvas))->setContentsMargins({});

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (const std::size_t side : compare::kSides) {
        layout->addWidget(m_choices[side], static_cast<int>(side), 0);
        connect(m_choices[side], &ChoiceBar::picked, this, [this, side](std::size_t choice, std::size_t file) {
            m_nextFiles[side] =
                m_nextFiles[side].withPick(m_view->view(side)->document().model()->choices[choice], file);
            reload();
        });
    }
    layout->addWidget(m_problem, 2, 0);
    layout->addWidget(m_notice, 3, 0);
    layout->addWidget(m_canvas, 4, 0);
    layout->addWidget(bar, 4, 0, Qt::AlignCenter);
    layout->setRowStretch(4, 1);
    reload();
}

QString ComparisonTab::title() const {
    const auto [a, b] = distinctNames(m_files);
    return a + QStringLiteral(" ↔ ") + b;
}

GraphView* ComparisonTab::view() const {
    return m_view == nullptr ? nullptr : m_view->activeView();
}

bool ComparisonTab::busy() const {
    return m_task.running() || (m_view != nullptr && m_view->busy());
}

void ComparisonTab::reload() {
    const auto work = [&formats = m_formats, files = m_nextFiles,
                       request = m_preferences.diagramRequest()](Progress& progress) {
        std::array loadings{Loading(formats, files[compare::kA], request),
                            Loading(formats, files[compare::kB], request)};
        Result result;
        for (const std::size_t side : compare::kSides) {
            try {
                result.diagrams[side] = loadings[side].await(progress).diagram;
            } catch (const Error& error) {
                throw Error(files[side].path + ": " + error.what());
            }
        }
        const auto& [a, b] = result.diagrams;
        result.comparison = std::make_shared<compare::Comparison>(
            compare::compareModels(a->hierarchy->model, b->hierarchy->model, progress));
        // The comparison may have copied one model to give it the other's modules. That side is laid out again, so
        // that it is grouped by them.
        for (const std::size_t side : compare::kSides) {
            const Hierarchy& loaded = *result.diagrams[side]->hierarchy;
            if (result.comparison->models[side] == loaded.model) continue;
            DiagramRequest named = request;
            named.model = result.comparison->models[side];
            named.graph = loaded.graph;
            result.diagrams[side] = arrange(named, progress);
        }
        return result;
    };
    m_task.start(
        work, [this](const Result& result) { present(result); },
        [this](const QString& cause) {
            const QString message = tr("The files cannot be compared. %1").arg(cause);
            if (m_view == nullptr) Q_EMIT abandoned(message);
            m_problem->setText(message);
            if (m_view != nullptr) showChoices();
        });
}

void ComparisonTab::present(const Result& result) {
    m_files = m_nextFiles;
    std::array<QString, 2> names = distinctNames(m_files);
    for (const std::size_t side : compare::kSides) {
        for (const Choice& choice : result.comparison->models[side]->choices) {
            if (!choice.picked.empty()) names[side] += QStringLiteral(" › ") + toQString(elided(choice.picked, 80));
        }
    }
    const std::unique_ptr<CompareView> old(m_view);
    m_view = new CompareView(result.comparison, {{{names[compare::kA], result.diagrams[compare::kA]},
                                                  {names[compare::kB], result.diagrams[compare::kB]}}});
    for (const std::size_t side : compare::kSides) m_view->view(side)->document().setFormats(m_formats);
    if (old != nullptr) view()->document().recordings().loadFilesOf(old->activeView()->document().recordings());
    m_canvas->layout()->addWidget(m_view);
    connect(m_view, &CompareView::activeViewChanged, this, &Tab::viewChanged);
    setFocusProxy(m_view);
    if (isVisible()) setFocus();

    // What a reader could not show is not compared either.
    QStringList warnings;
    for (const std::size_t side : compare::kSides) {
        connect(&m_view->view(side)->document(), &Document::failed, m_problem, &Banner::setText);
        const std::vector<std::string>& own = result.comparison->models[side]->warnings;
        if (!own.empty()) warnings.append(names[side] + QStringLiteral(": ") + toQString(own.front()));
        if (own.size() > 1) warnings.back() += QStringLiteral(" …");
    }
    m_notice->setText(warnings.join(u'\n'));
    m_problem->setText({});
    showChoices();
    Q_EMIT viewChanged();
}

void ComparisonTab::showChoices() {
    m_nextFiles = m_files;
    const std::array<QString, 2> owners{tr("Left"), tr("Right")};
    for (const std::size_t side : compare::kSides)
        m_choices[side]->setChoices(m_view->view(side)->document().model()->choices, owners[side]);
}

} // namespace netlens::ui
