#pragma once

#include "core/layout/card.h"

#include <QFont>

// The diagram's text. Needs a QGuiApplication, and works on any thread.
namespace netlens::ui {

/// Unhinted and unkerned, so that a text's width is the sum of its characters' at every zoom.
[[nodiscard]] QFont diagramFont(TextRole role);

/// A `TextMeasure`.
[[nodiscard]] float measureText(std::string_view text, TextRole role);

} // namespace netlens::ui
