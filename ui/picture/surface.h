#pragma once

#include "core/layout/card.h"

#include <QRectF>
#include <QRgb>

#include <algorithm>
#include <array>

namespace netlens::ui {

/// An outline or a line. A colour of 0 draws nothing.
struct Stroke {
    enum class Pattern : std::uint8_t { Solid, Dashed, Dotted };

    QRgb colour = 0;
    float width = 1;
    Pattern pattern = Pattern::Solid;
};

/// Straight from `start` to `bend`, then a cubic curve to `end`.
struct Curve {
    QPointF start;
    QPointF bend;
    std::array<QPointF, 2> controls;
    QPointF end;
};

/// How far beyond the area in view a surface cuts shapes: a frame may be millions of units tall.
constexpr double kCutMargin = 24;

[[nodiscard]] inline QPointF clampedTo(const QRectF& limit, QPointF point) {
    return {std::clamp(point.x(), limit.left(), limit.right()), std::clamp(point.y(), limit.top(), limit.bottom())};
}

/// The few shapes that a diagram is made of, in the picture's coordinates. A fill of 0 draws nothing.
class Surface {
public:
    virtual ~Surface() = default;

    virtual void box(const QRectF& rect, double radius, QRgb fill, const Stroke& outline = {}) = 0;
    /// Rounded only at the top.
    virtual void header(const QRectF& rect, double radius, QRgb fill) = 0;
    virtual void line(QPointF from, QPointF to, const Stroke& stroke) = 0;
    virtual void curve(const Curve& curve, const Stroke& stroke) = 0;
    virtual void triangle(const std::array<QPointF, 3>& corners, QRgb fill) = 0;
    /// `text` is printable. `at` is on its baseline, at its left end, or with `fromRight` at its right end.
    virtual void text(QPointF at, std::string_view text, TextRole role, QRgb colour, bool fromRight = false) = 0;
};

} // namespace netlens::ui
