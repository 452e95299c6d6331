#pragma once

#include "ui/picture/paint.h"

namespace netlens::ui {

/// Lists the name and the shape of each value of `PaintOptions::openBundle`, beside its point and within the view.
void paintOpenBundle(Surface& surface, const Diagram& diagram, const PaintOptions& paint, const Viewport& viewport);

} // namespace netlens::ui
