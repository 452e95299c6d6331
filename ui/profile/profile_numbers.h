#pragma once

#include "ui/profile/profile_table.h"

namespace netlens::ui {

struct NumberColumn {
    std::vector<double> numbers; ///< by row; NaN where the cell is not a finite number
    bool milliseconds = false;   ///< cells had units of time, and are converted
};

/// Reads one column as spreadsheets and profilers write numbers: with a decimal point or comma, grouped digits, a per
/// cent sign or a unit of time. Throws `Error` if nothing in the column tells whether "1,234" is a thousand.
[[nodiscard]] NumberColumn readNumbers(const ProfileTable& table, std::size_t column);

/// Whether `readNumbers` could take the cell for a number.
[[nodiscard]] bool looksLikeNumber(const std::string& cell);

} // namespace netlens::ui
