#include "ui/panels/cost/colour_chooser.h"

#include "core/report/profile_report.h"
#include "ui/common/palette.h"
#include "ui/common/plain_text.h"
#include "ui/document/recordings.h"
#include "ui/panels/cost/colour_recorded.h"
#include "ui/panels/cost/legend_view.h"
#include "ui/panels/item_views.h"
#include "ui/profile/profile_file.h"

#include <QComboBox>
#include <QEvent>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace netlens::ui {

ColourChooser::ColourChooser(QWidget* parent)
    : DocumentPanel(parent), m_choice(new QComboBox), m_column(new QComboBox), m_open(new QPushButton(tr("Profile…"))),
      m_legend(new LegendView), m_note(plainLabel()) {
    // In the order of `ColourBy`.
    m_choice->addItems({tr("Category"), tr("Parameters"), tr("FLOPs"), tr("Activation size"), tr("Data type"),
                        tr("Backend"), tr("Profile"), tr("Recorded range"), tr("Recorded sparsity"), tr("First NaN"),
                        tr("Error between runs")});
    auto* label = new QLabel(tr("Colour by"));
    label->setBuddy(m_choice);
    m_choice->setAccessibleName(label->text());
    m_column->setAccessibleName(tr("Column of the profile"));
    m_column->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_open->setToolTip(tr("Colour by a profiler's times, or by your own numbers from a CSV or JSON file"));
    m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    connect(m_choice, &QComboBox::currentIndexChanged, this, &ColourChooser::recolour);
    connect(m_column, &QComboBox::activated, this, [this] {
        m_wantedColumn = m_column->currentData().toUInt();
        recolour();
    });
    connect(m_open, &QPushButton::clicked, this, &ColourChooser::askForProfile);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setColumnStretch(1, 1);
    layout->addWidget(label, 0, 0);
    layout->addWidget(m_choice, 0, 1);
    layout->addWidget(m_open, 0, 2);
    layout->addWidget(m_column, 1, 1, 1, 2);
    layout->addWidget(m_legend, 2, 0, 1, 3);
    layout->addWidget(m_note, 3, 0, 1, 3);
    clearColours({});
}

ColourBy ColourChooser::colourBy() const {
    return static_cast<ColourBy>(m_choice->currentIndex());
}

void ColourChooser::setColourBy(ColourBy what) {
    m_choice->setCurrentIndex(static_cast<int>(what));
}

void ColourChooser::askForProfile() {
    auto* dialog =
        new QFileDialog(this, tr("Open Profile"), {}, tr("Profiles (*.csv *.tsv *.json *.etdp);;All files (*)"));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::fileSelected, this, &ColourChooser::loadProfile);
    dialog->open();
}

void ColourChooser::loadProfile(const QString& path) {
    const auto adopt = [this, name = toQString(QFileInfo(path).fileName().toStdString())](auto profile) {
        m_profile = std::move(profile);
        m_profileName = name;
        m_wantedColumn.reset();
        setColourBy(ColourBy::Profile);
        recolour();
    };
    const FormatRegistry* formats = document() != nullptr ? document()->formats() : nullptr;
    m_loading.start([file = toPath(path), formats](Progress& progress) { return readProfile(file, formats, progress); },
                    adopt,
                    [this, adopt](const QString& message) {
                        adopt(nullptr);
                        clearColours(m_profileName + QStringLiteral(": ") + message);
                    });
}

void ColourChooser::documentReplaced() {
    clearColours({});
    if (m_recordings != nullptr) m_recordings->disconnect(this);
    disconnect(m_otherChanged);
    m_recordings = document() != nullptr ? &document()->recordings() : nullptr;
    if (Document* other = otherDocument())
        m_otherChanged = connect(other, &Document::changed, this, &ColourChooser::recolour);
    if (document() != nullptr) {
        connect(m_recordings, &Recordings::changed, this, &ColourChooser::recolour);
        connect(document(), &Document::changed, this, &ColourChooser::recolour);
        connect(document(), &Document::costsReady, this, &ColourChooser::recolour);
    }
    recolour();
}

void ColourChooser::showDiagram() {
    if (colourBy() == ColourBy::Category) recolour();
}

void ColourChooser::changeEvent(QEvent* event) {
    DocumentPanel::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) showDiagram();
}

void ColourChooser::recolour() {
    m_colouring.cancel();
    const ColourBy what = colourBy();
    if (document() == nullptr || document()->diagram() == nullptr || (what == ColourBy::Category && !isVisible()))
        return clearColours({});
    const bool hasOwnColours = otherDocument() != nullptr || document()->overlay() != m_own.overlay.lock();
    const bool fromRecordings = what >= ColourBy::Range;
    if (hasOwnColours && !fromRecordings) return clearColours(tr("This diagram has colours of its own."));
    if (what == ColourBy::Profile && m_profile == nullptr)
        return clearColours(tr("Open a profiler's file, or a table that has a number for each node or module."));
    if (auto work = workFor(what)) {
        m_colouring.start(
            std::move(work), [this](Result result) { present(std::move(result)); },
            [this, what](const QString& message) {
                clearColours(what == ColourBy::Profile ? m_profileName + QStringLiteral(": ") + message : message);
            });
    }
}

