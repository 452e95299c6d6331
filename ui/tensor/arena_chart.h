#pragma once

#include "core/analysis/deployment/memory.h"
#include "ui/tensor/chart.h"

namespace netlens::ui {

/// One arena with all that it takes to draw it. An item is a position in `use().blocks`.
struct ArenaPicture {
    /// Blocks of one kind that lie side by side at the peak.
    struct Band {
        std::uint32_t share = 0; ///< an index into `shares`
        std::uint32_t count = 0;
        std::uint64_t offset = 0;
        std::uint64_t end = 0;
        std::uint32_t middleBlock = 0; ///< an index into the plan's blocks
    };

    /// Safe on any thread.
    ArenaPicture(std::shared_ptr<const Model> shown, std::shared_ptr<const MemoryUse> all, std::uint32_t index);

    [[nodiscard]] const MemoryPlan& plan() const { return memory->plan; }
    [[nodiscard]] const ArenaUse& use() const { return memory->arenas[arena]; }
    /// "operator · module"
    [[nodiscard]] QString nameOf(const MemoryPlan::Block& block) const;

    std::shared_ptr<const Model> model;
    std::shared_ptr<const MemoryUse> memory;
    std::uint32_t arena;
    std::vector<PeakShare> shares;
    std::vector<std::uint32_t> shareOfItem; ///< the index of its kind in `shares`, or `kNone`
    std::vector<Band> bands;
    QSizeF medianBlock; ///< the median lifetime and size of a block, as fractions of the whole arena
};

/// One arena of a memory plan: a box for each value, from its first instruction to its last and over its bytes.
class ArenaChart : public Chart {
    Q_OBJECT

public:
    explicit ArenaChart(QWidget* parent = nullptr);

    /// Null clears the chart.
    void setArena(std::shared_ptr<const ArenaPicture> arena);
    /// Marks the value's box and brings it into view; marks none if it has none here.
    void highlight(ValueId value);
    /// Marks one of the plan's blocks, and zooms in until its name can be read.
    void zoomToBlock(std::uint32_t block);
    void zoomToPeak();
    void showWhole();

    [[nodiscard]] QColor colourOfShare(std::uint32_t share) const;
    /// The names on the boxes, and on bands of boxes that are too thin for their own.
    [[nodiscard]] QStringList shownNames() const;

Q_SIGNALS:
    void valueChosen(netlens::ValueId value);

private:
    struct Caption {
        QRectF box;
        QString text;
        bool upright = false; ///< written from the bottom to the top
        bool onBand = false;
    };

    [[nodiscard]] int itemCount() const override;
    [[nodiscard]] int itemAt(QPointF point) const override;
    [[nodiscard]] QString describe(int item) const override;

    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    [[nodiscard]] const MemoryPlan& plan() const { return m_arena->plan(); }
    [[nodiscard]] const ArenaUse& use() const { return m_arena->use(); }
    [[nodiscard]] const MemoryPlan::Block& block(int item) const { return plan().blocks[use().blocks[item]]; }
    [[nodiscard]] QRectF plotArea() const;
    /// Maps the unit square, which stands for all steps and all bytes of the arena, to pixels.
    [[nodiscard]] QTransform toPixels() const;
    /// In the unit square.
    [[nodiscard]] QRectF placeOf(const MemoryPlan::Block& shown) const;
    [[nodiscard]] QRectF boxOf(int item, const QTransform& pixels) const;

    // arena_painting.cpp
    void paintPicture(QPainter& painter) const override;
    void paintAxes(QPainter& painter) const;
    void paintBlocks(QPainter& painter) const;
    void paintPeak(QPainter& painter) const;
    [[nodiscard]] std::vector<Caption> captions() const;

    /// The size of `m_visible` at which a block of this size has room for its name.
    [[nodiscard]] QSizeF readableView(QSizeF size) const;
    void lookAt(QPointF centre, QSizeF size);
    void zoom(double factor, QPointF about);
    void pan(QPointF pixels);
    void revealCurrent();

    std::shared_ptr<const ArenaPicture> m_arena;
    QRectF m_visible; ///< the part of the unit square that is shown, with y upward
    QPointF m_pressedAt;
    bool m_dragging = false;
};

} // namespace netlens::ui
