#pragma once

#include "ui/panels/cost/colouring.h"

#include <QWidget>

namespace netlens::ui {

/// Paints a legend's colours, in two columns, or its scale. Its accessible description says the same in words.
class LegendView : public QWidget {
public:
    explicit LegendView(QWidget* parent = nullptr);

    void setLegend(Legend legend);

private:
    void paintEvent(QPaintEvent* event) override;
    [[nodiscard]] int lineHeight() const { return fontMetrics().height() + 3; }

    Legend m_legend;
};

} // namespace netlens::ui
