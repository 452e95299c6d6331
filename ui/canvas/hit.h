#pragma once

#include "ui/picture/paint.h"

#include <QPointF>
#include <QString>

namespace netlens::ui {

/// What lies at a point of a diagram.
struct Hit {
    enum class Part : std::uint8_t {
        Nothing,
        Box,    ///< also an open group's heading
        Inside, ///< the empty inside of an open group
        Toggle, ///< a group's triangle
        Weight,
        TagIn,
        TagOut,
        Line,
        Mark, ///< the mark on a line where its tensor is reshaped or transposed; `value` is the result
    };

    Part part = Part::Nothing;
    ElementId element = kNone;
    NetId net = kNone;
    ValueId value = kNone;
    bool guessed = false; ///< the line or tag stands for a guessed edge

    bool operator==(const Hit&) const = default;
};

/// `point` is in the picture's coordinates, and the scale decides how near counts as on a line.
[[nodiscard]] Hit hitAt(const Diagram& diagram, QPointF point, const Viewport& viewport);

/// A few lines of plain text about what was hit, for a tooltip or a screen reader.
[[nodiscard]] QString describeHit(const Diagram& diagram, const Hit& hit);

} // namespace netlens::ui
