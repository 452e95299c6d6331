#pragma once

#include <string>

namespace netlens {

/// Drops Qt's remarks, which would spoil the one line that a failure prints. Where Qt would abort, prints
/// `explanation`, or else Qt's own words, and exits with 1.
void silenceQt(std::string explanation = {});

} // namespace netlens
