#pragma once

#include "core/analysis/runs/divergence.h"
#include "ui/tensor/chart.h"

namespace netlens::ui {

/// The error of each compared value in order of execution, on a logarithmic scale, with the tolerance as a line. Its
/// items are the indices of `Divergence::values`.
class ErrorChart : public Chart {
    Q_OBJECT

public:
    explicit ErrorChart(QWidget* parent = nullptr);

    /// `divergence` may be null.
    void setDivergence(std::shared_ptr<const Divergence> divergence, std::optional<double> tolerance);

private:
    [[nodiscard]] int itemCount() const override;
    [[nodiscard]] int itemAt(QPointF point) const override;
    [[nodiscard]] QString describe(int item) const override;
    void paintPicture(QPainter& painter) const override;

    [[nodiscard]] QRectF plotArea() const;
    [[nodiscard]] double heightOf(double error) const;
    /// Where there are more values than pixels, several share a bar.
    [[nodiscard]] int barCount() const;
    [[nodiscard]] int firstInBar(int bar) const;
    /// The value that a bar shows: the first of its values that diverges, or else the one with the largest error.
    [[nodiscard]] int itemOfBar(int bar) const;

    std::shared_ptr<const Divergence> m_divergence;
    std::optional<double> m_tolerance;
};

} // namespace netlens::ui
