#pragma once

#include "core/analysis/tensor/views.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;
class QGridLayout;

namespace netlens::ui {

/// Chooses one element of a tensor, and the two dimensions along which the slice through it runs.
class SlicePicker : public QWidget {
    Q_OBJECT

public:
    explicit SlicePicker(QWidget* parent = nullptr);

    // These three send no signal.
    void setShape(const std::vector<std::int64_t>& shape);
    void setIndex(const std::vector<std::int64_t>& index);
    /// Moves within the slice.
    void setCell(qint64 row, qint64 column);

    /// Its index is zero along the row and column axes, so the result does not change while the cell moves.
    [[nodiscard]] Slice slice() const;
    [[nodiscard]] qint64 row() const { return along(m_slice.rowAxis); }
    [[nodiscard]] qint64 column() const { return along(m_slice.columnAxis); }

Q_SIGNALS:
    void changed();

private:
    [[nodiscard]] qint64 along(int axis) const { return axis < 0 ? 0 : m_slice.index[axis]; }
    void addIndexBox(int axis, std::int64_t size);
    void chooseAxis(int& chosen, int& other, int axis);
    void updateControls();

    Slice m_slice;
    QWidget* m_axes;
    QComboBox* m_rows;
    QComboBox* m_columns;
    QGridLayout* m_grid;
    std::vector<QDoubleSpinBox*> m_boxes; ///< not `QSpinBox`, which cannot go past 2^31
};

} // namespace netlens::ui
