#pragma once

#include "core/analysis/tensor/heat_map.h"
#include "ui/tensor/chart.h"

#include <QImage>

namespace netlens::ui {

class HeatMapChart : public Chart {
    Q_OBJECT

public:
    explicit HeatMapChart(QWidget* parent = nullptr);

    /// `matrixColumns` is the width of the matrix that the map was made from.
    void setMap(HeatMap map, std::int64_t matrixColumns);
    /// How many cells across the chart can show now without losing any.
    [[nodiscard]] int cellsThatFit() const;

Q_SIGNALS:
    void elementChosen(qint64 row, qint64 column);

private:
    [[nodiscard]] int itemCount() const override { return static_cast<int>(m_map.cells.size()); }
    [[nodiscard]] int itemsInRow() const override { return static_cast<int>(m_map.columns); }
    [[nodiscard]] int itemAt(QPointF point) const override;
    [[nodiscard]] QString describe(int cell) const override;
    void paintPicture(QPainter& painter) const override;
    void changeEvent(QEvent* event) override;

    [[nodiscard]] QRectF mapArea() const;
    [[nodiscard]] QColor colorOf(double number) const;
    void paintLegend(QPainter& painter) const;
    void renderImage();

    HeatMap m_map;
    std::int64_t m_matrixColumns = 1;
    QImage m_image;
    std::vector<int> m_notFinite;
};

} // namespace netlens::ui
