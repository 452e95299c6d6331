#pragma once

#include "core/analysis/tensor/histogram.h"
#include "ui/tensor/chart.h"

namespace netlens::ui {

class HistogramChart : public Chart {
    Q_OBJECT

public:
    explicit HistogramChart(QWidget* parent = nullptr);

    void setHistogram(Histogram histogram);
    void setLogarithmic(bool logarithmic);

private:
    [[nodiscard]] int itemCount() const override { return static_cast<int>(m_histogram.counts.size()); }
    [[nodiscard]] int itemAt(QPointF point) const override;
    [[nodiscard]] QString describe(int bin) const override;
    void paintPicture(QPainter& painter) const override;

    [[nodiscard]] QRectF barArea() const;
    [[nodiscard]] QString lowerEdge(int bin) const;
    [[nodiscard]] QString upperEdge(int bin) const;
    [[nodiscard]] QString edgeText(WideFloat edge) const;

    Histogram m_histogram;
    bool m_logarithmic = false;
};

} // namespace netlens::ui
