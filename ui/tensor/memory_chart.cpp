#include "ui/tensor/memory_chart.h"

#include "core/model/describe.h"
#include "ui/common/compact_tree.h"
#include "ui/common/plain_text.h"
#include "ui/tensor/arena_chart.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QEvent>
#include <QLabel>
#include <QSplitter>
#include <QToolButton>

namespace netlens::ui {

MemoryChart::MemoryChart(QWidget* parent)
    : QWidget(parent), m_arenas(new QComboBox), m_chart(new ArenaChart), m_title(plainLabel()),
      m_rows(new GroupedRows(this)), m_list(new CompactTree(m_rows)), m_note(plainLabel()) {
    auto* splitter = new QSplitter;
    splitter->addWidget(m_chart);
    splitter->addWidget(makePeakSide());
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(1);
    splitter->setSizes({6000, 3800});
    m_content = splitter;
    m_note->setAlignment(Qt::AlignCenter);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_content, 1);
    layout->addWidget(m_note, 1);

    connect(m_arenas, &QComboBox::currentIndexChanged, this, &MemoryChart::showArena);
    connect(m_chart, &ArenaChart::valueChosen, this, &MemoryChart::valueChosen);
    connect(m_list, &QTreeView::clicked, this, &MemoryChart::chooseRow);
    connect(m_list, &QTreeView::activated, this, &MemoryChart::chooseRow);
    setGraph(nullptr, kNone);
}

QWidget* MemoryChart::makePeakSide() {
    m_arenas->setAccessibleName(tr("Arena"));
    m_arenas->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_list->setAccessibleName(tr("Alive at the peak"));
    m_list->setExpandsOnDoubleClick(false);
    auto* buttons = new QHBoxLayout;
    for (const auto& [text, zoom] :
         {std::pair(tr("Zoom to the peak"), &ArenaChart::zoomToPeak), {tr("Show all"), &ArenaChart::showWhole}}) {
        auto* button = new QToolButton;
        button->setText(text);
        connect(button, &QToolButton::clicked, m_chart, zoom);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    auto* head = new QVBoxLayout;
    head->setContentsMargins(6, 4, 6, 0);
    head->addWidget(m_arenas);
    head->addLayout(buttons);
    head->addWidget(m_title);
    auto* side = new QWidget;
    auto* layout = new QVBoxLayout(side);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addLayout(head);
    layout->addWidget(m_list, 1);
    return side;
}

void MemoryChart::setGraph(std::shared_ptr<const Model> model, GraphId graph) {
    m_measuring.cancel();
    m_highlighted = kNone;
    const QString nothing = tr("This graph has no memory plan, and too few values of known size to estimate one. Graph "
                               "> Infer Shapes takes sizes for its inputs.");
    if (model == nullptr || graph == kNone) return showPictures({}, nothing);
    showPictures({}, {});
    m_measuring.start(
        [model = std::move(model), graph](Progress& progress) {
            const auto memory = std::make_shared<const MemoryUse>(memoryUseOf(*model, graph, progress));
            Pictures pictures;
            for (std::uint32_t arena = 0; arena < memory->arenas.size(); ++arena) {
                if (!memory->arenas[arena].blocks.empty())
                    pictures.push_back(std::make_shared<ArenaPicture>(model, memory, arena));
            }
            return pictures;
        },
        [this, nothing](Pictures pictures) { showPictures(std::move(pictures), nothing); },
        [this](const QString& message) { showPictures({}, message); });
}

void MemoryChart::showPictures(Pictures pictures, const QString& note) {
    m_pictures = std::move(pictures);
    {
        const QSignalBlocker blocker(m_arenas);
        m_arenas->clear();
        for (const auto& picture : m_pictures) {
            const MemoryPlan::Arena& arena = picture->plan().arenas[picture->arena];
            m_arenas->addItem(toQString(elided(arena.name, 80) + " (" + formatBytes(arena.size) + ")"));
        }
        const auto largest =
            std::ranges::max_element(m_pictures, {}, [](const auto& each) { return each->use().extent; });
        m_arenas->setCurrentIndex(static_cast<int>(largest - m_pictures.begin()));
    }
    m_arenas->setVisible(m_pictures.size() > 1);
    m_content->setVisible(!m_pictures.empty());
    m_note->setText(note);
    m_note->setVisible(m_pictures.empty());
    showArena();
    highlightValue(m_highlighted);
}

std::shared_ptr<const ArenaPicture> MemoryChart::shownArena() const {
    return m_pictures.empty() ? nullptr : m_pictures[m_arenas->currentIndex()];
}

void MemoryChart::showArena() {
    m_chart->setArena(shownArena());
    listPeak();
}

void MemoryChart::listPeak() {
    constexpr int kMostRowsOpen = 3;
    const std::shared_ptr<const ArenaPicture> arena = shownArena();
    if (arena == nullptr) return m_rows->setGroups({});
    m_title->setText(arena->memory->estimated
                         ? tr("Estimated from lifetimes, since the file has no plan. Alive at the peak:")
                         : tr("Alive at the peak"));
    std::vector<GroupedRows::Group> groups;
    for (const PeakShare& share : arena->shares) {
        const auto textsOfRow = [arena, &share](int row) {
            const MemoryPlan::Block& block = arena->plan().blocks[share.blocks[row]];
            return QStringList{toQString(placeOfBlock(*arena->model, arena->plan(), block)),
                               block.value != kNone ? toQString(describeType(arena->model->typeOf(block.value)))
                                                    : QString(),
                               toQString(formatBytes(block.size))};
        };
        const auto count = static_cast<int>(share.blocks.size());
        groups.push_back({{toQString(share.kind), count > 1 ? QStringLiteral("×%L1").arg(count) : QString(),
                           toQString(formatBytes(share.bytes))},
                          count,
                          textsOfRow,
                          m_chart->colourOfShare(groups.size())});
    }
    m_rows->setGroups(std::move(groups));
    for (int group = 0; group < m_rows->rowCount(); ++group) {
        const QModelIndex heading = m_rows->index(group, 0);
        m_list->setExpanded(heading, m_rows->rowCount(heading) <= kMostRowsOpen);
    }
}

/// A heading stands for its largest block.
void MemoryChart::chooseRow(const QModelIndex& index) {
    const std::shared_ptr<const ArenaPicture> arena = shownArena();
    const std::uint32_t block =
        arena->shares[GroupedRows::groupOf(index)].blocks[index.parent().isValid() ? index.row() : 0];
    if (const ValueId value = arena->plan().blocks[block].value; value != kNone) Q_EMIT valueChosen(value);
    m_chart->zoomToBlock(block);
}

void MemoryChart::highlightValue(ValueId value) {
    m_highlighted = value;
    if (m_pictures.empty()) return;
    const auto& blocks = m_pictures.front()->plan().blocks;
    const auto found = value != kNone ? std::ranges::find(blocks, value, &MemoryPlan::Block::value) : blocks.end();
    for (int index = 0; index < std::ssize(m_pictures) && found != blocks.end(); ++index) {
        if (m_pictures[index]->arena == found->arena) m_arenas->setCurrentIndex(index);
    }
    m_chart->highlight(value);
}

void MemoryChart::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    // The list's swatches take their colours from the chart, which gets the new palette only after this widget.
    if (event->type() == QEvent::PaletteChange) QTimer::singleShot(0, this, &MemoryChart::listPeak);
}

} // namespace netlens::ui
