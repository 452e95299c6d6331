#include "ui/activations/activations_panel.h"

#include "core/analysis/runs/tolerance.h"
#include "core/report/divergence_report.h"
#include "ui/base/qt_strings.h"
#include "ui/common/data_table.h"
#include "ui/common/plain_text.h"
#include "ui/common/task_bar.h"
#include "ui/document/recordings.h"
#include "ui/panels/item_views.h"

#include <QFileDialog>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSplitter>
#include <QStandardItemModel>

namespace netlens::ui {
namespace {

constexpr std::size_t kMostGrowingNodes = 100;
constexpr int kComparedIndexRole = Qt::UserRole;

} // namespace

ActivationsPanel::ActivationsPanel(QWidget* parent)
    : DocumentPanel(parent), m_files{plainLabel(), plainLabel()}, m_tolerance(new QLineEdit),
      m_toDivergence(new QPushButton(tr("Go to First Divergence"))), m_toNan(new QPushButton(tr("Go to First NaN"))),
      m_verdict(plainLabel()), m_chart(new ErrorChart), m_growth(new DataTable),
      m_growthRows(new QStandardItemModel(this)) {
    m_growthRows->setHorizontalHeaderLabels({tr("Where the error grows most"), tr("Before"), tr("After")});
    m_growth->setModel(m_growthRows);
    m_growth->setAccessibleName(tr("Where the error grows most"));
    m_growth->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_growth->setTextElideMode(Qt::ElideMiddle);
    m_growth->verticalHeader()->hide();
    m_growth->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_growth->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    offerCopyOfRows(m_growth);

    auto* figures = new QSplitter;
    figures->addWidget(m_chart);
    figures->addWidget(m_growth);
    figures->setSizes({550, 450});
    m_results = new QVBoxLayout(this);
    m_results->setContentsMargins(6, 4, 6, 4);
    m_results->setSpacing(4);
    m_results->addWidget(makeControls());
    m_results->addWidget(m_verdict);
    m_results->addWidget(figures, 1);

    connect(m_chart, &Chart::activated, this, &ActivationsPanel::goToCompared);
    for (const auto signal : {&QAbstractItemView::clicked, &QAbstractItemView::activated}) {
        connect(m_growth, signal, this, [this](const QModelIndex& cell) {
            goToCompared(cell.siblingAtColumn(0).data(kComparedIndexRole).toUInt());
        });
    }
    showRecordings();
}

QWidget* ActivationsPanel::makeControls() {
    auto* controls = new QWidget;
    auto* layout = new QGridLayout(controls);
    layout->setContentsMargins({});
    layout->setVerticalSpacing(2);
    layout->setColumnStretch(1, 1);
    for (const std::size_t side : compare::kSides) {
        m_files[side]->setWordWrap(false);
        m_files[side]->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        layout->addWidget(makeOpenButton(side), static_cast<int>(side), 0);
        layout->addWidget(m_files[side], static_cast<int>(side), 1);
    }
    auto* label = new QLabel(tr("Tolerance"));
    label->setBuddy(m_tolerance);
    m_tolerance->setAccessibleName(label->text());
    m_tolerance->setPlaceholderText(tr("By type"));
    m_tolerance->setToolTip(tr("The relative error that is no divergence, such as 1e-3"));
    m_tolerance->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    layout->addWidget(label, 0, 2, Qt::AlignRight);
    layout->addWidget(m_tolerance, 0, 3);
    layout->addWidget(m_toNan, 1, 2);
    layout->addWidget(m_toDivergence, 1, 3);
    connect(m_tolerance, &QLineEdit::editingFinished, this, &ActivationsPanel::readTolerance);
    connect(m_toDivergence, &QPushButton::clicked, this, &ActivationsPanel::goToFirstDivergence);
    connect(m_toNan, &QPushButton::clicked, this, [this] { goToValue(firstNan()); });
    return controls;
}

QWidget* ActivationsPanel::makeOpenButton(std::size_t side) {
    auto* button = new QPushButton(side == compare::kA ? tr("Recording A") : tr("Recording B"));
    auto* menu = new QMenu(button);
    menu->addAction(tr("Open File…"), this, [this, side] { ask(side, false); });
    menu->addAction(tr("Open Folder…"), this, [this, side] { ask(side, true); });
    menu->addAction(tr("Remove"), this, [this, side] {
        if (m_recordings != nullptr) m_recordings->load(side, {});
    });
    button->setMenu(menu);
    return button;
}

void ActivationsPanel::askForRecording() {
    if (m_recordings == nullptr) return;
    if (m_recordings->comparison() != nullptr) return ask(m_recordings->sideOf(*document()), false);
    ask(m_recordings->side(compare::kA).recording != nullptr ? compare::kB : compare::kA, false);
}

void ActivationsPanel::ask(std::size_t side, bool forFolder) {
    if (m_recordings == nullptr) return;
    auto* dialog = new QFileDialog(this, side == compare::kA ? tr("Open Recording A") : tr("Open Recording B"));
    dialog->setFileMode(forFolder ? QFileDialog::Directory : QFileDialog::ExistingFile);
    dialog->setOption(QFileDialog::ReadOnly);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::fileSelected, m_recordings,
            [recordings = m_recordings, side](const QString& path) { recordings->load(side, toPath(path)); });
    dialog->open();
}

