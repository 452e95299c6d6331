#pragma once

#include <cstdint>

class QColor;
class QPalette;

namespace netlens::ui {

enum class Scheme : std::uint8_t { System, Light, Dark };

/// Gives the application our flat style. Call once, before the first widget is made.
void installStyle();

/// Gives the application the palette that goes with the diagram's light or dark colours.
void applyScheme(Scheme scheme);

/// A tint of the accent colour, on which ordinary text can be read.
[[nodiscard]] QColor softHighlight(const QPalette& palette);

} // namespace netlens::ui
