#pragma once

#include "core/operations/rules.h"

// The attributes of operators that slide a window over an image. These throw `Undecided` where a node lacks one.
namespace netlens::om {

/// As the author had them.
[[nodiscard]] bool hasChannelsLast(const shapes::Call& call);
/// A list has a number for each axis of the tensor, or for each of the image.
[[nodiscard]] shapes::Sizes forImageAxes(const shapes::Call& call, std::string_view name, std::int64_t axes);
[[nodiscard]] shapes::Windows windowsOf(const shapes::Call& call, const shapes::Sizes& kernel,
                                        shapes::Window::Rounding rounding = shapes::Window::Rounding::Down);

} // namespace netlens::om
