#pragma once

#include "core/analysis/search/query.h"

namespace netlens::ui {

/// A `search::PatternCompiler` for Perl's syntax. Its matcher serves one thread, and throws `Error` as soon as one text
/// makes it backtrack out of all proportion.
[[nodiscard]] search::Matcher compilePattern(std::string_view pattern);

} // namespace netlens::ui
