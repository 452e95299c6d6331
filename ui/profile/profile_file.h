#pragma once

#include "core/analysis/runs/profile.h"

namespace netlens {
class FormatRegistry;
}

namespace netlens::ui {

/// Reads a profiler's file that one of `formats` knows, or else any table of names and numbers. `formats` may be null.
/// Throws `Error` or `Cancelled`. Matching a table throws `Error` if no row has a name and a number, or if a number can
/// be read in two ways.
[[nodiscard]] std::shared_ptr<const Profile> readProfile(const std::string& path, const FormatRegistry* formats,
                                                         Progress& progress);

} // namespace netlens::ui
