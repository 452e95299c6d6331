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

/// The Source section of a stack trace: the innermost frame in the user's code, with the others folded below. The
/// heading has no rows if the trace has no frames.
[[nodiscard]] Property sourceSection(std::string_view trace, const SourceLinks& links);
/// The node's properties, without its stack trace if `sourceSection` shows that.
[[nodiscard]] Attributes withoutSourceFrames(const Node& node);

} // namespace netlens::ui
