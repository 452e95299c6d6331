#include "ui/tensor/memory_chart.h"

#include "core/base/text.h"
#include "ui/common/plain_text.h"
#include "ui/tensor/arena_chart.h"

#include <QComboBox>
#include <QLabel>
#include <QVBoxLayout>

namespace netlens::ui {

MemoryChart::MemoryChart(QWidget* parent)
    : QWidget(parent), m_arenas(new QComboBox), m_chart(new ArenaChart),
      m_note(plainLabel(tr("This graph has no memory plan."))) {
    m_arenas->setAccessibleName(tr("Arena"));
    m_arenas->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_note->setAlignment(Qt::AlignCenter);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_arenas);
    layout->addWidget(m_chart, 1);
    layout->addWidget(m_note, 1);

    connect(m_arenas, &QComboBox::currentIndexChanged, this, &MemoryChart::showArena);
    connect(m_chart, &ArenaChart::valueChosen, this, &MemoryChart::valueChosen);
    setGraph(nullptr, kNone);
}

void MemoryChart::setGraph(std::shared_ptr<const Model> model, GraphId graph) {
    const QSignalBlocker blocker(m_arenas);
    m_model = graph == kNone ? nullptr : std::move(model);
    m_graph = graph;
    m_arenas->clear();
    if (m_model) {
        const auto& arenas = m_model->graphs[graph].memoryPlan.arenas;
        QStringList labels;
        for (const MemoryPlan::Arena& arena : arenas)
            labels.append(toQString(elided(arena.name, 80) + " (" + formatBytes(arena.size) + ")"));
        m_arenas->addItems(labels);
        const auto largest = std::ranges::max_element(arenas, {}, &MemoryPlan::Arena::size);
        m_arenas->setCurrentIndex(static_cast<int>(largest - arenas.begin()));
    }
    m_arenas->setVisible(m_arenas->count() > 1);
    m_chart->setVisible(m_arenas->count() > 0);
    m_note->setVisible(m_arenas->count() == 0);
    showArena(m_arenas->currentIndex());
}

void MemoryChart::showArena(int arena) {
    m_chart->setArena(arena < 0 ? nullptr : m_model, m_graph, arena);
}

void MemoryChart::highlightValue(ValueId value) {
    if (!m_model) return;
    const auto& blocks = m_model->graphs[m_graph].memoryPlan.blocks;
    const auto found = std::ranges::find(blocks, value, &MemoryPlan::Block::value);
    if (value != kNone && found != blocks.end()) m_arenas->setCurrentIndex(static_cast<int>(found->arena));
    m_chart->highlight(value);
}

} // namespace netlens::ui
