#pragma once

#include <cstdint>

namespace netlens::ui {

enum class Scheme : std::uint8_t { System, Light, Dark };

/// Gives the application our flat style. Call once, before the first widget is made.
void installStyle();

/// Gives the application the palette that goes with the diagram's light or dark colours.
void applyScheme(Scheme scheme);

} // namespace netlens::ui
