#include "ui/window/document_tab.h"

#include "ui/canvas/graph_view.h"
#include "ui/common/plain_text.h"
#include "ui/common/task_bar.h"
#include "ui/panels/breadcrumb.h"
#include "ui/panels/shape_loss_button.h"
#include "ui/window/banner.h"
#include "ui/window/choice_bar.h"
#include "ui/window/help.h"
#include "ui/window/icons.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>

#include <filesystem>

namespace netlens::ui {

DocumentTab::DocumentTab(const FormatRegistry& formats, std::shared_ptr<Loading> loading)
    : m_document(formats, std::move(loading)), m_view(new GraphView(m_document)), m_graphs(new QComboBox),
      m_boxCount(plainLabel({})), m_warnings(new QToolButton), m_choices(new ChoiceBar),
      m_notice(new Banner(Banner::Tone::Note)), m_neighbourhood(new Banner(Banner::Tone::Note, tr("Show All"))),
      m_problem(new Banner(Banner::Tone::Problem)), m_message(plainLabel(tr("Opening %1…").arg(DocumentTab::title()))) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_choices);
    layout->addWidget(makeHeader());
    for (Banner* banner : {m_problem, m_notice, m_neighbourhood}) layout->addWidget(banner);
    layout->addLayout(makeCanvas(), 1);
    setFocusProxy(m_view);
    observeDocument();

    connect(m_choices, &ChoiceBar::picked, this, [this](std::size_t choice, std::size_t file) {
        m_document.file()->pick(m_document.model()->choices[choice], file);
    });
    connect(m_neighbourhood, &Banner::dismissed, this,
            [this] { m_document.setFilter({m_document.hierarchy()->filter.simple}); });
}

void DocumentTab::observeDocument() {
    connect(&m_document, &Document::changed, this, [this](const DocumentChange& change) {
        if (change.newModel) updateForModel();
        if (change.newHierarchy) updateForGraph();
    });
    connect(&m_document, &Document::failed, m_problem, &Banner::setText);

    const DocumentFile* source = m_document.file();
    connect(source, &DocumentFile::opened, this, &DocumentTab::opened);
    connect(source, &DocumentFile::refused, this, &DocumentTab::refused);
    connect(source, &DocumentFile::accepted, this, [this] { m_problem->setText({}); });
    connect(source, &DocumentFile::rejected, this, [this](const QString& message) {
        m_choices->setChoices(m_document.model()->choices);
        if (!message.isEmpty()) m_problem->setText(message);
    });
}

QWidget* DocumentTab::makeHeader() {
    m_graphs->setAccessibleName(tr("Method or graph"));
    m_graphs->setToolTip(m_graphs->accessibleName());
    m_graphs->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_graphs->hide();
    connect(m_graphs, &QComboBox::activated, this, [this](int index) {
        const GraphId graph = m_document.model()->roots[index];
        if (graph != m_document.hierarchy()->graph || m_document.layoutTask().running()) m_document.showGraph(graph);
    });

    m_boxCount->setObjectName("boxCount");
    m_boxCount->setForegroundRole(QPalette::PlaceholderText);
    m_boxCount->setToolTip(tr("This is the simple view. View > Simple View switches to the nodes as they are stored."));
    m_boxCount->setWordWrap(false);
    m_boxCount->hide();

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
    breadcrumb->setDocument(&m_document);
    layout->addWidget(breadcrumb, 1);
    layout->addWidget(m_boxCount);
    layout->addWidget(new ShapeLossButton(m_document));
    layout->addWidget(m_warnings);
    return header;
}

/// The message and the progress bars float over the view, so that it never changes size under the user.
QLayout* DocumentTab::makeCanvas() {
    m_message->setObjectName("message");
    m_message->setAlignment(Qt::AlignCenter);
    m_message->setForegroundRole(QPalette::PlaceholderText);
    auto* loadBar = new TaskBar(m_document.file()->task(), tr("Opening"));
    auto* layoutBar = new TaskBar(m_document.layoutTask(), tr("Laying out"));
    connect(loadBar, &TaskBar::cancelled, this, [this] {
        if (m_document.model() != nullptr) return m_document.file()->reject({});
        Q_EMIT abandoned();
    });
    connect(layoutBar, &TaskBar::cancelled, this, &DocumentTab::updateForGraph);

    // On a small screen the docks give way, not the diagram.
    constexpr int kLeastWidth = 360;
    m_view->setMinimumWidth(kLeastWidth);
    auto* column = new QVBoxLayout;
    column->setSpacing(12);
    for (QWidget* part : std::initializer_list<QWidget*>{m_message, loadBar, layoutBar}) {
        part->setFixedWidth(kLeastWidth);
        column->addWidget(part);
    }
    auto* layout = new QGridLayout;
    layout->addWidget(m_view, 0, 0);
    layout->addLayout(column, 0, 0, Qt::AlignCenter);
    return layout;
}

QString DocumentTab::title() const {
    return toQString(std::filesystem::path(absolutePathOf(path())).filename().string());
}

void DocumentTab::reload() {
    if (m_document.model() != nullptr) m_document.file()->reload();
}

void DocumentTab::updateForModel() {
    const Model& model = *m_document.model();
    m_notice->setText(toQString(model.notice));
    m_choices->setChoices(model.choices);
    m_graphs->clear();
    for (const GraphId root : model.roots) m_graphs->addItem(toQString(elided(model.graphs[root].name, 48)));
    m_graphs->setVisible(model.roots.size() > 1);
    m_warnings->setText(tr("Warnings: %1").arg(model.warnings.size()));
    m_warnings->setVisible(!model.warnings.empty());
}

void DocumentTab::updateForGraph() {
    const Hierarchy& hierarchy = *m_document.hierarchy();
    const std::vector<GraphId>& roots = hierarchy.model->roots;
    m_graphs->setCurrentIndex(static_cast<int>(std::ranges::find(roots, hierarchy.graph) - roots.begin()));
    const Element& root = hierarchy.elements[Hierarchy::kRoot];
    m_boxCount->setText(tr("%L1 boxes for %L2 stored nodes").arg(root.boxCount).arg(root.nodeCount));
    m_boxCount->setVisible(root.boxCount < root.nodeCount);
    m_neighbourhood->setText(hierarchy.filter.only.empty() ? QString() : tr("Only a neighbourhood is shown."));
    m_message->setText(hierarchy.graph != kNone ? tr("This graph is empty.") : tr("The file holds no graph to draw."));
    m_message->setVisible(m_document.diagram()->root().children.empty());
}

void DocumentTab::listWarnings() {
    const QStringList lines = toQStrings(m_document.model()->warnings);
    showText(this, m_warnings->text(), lines.join(QStringLiteral("\n\n")));
}

} // namespace netlens::ui
