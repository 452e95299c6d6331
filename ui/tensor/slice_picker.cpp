#include "ui/tensor/slice_picker.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QLabel>

namespace netlens::ui {

SlicePicker::SlicePicker(QWidget* parent)
    : QWidget(parent), m_axes(new QWidget), m_rows(new QComboBox), m_columns(new QComboBox), m_grid(new QGridLayout) {
    auto* axes = new QHBoxLayout(m_axes);
    axes->setContentsMargins({});
    for (const auto& [box, name] : {std::pair(m_rows, tr("Rows")), std::pair(m_columns, tr("Columns"))}) {
        box->setAccessibleName(name);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        axes->addWidget(new QLabel(name));
        axes->addWidget(box, 1);
    }
    m_grid->addWidget(new QLabel(tr("Index")), 0, 0);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_axes);
    layout->addLayout(m_grid);

    connect(m_rows, &QComboBox::activated, this,
            [this](int axis) { chooseAxis(m_slice.rowAxis, m_slice.columnAxis, axis); });
    connect(m_columns, &QComboBox::activated, this,
            [this](int axis) { chooseAxis(m_slice.columnAxis, m_slice.rowAxis, axis); });
}

void SlicePicker::setShape(const std::vector<std::int64_t>& shape) {
    m_slice = firstSlice(shape);
    qDeleteAll(std::exchange(m_boxes, {}));
    m_rows->clear();
    m_columns->clear();
    for (int axis = 0; axis < std::ssize(shape); ++axis) {
        for (QComboBox* box : {m_rows, m_columns}) box->addItem(tr("dim %1 (%2)").arg(axis).arg(shape[axis]));
        addIndexBox(axis, shape[axis]);
    }
    m_axes->setVisible(shape.size() >= 2);
    setVisible(!shape.empty());
    updateControls();
}

void SlicePicker::addIndexBox(int axis, std::int64_t size) {
    constexpr int kBoxesInRow = 4;
    auto* box = new QDoubleSpinBox;
    box->setDecimals(0);
    box->setRange(0, static_cast<double>(std::max<std::int64_t>(size - 1, 0)));
    box->setEnabled(size > 1);
    box->setKeyboardTracking(false);
    box->setAccessibleName(tr("Index along dimension %1").arg(axis));
    box->setToolTip(box->accessibleName());
    box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    box->setMinimumWidth(3 * fontMetrics().height());
    m_grid->addWidget(box, axis / kBoxesInRow, 1 + axis % kBoxesInRow);
    setTabOrder(m_boxes.empty() ? static_cast<QWidget*>(m_columns) : m_boxes.back(), box);
    m_boxes.push_back(box);
    connect(box, &QDoubleSpinBox::valueChanged, this, [this, axis, size](double index) {
        m_slice.index[axis] = std::min(static_cast<std::int64_t>(index), size - 1);
        Q_EMIT changed();
    });
}

void SlicePicker::setIndex(const std::vector<std::int64_t>& index) {
    m_slice.index = index;
    updateControls();
}

void SlicePicker::setCell(qint64 row, qint64 column) {
    if (m_slice.rowAxis >= 0) m_slice.index[m_slice.rowAxis] = row;
    if (m_slice.columnAxis >= 0) m_slice.index[m_slice.columnAxis] = column;
    updateControls();
}

Slice SlicePicker::slice() const {
    Slice plane = m_slice;
    for (const int axis : {plane.rowAxis, plane.columnAxis}) {
        if (axis >= 0) plane.index[axis] = 0;
    }
    return plane;
}

void SlicePicker::chooseAxis(int& chosen, int& other, int axis) {
    if (other == axis) other = chosen;
    chosen = axis;
    updateControls();
    Q_EMIT changed();
}

void SlicePicker::updateControls() {
    m_rows->setCurrentIndex(m_slice.rowAxis);
    m_columns->setCurrentIndex(m_slice.columnAxis);
    for (std::size_t axis = 0; axis < m_boxes.size(); ++axis) {
        const QSignalBlocker blocker(m_boxes[axis]);
        m_boxes[axis]->setValue(static_cast<double>(m_slice.index[axis]));
    }
}

} // namespace netlens::ui
