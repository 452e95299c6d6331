#include "ui/compare/compare_view.h"

#include "core/analysis/compare/wording.h"
#include "ui/common/plain_text.h"
#include "ui/common/task_bar.h"
#include "ui/compare/difference_list.h"
#include "ui/document/recordings.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QEvent>
#include <QLabel>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QToolButton>

#include <algorithm>

namespace netlens::ui {
namespace {

using compare::kA;
using compare::kB;

QWidget* legendEntry(DifferenceMark mark, const QString& meaning) {
    auto* label = new QLabel(toQString(symbolOf(mark)) + u' ' + meaning);
    label->setTextFormat(Qt::PlainText);
    label->setStyleSheet(QStringLiteral("background: %1; color: %2; border-radius: 4px; padding: 1px 6px")
                             .arg(QColor(colourOf(mark)).name(), QColor(textColourOn(colourOf(mark))).name()));
    label->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    return label;
}

QVBoxLayout* tightColumn(QWidget* widget) {
    auto* layout = new QVBoxLayout(widget);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    return layout;
}

} // namespace

CompareView::CompareView(std::shared_ptr<const compare::Comparison> comparison, const std::array<Side, 2>& sides)
    : m_comparison(std::move(comparison)), m_maps{DifferenceMap(*m_comparison, kA), DifferenceMap(*m_comparison, kB)},
      m_list(new DifferenceList(m_comparison)), m_graphChooser(new QComboBox) {
    const auto recordings = std::make_shared<Recordings>(std::array{&m_documents[kA], &m_documents[kB]}, m_comparison);
    for (Document& document : m_documents) document.shareRecordings(recordings);
    auto* across = new QSplitter;
    for (const std::size_t side : compare::kSides) {
        m_panes[side] = makePane(side, sides[side]);
        across->addWidget(m_panes[side]);
    }
    auto* down = new QSplitter(Qt::Vertical);
    down->addWidget(across);
    down->addWidget(makeFooter());
    down->setStretchFactor(0, 1);
    // The list takes the height of its rows, up to five.
    const auto rows = static_cast<int>(std::min<std::size_t>(m_comparison->entryCount(), 5));
    down->setSizes({640, 100 + rows * (fontMetrics().height() + 8)});
    across->setSizes({1000, 1000});
    for (QSplitter* splitter : {across, down}) splitter->setChildrenCollapsible(false);
    tightColumn(this)->addWidget(down);
    setFocusProxy(m_views[m_active]);

    m_link = std::make_unique<LinkedViews>(m_comparison, m_views);
    connect(m_link.get(), &LinkedViews::selected, this, &CompareView::followSelection);
    connect(m_link.get(), &LinkedViews::diagramChanged, this, &CompareView::followGraph);
    connect(m_list, &DifferenceList::chosen, this, &CompareView::showDifference);
    listGraphs();
    followGraph(m_active);
}

QWidget* CompareView::makePane(std::size_t side, const Side& content) {
    Document& document = m_documents[side];
    auto* view = new GraphView(document);
    m_views[side] = view;
    view->setAccessibleName(content.title);
    view->installEventFilter(this);
    connect(&document, &Document::changed, this, [this, side] { colourDifferences(side); });
    // Other colours, such as a heat map's, stand in for ours until they are taken away.
    connect(&document, &Document::overlayChanged, this, [this, side] { colourDifferences(side); });
    document.setDiagram(content.diagram);

    QLabel* title = plainLabel(content.title);
    title->setWordWrap(false);
    title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    title->setContentsMargins(8, 4, 8, 4);
    auto* pane = new QWidget;
    QVBoxLayout* layout = tightColumn(pane);
    layout->addWidget(title);
    auto* canvas = new QGridLayout;
    canvas->addWidget(view, 0, 0);
    canvas->addWidget(new TaskBar(document.layoutTask(), tr("Laying out")), 0, 0, Qt::AlignCenter);
    layout->addLayout(canvas, 1);
    return pane;
}

QWidget* CompareView::makeFooter() {
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(4, 2, 8, 0);
    bar->setSpacing(4);
    const auto addStep = [&](const QString& text, QKeyCombination keys, int direction) {
        auto* action = new QAction(text, this);
        action->setShortcut(keys);
        action->setToolTip(action->shortcut().toString(QKeySequence::NativeText));
        action->setEnabled(m_comparison->entryCount() > 0);
        connect(action, &QAction::triggered, this, [this, direction] { m_list->step(direction); });
        addAction(action);
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        bar->addWidget(button);
    };
    addStep(tr("Previous"), Qt::SHIFT | Qt::Key_F8, -1);
    addStep(tr("Next"), Qt::Key_F8, 1);
    bar->addWidget(m_graphChooser);
    bar->addStretch();
    bar->addWidget(legendEntry(DifferenceMark::Added, tr("Added")));
    bar->addWidget(legendEntry(DifferenceMark::Removed, tr("Removed")));
    bar->addWidget(legendEntry(DifferenceMark::Changed, tr("Changed")));
    bar->addWidget(legendEntry(DifferenceMark::Weights, tr("Other weights")));
    if (!m_comparison->undecided.empty()) bar->addWidget(legendEntry(DifferenceMark::Undecided, tr("Undecided")));

    const QStringList sentences = toQStrings(compare::describeTotals(*m_comparison));
    QLabel* totals = plainLabel(sentences.join(QStringLiteral("  ")));
    totals->setObjectName("totals");
    totals->setContentsMargins(8, 2, 8, 4);

    auto* footer = new QWidget;
    QVBoxLayout* layout = tightColumn(footer);
    layout->addLayout(bar);
    layout->addWidget(totals);
    layout->addWidget(m_list, 1);
    return footer;
}

void CompareView::listGraphs() {
    for (const std::size_t side : {kB, kA}) {
        const Model& model = *m_comparison->models[side];
        for (const GraphId root : model.roots) {
            const GraphId partner = m_comparison->graphs.partner(side, root);
            if (side == kA && partner != kNone) continue;
            m_graphs.push_back(side == kA ? compare::Pair{root, kNone} : compare::Pair{partner, root});
            m_graphChooser->addItem(toQString(elided(model.graphs[root].name, 48)));
        }
    }
    m_graphChooser->setAccessibleName(tr("Method or graph"));
    m_graphChooser->setVisible(m_graphs.size() > 1);
    connect(m_graphChooser, &QComboBox::activated, this, [this](int index) {
        const std::size_t side = m_graphs[index][kB] == kNone ? kA : kB;
        m_awaitedDifference = kNone;
        activate(side);
        m_documents[side].showGraph(m_graphs[index][side]);
    });
}

void CompareView::activate(std::size_t side) {
    if (side == m_active) return;
    m_active = side;
    Q_EMIT activeViewChanged();
}

void CompareView::colourDifferences(std::size_t side) {
    Document& document = m_documents[side];
    if (document.overlay() == nullptr) document.setOverlay(m_maps[side].overlayFor(document.hierarchy()));
}

void CompareView::showDifference(std::uint32_t difference) {
    const std::size_t side = m_comparison->entry(difference).side();
    const GraphId graph = m_maps[side].graphOf(difference);
    const QScopedValueRollback fromList(m_selectingFromList, true);
    m_awaitedDifference = kNone;
    activate(side);
    if (graph == kNone) return m_documents[side].select({});
    if (graph != hierarchy(side).graph || m_panes[side]->isHidden()) {
        m_awaitedDifference = difference;
        return m_documents[side].showGraph(graph);
    }
    m_documents[1 - side].layoutTask().cancel();
    m_documents[side].goTo(m_maps[side].selectionOf(hierarchy(side), difference));
}

void CompareView::followGraph(std::size_t side) {
    const GraphId graph = hierarchy(side).graph;
    const auto shown = std::ranges::find(m_graphs, graph, [&](compare::Pair pair) { return pair[side]; });
    m_graphChooser->setCurrentIndex(static_cast<int>(shown - m_graphs.begin()));
    m_panes[side]->setHidden(false);
    // A file with no graph has nothing to pair, and stays beside the other.
    const bool bothHaveGraphs = graph != kNone && hierarchy(1 - side).graph != kNone;
    m_panes[1 - side]->setHidden(bothHaveGraphs && !m_comparison->graphs.has(side, graph));
    if (m_awaitedDifference != kNone && m_comparison->entry(m_awaitedDifference).side() == side &&
        m_maps[side].graphOf(m_awaitedDifference) == graph)
        showDifference(m_awaitedDifference);
}

void CompareView::followSelection(std::size_t side) {
    const std::uint32_t difference = m_maps[side].differenceAt(hierarchy(side), m_documents[side].selection());
    if (!m_selectingFromList && difference != kNone) m_list->highlight(difference);
}

bool CompareView::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::FocusIn) activate(watched == m_views[kA] ? kA : kB);
    return false;
}

} // namespace netlens::ui
