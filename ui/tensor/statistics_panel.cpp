#include "ui/tensor/statistics_panel.h"

#include "ui/common/plain_text.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace netlens::ui {

StatisticsPanel::StatisticsPanel(QWidget* parent) : QWidget(parent) {
    constexpr int kRows = 4;
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(4);
    grid->setVerticalSpacing(0);
    // So that both columns fit a side dock.
    QFont smaller = font();
    smaller.setPointSizeF(QFontInfo(smaller).pointSizeF() * 0.92);
    setFont(smaller);
    const int height = fontMetrics().height() + 4;
    for (int i = 0; i < 2 * kRows; ++i) {
        const Line line{new QLabel, plainLabel(), new QToolButton};
        line.label->setForegroundRole(QPalette::PlaceholderText);
        // Only the second column wraps. It holds the counts, and the other figures have no space to wrap at.
        line.text->setWordWrap(i >= kRows);
        line.text->setMinimumHeight(height);
        line.button->setText(QStringLiteral("→"));
        line.button->setAutoRaise(true);
        line.button->setFixedSize(height, height);
        const int column = i / kRows * 3;
        grid->addWidget(line.label, i % kRows, column);
        grid->addWidget(line.text, i % kRows, column + 1);
        grid->addWidget(line.button, i % kRows, column + 2);
        grid->setColumnMinimumWidth(column + 2, 4);
        grid->setColumnStretch(column + 1, i / kRows);
        connect(line.button, &QToolButton::clicked, this,
                [this, i] { Q_EMIT positionChosen(m_figures[i].first.value_or(0)); });
        m_lines.push_back(line);
    }
    setFigures({});
}

void StatisticsPanel::setFigures(std::vector<Figure> figures) {
    m_figures = std::move(figures);
    m_figures.resize(m_lines.size());
    for (std::size_t i = 0; i < m_lines.size(); ++i) {
        const QString label = toQString(m_figures[i].label);
        const Line& line = m_lines[i];
        line.label->setText(label);
        line.text->setText(toQString(m_figures[i].text));
        line.button->setVisible(m_figures[i].first.has_value());
        line.button->setAccessibleName(tr("%1: go to the first").arg(label));
        line.button->setToolTip(line.button->accessibleName());
    }
}

} // namespace netlens::ui