std::function<ColourChooser::Result(Progress&)> ColourChooser::workFor(ColourBy what) {
    const std::shared_ptr<const Diagram> diagram = document()->diagram();
    switch (what) {
    case ColourBy::Category:
        return [diagram, &theme = Theme::get(isDark(palette()))](Progress&) {
            return Result{colourByCategory(*diagram->hierarchy, theme)};
        };
    case ColourBy::DType:
    case ColourBy::Backend: return [=](Progress&) { return Result{colourByLabel(diagram->hierarchy, what)}; };
    case ColourBy::Profile:
        return [diagram, profile = m_profile, column = m_wantedColumn](Progress& progress) {
            const Hierarchy& shown = *diagram->hierarchy;
            const auto match =
                std::make_shared<ProfileMatch>(profile->match(*shown.model, shown.graph, column, progress));
            const auto format = [&](double number) { return formatProfileNumber(number, match->unit); };
            return Result{colourByNumbers(*diagram, numbersOfElements(*match, shown), format), match};
        };
    case ColourBy::Range:
    case ColourBy::Sparsity:
    case ColourBy::FirstNan:
    case ColourBy::Error: return workForRecordings(what);
    default:
        const std::shared_ptr<const HierarchyCosts> costs = document()->requestCosts();
        if (costs == nullptr) return {};
        return [=](Progress&) { return Result{colourByCost(*diagram, *costs, what)}; };
    }
}

Document* ColourChooser::otherDocument() const {
    if (m_recordings == nullptr || m_recordings->comparison() == nullptr) return nullptr;
    return &m_recordings->document(1 - m_recordings->sideOf(*document()));
}

std::function<ColourChooser::Result(Progress&)> ColourChooser::workForRecordings(ColourBy what) {
    const auto colouringOf = [&](const Document* target) -> std::function<Colouring()> {
        if (target == nullptr) return {};
        const std::size_t side = m_recordings->sideOf(*target);
        const auto& diagram = target->diagram();
        const auto& divergence = m_recordings->divergence();
        const auto& figures = m_recordings->side(side).figures;
        const std::optional<double> tolerance = m_recordings->tolerance();
        if (what == ColourBy::Error && divergence != nullptr)
            return [=] { return colourByError(*diagram, *divergence, side, tolerance); };
        if (what != ColourBy::Error && figures != nullptr)
            return [=] { return colourByRecording(*diagram, *figures, what); };
        return {};
    };
    const auto own = colouringOf(document());
    if (own) {
        return [own, other = colouringOf(otherDocument())](Progress&) {
            return Result{own(), nullptr, other ? other().overlay : nullptr};
        };
    }
    const QString hint = what == ColourBy::Error ? tr("Open two recordings in the Activations panel.")
                                                 : tr("Open a recording in the Activations panel.");
    clearColours(m_recordings->task().running() ? QString() : hint);
    return {};
}

void ColourChooser::Coloured::set(Document* target, const std::shared_ptr<const Overlay>& colours) {
    const QPointer<Document> earlier = std::exchange(document, target);
    const std::shared_ptr<const Overlay> own = std::exchange(overlay, colours).lock();
    if (colours != nullptr) {
        target->setOverlay(colours);
    } else if (earlier != nullptr && own != nullptr && earlier->overlay() == own) {
        earlier->setOverlay(nullptr);
    }
}

void ColourChooser::present(Result result) {
    m_own.set(document(), result.colouring.overlay);
    m_other.set(otherDocument(), result.otherSide);
    m_note->setText(result.colouring.legend.note);
    m_legend->setLegend(std::move(result.colouring.legend));
    if (result.match != nullptr) showMatch(*result.match);
    m_column->setVisible(result.match != nullptr && m_column->count() > 1);
    m_note->setVisible(!m_note->text().isEmpty());
}

void ColourChooser::showMatch(const ProfileMatch& match) {
    m_column->clear();
    for (const auto& [index, title] : match.columns) {
        m_column->addItem(title.empty() ? tr("Column %1").arg(index + 1) : toQString(elided(title, 80)),
                          static_cast<uint>(index));
    }
    m_column->setCurrentIndex(m_column->findData(static_cast<uint>(match.column)));
    QStringList lines = toQStrings(describeMatch(match));
    lines.front().prepend(m_profileName + QStringLiteral(": "));
    lines.prepend(m_note->text());
    lines.removeAll(QString());
    m_note->setText(lines.join(u'\n'));
}

void ColourChooser::clearColours(const QString& note) {
    for (Coloured* each : {&m_own, &m_other}) each->set(nullptr, nullptr);
    m_legend->setLegend({});
    m_column->hide();
    m_note->setText(note);
    m_note->setVisible(!note.isEmpty());
}

} // namespace netlens::ui
