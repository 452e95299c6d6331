#pragma once

#include <QPalette>

namespace netlens::ui {

/// Whether the palette has light text on a dark background.
[[nodiscard]] inline bool isDark(const QPalette& palette) {
    return palette.window().color().lightness() < palette.windowText().color().lightness();
}

} // namespace netlens::ui
