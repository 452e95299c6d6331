#pragma once

#include "core/analysis/memory/arena_use.h"
#include "ui/tensor/chart.h"

namespace netlens::ui {

/// One arena of a memory plan: a box for each value, from its first instruction to its last and over its bytes.
class ArenaChart : public Chart {
    Q_OBJECT

public:
    explicit ArenaChart(QWidget* parent = nullptr);

    /// A null model clears the chart.
    void setArena(std::shared_ptr<const Model> model, GraphId graph, std::uint32_t arena);
    /// Marks the value's box and brings it into view; marks none if it has none here.
    void highlight(ValueId value);

Q_SIGNALS:
    void valueChosen(netlens::ValueId value);

private:
    [[nodiscard]] int itemCount() const override { return static_cast<int>(m_use.blocks.size()); }
    [[nodiscard]] int itemAt(QPointF point) const override;
    [[nodiscard]] QString describe(int item) const override;
    void paintPicture(QPainter& painter) const override;

    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    [[nodiscard]] const MemoryPlan& plan() const { return m_model->graphs[m_graph].memoryPlan; }
    [[nodiscard]] const MemoryPlan::Block& block(int item) const { return plan().blocks[m_use.blocks[item]]; }
    [[nodiscard]] QString nameOf(int item) const;
    [[nodiscard]] QRectF plotArea() const;
    /// Steps and bytes to pixels.
    [[nodiscard]] QTransform toPixels() const;
    [[nodiscard]] QRectF boxOf(int item, const QTransform& pixels) const;

    void paintAxes(QPainter& painter) const;
    void paintBlocks(QPainter& painter) const;
    void paintPeak(QPainter& painter) const;

    void zoom(double factor, QPointF about);
    void pan(QPointF pixels);
    void revealCurrent();

    std::shared_ptr<const Model> m_model;
    GraphId m_graph = kNone;
    ArenaUse m_use;
    QRectF m_visible; ///< the part of the unit square that is shown, with y upward
    QPointF m_pressedAt;
    bool m_dragging = false;
};

} // namespace netlens::ui
