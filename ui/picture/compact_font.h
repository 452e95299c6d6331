#pragma once

#include <QPainterPath>

#include <span>
#include <string>

namespace netlens::ui {

/// A character's shape, with y going up from the baseline.
struct Glyph {
    static constexpr int kUnitsPerEm = 1000;

    QPainterPath outline;
    int advance = 0;
};

/// A CID-keyed font in the Compact Font Format, in which each glyph's CID is its place in the list. There are from 2 to
/// 65,535 glyphs, and the first stands for missing characters. `bounds` hold all their outlines.
[[nodiscard]] std::string compactFont(const std::string& name, std::span<const Glyph> glyphs, const QRect& bounds);

} // namespace netlens::ui
