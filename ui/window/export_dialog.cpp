#include "ui/window/export_dialog.h"

#include "ui/canvas/graph_view.h"
#include "ui/common/plain_text.h"
#include "ui/common/save_dialog.h"
#include "ui/common/task_bar.h"
#include "ui/window/banner.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

#include <cmath>

namespace netlens::ui {
namespace {

enum Background : std::uint8_t { Light, Dark, Transparent };

} // namespace

ExportPart suggestedPart(const GraphView& view, ExportPart otherwise) {
    const ElementId selected = view.document().selectedElement();
    return selected != kNone && view.diagram()->frames[selected] != nullptr ? ExportPart::Selection : otherwise;
}

ExportOptions exportOptionsFor(const GraphView& view, ExportPart part) {
    ExportOptions options{.paint = {view.paintOptions().theme, view.paintOptions().overlay, view.paintOptions().trace}};
    if (part == ExportPart::View) options.area = view.visibleArea();
    if (part == ExportPart::Selection && view.document().selectedElement() != kNone)
        options.paint.only = view.diagram()->visible(view.document().selectedElement());
    return options;
}

ExportDialog::ExportDialog(const GraphView& view, QString name, QWidget* parent)
    : QDialog(parent), m_diagram(view.diagram()), m_parts{exportOptionsFor(view, ExportPart::Whole),
                                                          exportOptionsFor(view, ExportPart::View),
                                                          exportOptionsFor(view, ExportPart::Selection)},
      m_name(std::move(name)), m_format(new QComboBox), m_part(new QComboBox), m_scale(new QDoubleSpinBox),
      m_background(new QComboBox), m_size(plainLabel()), m_problem(new Banner(Banner::Tone::Problem)) {
    setWindowTitle(tr("Export"));
    setAttribute(Qt::WA_DeleteOnClose);

    // Each list is in the order of its enumeration.
    m_format->addItem(tr("SVG drawing"), QStringLiteral("svg"));
    m_format->addItem(tr("PNG image"), QStringLiteral("png"));
    m_format->addItem(tr("PDF document"), QStringLiteral("pdf"));
    m_format->addItem(tr("Graphviz DOT"), QStringLiteral("dot"));
    m_format->addItem(tr("JSON geometry"), QStringLiteral("json"));
    m_part->addItems({tr("Whole graph"), tr("What is in view")});
    if (view.document().selectedElement() != kNone) m_part->addItem(tr("Selection"));
    m_part->setCurrentIndex(static_cast<int>(suggestedPart(view, ExportPart::Whole)));
    m_background->addItems({tr("Light"), tr("Dark"), tr("Transparent")});
    m_background->setCurrentIndex(view.paintOptions().theme->dark ? Dark : Light);
    m_scale->setRange(0.01, 16);
    m_scale->setSingleStep(0.5);
    m_scale->setValue(1);
    m_scale->setSuffix(QStringLiteral(" ×"));

    arrangeParts();
    for (QComboBox* choice : {m_format, m_part})
        connect(choice, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
    connect(m_scale, &QDoubleSpinBox::valueChanged, this, &ExportDialog::refresh);
    refresh();
}

void ExportDialog::arrangeParts() {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* start = buttons->addButton(tr("&Export…"), QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::askForFile);
    connect(buttons, &QDialogButtonBox::rejected, this, &ExportDialog::reject);
    connect(&m_task, &BackgroundTask::runningChanged, start, &QWidget::setDisabled);

    auto* form = new QFormLayout(this);
    form->setContentsMargins(16, 16, 16, 12);
    form->setSpacing(10);
    form->setSizeConstraint(QLayout::SetFixedSize);
    const auto addRow = [&](const char* id, const QString& label, QWidget* field) {
        field->setObjectName(id);
        field->setAccessibleName(QString(label).remove(u'&'));
        field->setMinimumWidth(260);
        form->addRow(label, field);
    };
    addRow("format", tr("&Format"), m_format);
    addRow("part", tr("&Part"), m_part);
    addRow("scale", tr("&Scale"), m_scale);
    addRow("background", tr("&Background"), m_background);
    m_size->setForegroundRole(QPalette::PlaceholderText);
    form->addRow(QString(), m_size);
    form->addRow(m_problem);
    form->addRow(new TaskBar(m_task, tr("Exporting")));
    form->addRow(buttons);
}

void ExportDialog::chooseFormat(ExportFormat format) {
    m_format->setCurrentIndex(static_cast<int>(format));
}

ExportFormat ExportDialog::format() const {
    return static_cast<ExportFormat>(m_format->currentIndex());
}

ExportOptions ExportDialog::options() const {
    ExportOptions options = m_parts[m_part->currentIndex()];
    options.scale = m_scale->value();
    options.transparent = m_background->currentIndex() == Transparent;
    options.paint.theme = &Theme::get(m_background->currentIndex() == Dark);
    return options;
}

void ExportDialog::refresh() {
    const bool picture = format() != ExportFormat::Dot && format() != ExportFormat::Json;
    m_scale->setEnabled(picture);
    m_background->setEnabled(picture);
    // DOT and JSON cannot hold part of a box, so "What is in view" is disabled for them.
    const int inView = static_cast<int>(ExportPart::View);
    // A combo box's model keeps an item's flags under this role.
    constexpr int kItemFlagsRole = Qt::UserRole - 1;
    m_part->setItemData(inView, picture ? QVariant(int(Qt::ItemIsEnabled | Qt::ItemIsSelectable)) : 0, kItemFlagsRole);
    if (!picture && m_part->currentIndex() == inView) m_part->setCurrentIndex(static_cast<int>(ExportPart::Whole));

    const QSizeF size = options().areaOf(*m_diagram).size() * m_scale->value();
    m_size->setText(
        picture ? tr("%L1 × %L2 pixels").arg(qRound64(std::ceil(size.width()))).arg(qRound64(std::ceil(size.height())))
                : QString());
}

void ExportDialog::askForFile() {
    const QString suffix = m_format->currentData().toString();
    askWhereToSave(this, m_name, suffix, QStringLiteral("%1 (*.%2)").arg(m_format->currentText(), suffix),
                   [this](const QString& path) { save(path); });
}

void ExportDialog::save(const QString& path) {
    m_problem->setText({});
    // A file ending that the user typed overrides the format chosen in the list.
    chooseFormat(exportFormatOf(toPath(path)).value_or(format()));
    m_task.start([diagram = m_diagram, file = toPath(path), format = format(), options = options()](
                     Progress& progress) { exportDiagram(*diagram, file, format, options, progress); },
                 [this] { accept(); }, [this](const QString& message) { m_problem->setText(message); });
}

void ExportDialog::reject() {
    m_task.cancel();
    QDialog::reject();
}

} // namespace netlens::ui
