#pragma once

#include "core/analysis/tensor/layer_grid.h"
#include "ui/tensor/chart.h"

namespace netlens::ui {

/// One measure of all weights as a picture: layers run across, and the kinds of weight down.
class LayerMap : public Chart {
    Q_OBJECT

public:
    explicit LayerMap(QWidget* parent = nullptr);

    /// `model` is the one that the grid was made from. It may be null if the grid is empty.
    void setGrid(std::shared_ptr<const Model> model, LayerGrid grid);
    [[nodiscard]] const LayerGrid& grid() const { return m_grid; }

private:
    [[nodiscard]] int itemCount() const override { return static_cast<int>(m_grid.cells.size()); }
    [[nodiscard]] int itemsInRow() const override { return static_cast<int>(m_grid.layers.size()); }
    [[nodiscard]] int itemAt(QPointF point) const override;
    [[nodiscard]] QString describe(int cell) const override;
    void paintPicture(QPainter& painter) const override;

    /// The rectangle of the top-left cell. The labels lie above it and to its left.
    [[nodiscard]] QRectF firstCell() const;
    [[nodiscard]] QRectF areaOfCell(const QRectF& first, int cell) const;
    void paintLabels(QPainter& painter, const QRectF& first) const;

    std::shared_ptr<const Model> m_model;
    LayerGrid m_grid;
    QStringList m_layers;
    QStringList m_kinds;
    int m_widestKind = 0;
};

} // namespace netlens::ui
