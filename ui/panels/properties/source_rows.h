#pragma once

#include "core/model/model.h"
#include "ui/panels/properties/property.h"

class QWidget;

namespace netlens::ui {

/// What the links of a stack trace need. The panel must outlive the rows.
struct SourceLinks {
    QWidget* panel = nullptr;
    QString modelFolder;
    std::function<void(const QString& query)> search;
};

/// The user's own line and code, with the other frames folded below. The heading has no rows if the trace has no
/// frames.
[[nodiscard]] Property sourceSection(std::string_view trace, const SourceLinks& links);
/// The node's properties, but for a stack trace that has that section.
[[nodiscard]] Attributes withoutSourceFrames(const Node& node);

} // namespace netlens::ui
