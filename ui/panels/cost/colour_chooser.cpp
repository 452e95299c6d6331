#include "ui/panels/cost/colour_chooser.h"

#include "ui/common/plain_text.h"
#include "ui/panels/cost/legend_view.h"
#include "ui/panels/item_views.h"

#include <QComboBox>
#include <QEvent>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

#include <cmath>

namespace netlens::ui {
namespace {

std::string profileNumberText(double number, const std::string& unit) {
    std::string digits = std::abs(number) >= 1000 && std::abs(number) < 1e9 ? fmt::format("{:.0f}", number)
                                                                            : fmt::format("{:.4g}", number);
    if (const std::size_t point = digits.find('.'); point != std::string::npos)
        digits = Text::tr("{0}.{1}", digits.substr(0, point), digits.substr(point + 1));
    return unit.empty() ? digits : digits + " " + unit;
}

} // namespace

ColourChooser::ColourChooser(QWidget* parent)
    : DocumentPanel(parent), m_choice(new QComboBox), m_column(new QComboBox), m_open(new QPushButton(tr("Profile…"))),
      m_legend(new LegendView), m_note(plainLabel()) {
    // In the order of `ColourBy`.
    m_choice->addItems({tr("Category"), tr("Parameters"), tr("FLOPs"), tr("Activation size"), tr("Data type"),
                        tr("Backend"), tr("Profile")});
    auto* label = new QLabel(tr("Colour by"));
    label->setBuddy(m_choice);
    m_choice->setAccessibleName(label->text());
    m_column->setAccessibleName(tr("Column of the profile"));
    m_column->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_open->setToolTip(tr("Colour by your own numbers for nodes or modules, from a CSV or JSON file"));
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
    auto* dialog = new QFileDialog(this, tr("Open Profile"), {}, tr("Profiles (*.csv *.tsv *.json);;All files (*)"));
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
    m_loading.start([file = toPath(path)](Progress&) { return std::make_shared<ProfileTable>(readProfileTable(file)); },
                    adopt,
                    [this, adopt](const QString& message) {
                        adopt(nullptr);
                        clearColours(m_profileName + QStringLiteral(": ") + message);
                    });
}

void ColourChooser::documentReplaced() {
    clearColours({});
    if (document() != nullptr) {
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
    if (document()->overlay() != m_overlay.lock()) return clearColours(tr("This diagram has colours of its own."));
    if (what == ColourBy::Profile && m_profile == nullptr)
        return clearColours(tr("Open a CSV or JSON file that has a number for each node or module."));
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
        return [diagram, table = m_profile, column = m_wantedColumn](Progress& progress) {
            const auto match =
                std::make_shared<ProfileMatch>(matchProfile(*table, column, *diagram->hierarchy, progress));
            const auto format = [&](double number) { return profileNumberText(number, match->unit); };
            return Result{colourByNumbers(*diagram, match->numbers, format), match};
        };
    default:
        const std::shared_ptr<const HierarchyCosts> costs = document()->requestCosts();
        if (costs == nullptr) return {};
        return [=](Progress&) { return Result{colourByCost(*diagram, *costs, what)}; };
    }
}

void ColourChooser::present(Result result) {
    m_coloured = document();
    m_overlay = result.colouring.overlay;
    if (document()->overlay() != result.colouring.overlay) document()->setOverlay(result.colouring.overlay);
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
    QStringList lines{m_note->text(),
                      tr("%3: %L1 of %L2 names matched.").arg(match.matched).arg(match.names).arg(m_profileName)};
    if (!match.firstUnmatched.empty())
        lines << tr("The first that did not is “%1”.").arg(toQString(elided(match.firstUnmatched, 80)));
    if (match.rowsWithoutNumber > 0) lines << tr("Rows without a number: %L1").arg(match.rowsWithoutNumber);
    lines.removeAll(QString());
    m_note->setText(lines.join(u'\n'));
}

void ColourChooser::clearColours(const QString& note) {
    const std::shared_ptr<const Overlay> own = std::exchange(m_overlay, {}).lock();
    if (m_coloured != nullptr && own != nullptr && m_coloured->overlay() == own) m_coloured->setOverlay(nullptr);
    m_legend->setLegend({});
    m_column->hide();
    m_note->setText(note);
    m_note->setVisible(!note.isEmpty());
}

} // namespace netlens::ui
