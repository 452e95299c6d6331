#pragma once

#include "ui/panels/properties/model_rows.h"
#include "ui/picture/theme.h"

namespace netlens::ui {

/// The rows that describe a document's selection, and what is still to be worked out for them.
struct SelectionSheet {
    Properties rows;
    ElementId costOf = kNone;
    TensorId valuesOf = kNone;
    NodeId node = kNone; ///< the selected one, or the main one of a unit
    int originRow = 0;   ///< where its source and what is known of its fallback go
    int lateRow = 0;     ///< where the cost or the first values go
};

/// The document must not be empty, and `rows` must be made for it.
[[nodiscard]] SelectionSheet describeSelection(const Document& document, const Theme& theme, const ModelRows& rows);

} // namespace netlens::ui
