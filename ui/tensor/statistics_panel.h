#pragma once

#include "core/report/tensor_text.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace netlens::ui {

/// A tensor's figures in two columns. Each count has a button that goes to the first such element.
class StatisticsPanel : public QWidget {
    Q_OBJECT

public:
    explicit StatisticsPanel(QWidget* parent = nullptr);

    /// With no figures, the panel is blank but keeps its size, so that what is below it does not jump.
    void setFigures(std::vector<Figure> figures);

Q_SIGNALS:
    void positionChosen(quint64 position);

private:
    struct Line {
        QLabel* label;
        QLabel* text;
        QToolButton* button;
    };

    std::vector<Figure> m_figures;
    std::vector<Line> m_lines;
};

} // namespace netlens::ui
