#pragma once

#include <QString>

// The manual and the sample model are built into the program, so that they are there however it was installed.
namespace netlens::ui {

/// Makes them readable below ":/docs" and ":/resources".
void registerBundledFiles();

/// Writes the sample to the user's cache, and returns its path; empty if that fails.
[[nodiscard]] QString unpackSample();

} // namespace netlens::ui
