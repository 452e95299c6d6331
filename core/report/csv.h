#pragma once

#include <span>
#include <string>

namespace netlens {

/// One line of CSV, or with a tab as `separator` of what spreadsheets paste. A cell that a spreadsheet would run as a
/// formula gets an apostrophe in front; numbers stay as they are.
[[nodiscard]] std::string csvLine(std::span<const std::string> cells, char separator = ',');

} // namespace netlens
