#include "ui/tensor/tensor_inspector.h"

#include "core/analysis/tensor/element_reader.h"
#include "core/model/describe.h"
#include "ui/common/plain_text.h"
#include "ui/common/save_dialog.h"
#include "ui/common/task_bar.h"
#include "ui/tensor/heat_map_chart.h"
#include "ui/tensor/histogram_chart.h"
#include "ui/tensor/slice_picker.h"
#include "ui/tensor/statistics_panel.h"
#include "ui/tensor/value_table.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QTabWidget>

namespace netlens::ui {
namespace {

constexpr std::size_t kHistogramBins = 128;
constexpr int kSummaryWidth = 380;

QString readingName(Reading reading) {
    switch (reading) {
    case Reading::Dequantized: return TensorInspector::tr("Dequantized");
    case Reading::RealPart: return TensorInspector::tr("Real part");
    case Reading::ImaginaryPart: return TensorInspector::tr("Imaginary part");
    case Reading::Stored: break;
    }
    return TensorInspector::tr("As stored");
}

} // namespace

TensorInspector::TensorInspector(QWidget* parent)
    : QWidget(parent), m_layout(new QBoxLayout(QBoxLayout::TopToBottom)), m_name(plainLabel()), m_type(plainLabel()),
      m_readings(new QComboBox), m_copy(new QPushButton(tr("Copy"))), m_save(new QPushButton(tr("Save…"))),
      m_figures(new StatisticsPanel), m_note(plainLabel()), m_retry(new QPushButton(tr("Try again"))),
      m_picker(new SlicePicker), m_tabs(new QTabWidget), m_values(new ValueTable), m_heatMap(new HeatMapChart),
      m_histogram(new HistogramChart) {
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(m_values, m_values->accessibleName());
    m_tabs->addTab(m_heatMap, m_heatMap->accessibleName());
    m_tabs->addTab(makeHistogramTab(), m_histogram->accessibleName());
    m_layout->setContentsMargins(6, 6, 6, 6);
    m_layout->addWidget(makeSummary());
    m_layout->addWidget(m_tabs, 1);
    m_tabs->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_tabs->setMinimumHeight(8 * fontMetrics().height());

    // A small dock scrolls, because a number that is cut short would be misread.
    auto* content = new QWidget;
    content->setLayout(m_layout);
    auto* scroller = new QScrollArea;
    scroller->setWidget(content);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    auto* outer = new QVBoxLayout(this);
    outer->setContentsMargins({});
    outer->addWidget(scroller);
    connectParts();
    setTensor(nullptr, kNone);
}

QWidget* TensorInspector::makeSummary() {
    QFont bold = font();
    bold.setBold(true);
    m_name->setFont(bold);
    // A long name is cut, and must not widen the dock.
    for (QLabel* label : {m_name, m_type}) {
        label->setWordWrap(false);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    m_readings->setAccessibleName(tr("Numbers to show"));
    m_copy->setToolTip(tr("Copy the selected values"));
    m_save->setToolTip(tr("Save the tensor for NumPy"));

    auto* actions = new QHBoxLayout;
    actions->addWidget(m_readings);
    actions->addStretch();
    actions->addWidget(m_copy);
    actions->addWidget(m_save);
    auto* note = new QHBoxLayout;
    note->addWidget(m_note, 1);
    note->addWidget(m_retry);
    auto* readingBar = new TaskBar(m_reading, tr("Reading"));
    connect(readingBar, &TaskBar::cancelled, this, [this] { stop(tr("Cancelled.")); });

    auto* summary = new QWidget;
    auto* layout = new QVBoxLayout(summary);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(m_name);
    layout->addWidget(m_type);
    layout->addLayout(actions);
    layout->addWidget(m_figures);
    layout->addWidget(m_picker);
    layout->addLayout(note);
    layout->addWidget(readingBar);
    layout->addWidget(new TaskBar(m_saving, tr("Saving")));
    layout->addStretch();
    return summary;
}

QWidget* TensorInspector::makeHistogramTab() {
    auto* logarithmic = new QCheckBox(tr("Logarithmic scale"));
    connect(logarithmic, &QCheckBox::toggled, m_histogram, &HistogramChart::setLogarithmic);
    auto* tab = new QWidget;
    auto* layout = new QVBoxLayout(tab);
    layout->setContentsMargins({});
    layout->addWidget(m_histogram, 1);
    layout->addWidget(logarithmic);
    return tab;
}

void TensorInspector::connectParts() {
    connect(m_readings, &QComboBox::activated, this, &TensorInspector::restart);
    connect(m_tabs, &QTabWidget::currentChanged, this, &TensorInspector::advance);
    connect(m_picker, &SlicePicker::changed, this, &TensorInspector::showPickedElement);
    connect(m_values, &ValueTable::cellChanged, m_picker, &SlicePicker::setCell);
    connect(m_values, &ValueTable::failed, this, &TensorInspector::setNote);
    connect(m_copy, &QPushButton::clicked, m_values, &ValueTable::copySelection);
    connect(m_retry, &QPushButton::clicked, this, &TensorInspector::restart);
    connect(m_figures, &StatisticsPanel::positionChosen, this, [this](quint64 position) {
        if (m_content) m_picker->setIndex(indexAt(m_content->elements().shape, position));
        revealElement();
    });
    connect(m_heatMap, &HeatMapChart::elementChosen, this, [this](qint64 row, qint64 column) {
        m_picker->setCell(row, column);
        revealElement();
    });
    connect(m_save, &QPushButton::clicked, this, &TensorInspector::askToSave);
    connect(&m_saving, &BackgroundTask::runningChanged, this, &TensorInspector::updateButtons);
}

void TensorInspector::setTensor(std::shared_ptr<const Model> model, TensorId tensor) {
    if (model && model == m_model && tensor == m_tensor) return;
    m_model = tensor == kNone ? nullptr : std::move(model);
    m_tensor = tensor;
    m_awaitedElement.reset();
    // Someone who steps through quantized weights wants to see them all the same way.
    const QString reading = m_readings->currentText();
    m_readings->clear();
    m_name->setText(tr("No tensor is selected."));
    m_type->clear();
    if (m_model) {
        const Tensor& shown = m_model->tensors[tensor];
        m_name->setText(toQString(elided(shown.name, 1000)));
        const QString type = toQString(describeType(shown));
        m_type->setText(type + QStringLiteral("   ") +
                        (shown.sparse ? tr("sparse") : toQString(formatBytes(shown.storedByteCount()))));
        for (const Reading each : readingsOf(shown)) m_readings->addItem(readingName(each));
        m_readings->setCurrentIndex(std::max(0, m_readings->findText(reading)));
    }
    for (QLabel* label : {m_name, m_type}) label->setToolTip(plainToolTip(label->text()));
    m_readings->setVisible(m_readings->count() > 1);
    m_picker->setShape({});
    restart();
}

void TensorInspector::showElement(quint64 position) {
    m_awaitedElement = position;
    m_tabs->setCurrentWidget(m_values);
    showPickedElement();
}

void TensorInspector::restart() {
    m_reading.cancel();
    m_content.reset();
    m_statistics.reset();
    m_shownSlice.reset();
    m_hasHistogram = m_hasHeatMap = m_stopped = false;
    m_figures->setFigures({});
    m_values->setMatrix({});
    m_heatMap->setMap({}, 1);
    m_histogram->setHistogram({});
    updateButtons();
    m_retry->hide();
    setNote({});
    advance();
}

template <typename Work, typename Done>
void TensorInspector::read(Work work, Done done) {
    m_reading.start(
        std::move(work),
        [this, done](auto result) {
            done(std::move(result));
            advance();
        },
        [this](const QString& message) { stop(message); });
}

void TensorInspector::advance() {
    if (!m_model || !isVisible() || m_stopped || m_reading.running()) return;
    if (!m_content) {
        const Reading reading = readingsOf(m_model->tensors[m_tensor])[m_readings->currentIndex()];
        read([model = m_model, id = m_tensor,
              reading](Progress& progress) { return TensorContent(*model, id, reading, progress); },
             [this](TensorContent content) { showContent(std::move(content)); });
    } else if (!m_statistics) {
        read([content = *m_content](Progress& progress) { return content.statistics(progress); },
             [this, dtype = m_content->realElements().dtype](const Statistics& found) {
                 m_statistics = found;
                 m_figures->setFigures(describeStatistics(dtype, found));
             });
    } else if (!m_hasHistogram && m_histogram->isVisible()) {
        read([content = *m_content,
              found = *m_statistics](Progress& progress) { return content.histogram(found, kHistogramBins, progress); },
             [this](Histogram histogram) {
                 m_hasHistogram = true;
                 m_histogram->setHistogram(std::move(histogram));
             });
    } else if (!m_hasHeatMap && m_heatMap->isVisible()) {
        const Tensor matrix = matrixOf(m_content->realElements(), m_picker->slice());
        read([matrix, cells = m_heatMap->cellsThatFit()](
                 Progress& progress) { return computeHeatMap(matrix, cells, progress); },
             [this, columns = matrix.shape[1]](HeatMap map) {
                 m_hasHeatMap = true;
                 m_heatMap->setMap(std::move(map), columns);
             });
    }
}

void TensorInspector::showContent(TensorContent content) {
    const Tensor& elements = m_content.emplace(std::move(content)).elements();
    // Another reading of the same tensor stays at the same element.
    if (m_picker->isHidden()) m_picker->setShape(elements.shape);
    updateButtons();
    if (elements.dtype.encoding == Encoding::Complex) setNote(tr("Statistics and charts are of the magnitudes."));
    showPickedElement();
    if (m_values->isPaged())
        setNote(tr("The table holds a million rows and columns at a time. Type an index to reach the rest."));
}

void TensorInspector::showPickedElement() {
    if (!m_content) return;
    const std::optional<std::uint64_t> awaited = std::exchange(m_awaitedElement, std::nullopt);
    if (awaited) m_picker->setIndex(indexAt(m_content->elements().shape, *awaited));
    const bool otherSlice = m_shownSlice != m_picker->slice();
    if (otherSlice) {
        m_shownSlice = m_picker->slice();
        m_values->setMatrix(matrixOf(m_content->elements(), m_picker->slice()));
        m_heatMap->setMap({}, 1);
        m_hasHeatMap = false;
        // Once the statistics are known, the running job may be the heat map of the old slice.
        if (m_statistics) m_reading.cancel();
    }
    m_values->setCell(m_picker->row(), m_picker->column());
    advance();
}

void TensorInspector::revealElement() {
    m_tabs->setCurrentWidget(m_values);
    showPickedElement();
    m_values->setFocus();
}

void TensorInspector::stop(const QString& message) {
    m_stopped = true;
    m_retry->setVisible(m_content.has_value() || m_model->tensors[m_tensor].sparse.has_value());
    setNote(message);
}

void TensorInspector::setNote(const QString& note) {
    m_note->setText(note);
    m_note->setVisible(!note.isEmpty());
}

void TensorInspector::updateButtons() {
    m_copy->setEnabled(m_content.has_value());
    // A second save would cancel the first.
    m_save->setEnabled(m_content.has_value() && !m_saving.running());
}

void TensorInspector::askToSave() {
    if (!m_content) return;
    const auto save = [this, content = *m_content](const QString& path) {
        m_saving.start([content, file = toPath(path)](Progress& progress) { content.saveNpy(file, progress); }, [] {},
                       [this](const QString& message) { showFailure(this, tr("Not saved"), message); });
    };
    askWhereToSave(this, toQString(m_model->tensors[m_tensor].name), QStringLiteral("npy"), tr("NumPy arrays (*.npy)"),
                   save);
}

void TensorInspector::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    advance();
}

void TensorInspector::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    const bool wide = width() > 2 * kSummaryWidth;
    m_layout->setDirection(wide ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    QWidget* summary = m_layout->itemAt(0)->widget();
    summary->setMaximumWidth(wide ? kSummaryWidth : QWIDGETSIZE_MAX);
    m_layout->setStretch(0, wide ? 1 : 0);
}

} // namespace netlens::ui