void ActivationsPanel::documentReplaced() {
    if (m_recordings != nullptr) m_recordings->disconnect(this);
    delete std::exchange(m_taskBar, nullptr);
    m_recordings = document() != nullptr ? &document()->recordings() : nullptr;
    if (m_recordings != nullptr) {
        connect(m_recordings, &Recordings::changed, this, &ActivationsPanel::showRecordings);
        connect(m_recordings, &Recordings::compared, this, &ActivationsPanel::compared);
        auto* bar = new TaskBar(m_recordings->task(), tr("Reading"));
        connect(bar, &TaskBar::cancelled, m_recordings, &Recordings::giveUp);
        m_results->insertWidget(1, bar);
        m_taskBar = bar;
    }
    const std::optional<double> tolerance = m_recordings != nullptr ? m_recordings->tolerance() : std::nullopt;
    m_tolerance->setText(tolerance ? QString::number(*tolerance) : QString());
    showRecordings();
}

void ActivationsPanel::readTolerance() {
    if (m_recordings == nullptr) return;
    const std::string text = m_tolerance->text().trimmed().replace(u',', u'.').toStdString();
    try {
        m_recordings->setTolerance(text.empty() ? std::nullopt : std::optional(parseTolerance(text)));
        showRecordings();
    } catch (const Error& error) {
        m_verdict->setText(toQString(error.what()));
    }
}

void ActivationsPanel::showRecordings() {
    const bool hasDocument = m_recordings != nullptr;
    for (const std::size_t index : compare::kSides) {
        const Recordings::Side side = hasDocument ? m_recordings->side(index) : Recordings::Side();
        QString text = side.name();
        if (!side.failure.isEmpty()) {
            text += QStringLiteral(": ") + side.failure;
        } else if (side.recording != nullptr) {
            text += QStringLiteral(": ") + toQString(describeRecording(*side.recording));
        }
        m_files[index]->setText(text);
        m_files[index]->setToolTip(plainToolTip(text));
    }
    const std::shared_ptr<const Divergence> divergence = hasDocument ? m_recordings->divergence() : nullptr;
    const std::optional<double> tolerance = hasDocument ? m_recordings->tolerance() : std::nullopt;
    QString verdict = tr("Open the tensors that a run recorded to inspect any edge, and a second run to compare them.");
    if (divergence != nullptr) verdict = toQString(describeFirstDivergence(*divergence, tolerance));
    for (const std::size_t side : compare::kSides) {
        if (hasDocument && !m_recordings->side(side).failure.isEmpty()) verdict = m_files[side]->text();
    }
    m_verdict->setText(hasDocument && !m_recordings->failure().isEmpty() ? m_recordings->failure() : verdict);
    m_toDivergence->setEnabled(divergence != nullptr && divergence->first(tolerance).has_value());
    m_toNan->setEnabled(firstNan() != kNone);
    m_chart->setDivergence(divergence, tolerance);
    showGrowth(divergence);
}

void ActivationsPanel::showGrowth(const std::shared_ptr<const Divergence>& divergence) {
    m_chart->setVisible(divergence != nullptr);
    m_growth->setVisible(divergence != nullptr);
    if (divergence == m_listed) return;
    m_listed = divergence;
    m_growthRows->setRowCount(0);
    if (divergence == nullptr) return;
    for (const std::size_t index : divergence->largestGrowth(kMostGrowingNodes)) {
        const ValueError& value = divergence->values[index];
        auto* node = new QStandardItem(toQString(describeComparedNode(*divergence, index)));
        node->setData(static_cast<uint>(index), kComparedIndexRole);
        node->setToolTip(plainToolTip(node->text()));
        m_growthRows->appendRow({node, new QStandardItem(toQString(formatError(value.inherited))),
                                 new QStandardItem(toQString(formatError(value.error.relative)))});
    }
}

ValueId ActivationsPanel::firstNan() const {
    if (m_recordings == nullptr) return kNone;
    const auto& figures = m_recordings->side(m_recordings->sideOf(*document())).figures;
    return figures != nullptr ? figures->firstNan : kNone;
}

void ActivationsPanel::goToFirstDivergence() {
    if (m_listed == nullptr) return;
    if (const std::optional<std::size_t> first = m_listed->first(m_recordings->tolerance())) goToCompared(*first);
}

void ActivationsPanel::goToCompared(std::size_t index) {
    if (m_listed == nullptr || m_listed != m_recordings->divergence()) return;
    m_chart->setCurrent(static_cast<int>(index));
    goToValue(m_listed->values[index].values[m_recordings->sideOf(*document())]);
}

void ActivationsPanel::goToValue(ValueId value) {
    if (value == kNone) return;
    const auto go = [this, value, model = document()->loadedModel()] {
        if (document()->loadedModel() != model) return;
        const Hierarchy& shown = *document()->hierarchy();
        const NodeId producer = shown.model->values[value].producer;
        document()->goTo({producer != kNone ? shown.elementOfNode[producer] : kNone, value});
    };
    const GraphId graph = m_recordings->side(m_recordings->sideOf(*document())).recording->graph;
    if (graph == document()->hierarchy()->graph) return go();
    connect(document(), &Document::changed, this, go, Qt::SingleShotConnection);
    document()->showGraph(graph);
}

} // namespace netlens::ui
