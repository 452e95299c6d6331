#pragma once

#include <QIcon>

namespace netlens::ui {

/// resources/icons/`name`.svg in the palette's text colour. Nothing is read until it is first painted.
[[nodiscard]] QIcon tintedIcon(const char* name);

[[nodiscard]] QIcon applicationIcon();

} // namespace netlens::ui
