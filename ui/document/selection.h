#pragma once

#include "core/layout/hierarchy/hierarchy.h"

namespace netlens::ui {

/// An element, or a value (an edge or a weight), or nothing. A weight also has the element in which it was chosen.
struct Selection {
    ElementId element = kNone;
    ValueId value = kNone;

    [[nodiscard]] bool empty() const { return element == kNone && value == kNone; }
    bool operator==(const Selection&) const = default;
};

} // namespace netlens::ui
