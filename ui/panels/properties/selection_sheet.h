#pragma once

#include "ui/panels/properties/model_rows.h"

namespace netlens::ui {

/// The rows that describe a canvas's selection, and what is still to be worked out for them.
struct SelectionSheet {
    Properties rows;
    ElementId costOf = kNone;
    TensorId valuesOf = kNone;
    int lateRow = 0; ///< where the cost or the first values go
};

/// The view must have a diagram, and `rows` must be made for it.
[[nodiscard]] SelectionSheet describeSelection(const GraphView& view, const ModelRows& rows);

} // namespace netlens::ui
