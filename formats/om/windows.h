#pragma once

#include "core/operations/rules.h"

// The attributes of operators that slide a window over an image. These throw `Undecided` where a node lacks one.
namespace netlens::om {

/// Whether the channels came last before compilation.
[[nodiscard]] bool hasChannelsLast(const shapes::Call& call);
/// The numbers of the attribute `name` for the image's `axes` axes. The attribute may also have numbers for the batch
/// and the channels.
[[nodiscard]] shapes::Sizes forImageAxes(const shapes::Call& call, std::string_view name, std::int64_t axes);
[[nodiscard]] shapes::Windows windowsOf(const shapes::Call& call, const shapes::Sizes& kernel,
                                        shapes::Window::Rounding rounding = shapes::Window::Rounding::Down);

} // namespace netlens::om
