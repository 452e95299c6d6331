#pragma once

#include "ui/panels/properties/model_rows.h"
#include "ui/picture/theme.h"

namespace netlens::ui {

/// The rows that describe a document's selection, and what is still to be worked out for them.
struct SelectionSheet {
    Properties rows;
    // These three may be `kNone`.
    ElementId costOf = kNone;  ///< the element whose cost is to be added
    TensorId valuesOf = kNone; ///< the tensor whose first values are to be added
    NodeId node = kNone;       ///< the selected node, or the main one of a unit
    int originRow = 0;         ///< where to insert the node's source code, and the reason why it was not delegated
    int deferredRow = 0;       ///< where to insert the cost or the first values, which are computed in the background
};

/// The document must not be empty, and `rows` must be made for it.
[[nodiscard]] SelectionSheet describeSelection(const Document& document, const Theme& theme, const ModelRows& rows);

} // namespace netlens::ui
