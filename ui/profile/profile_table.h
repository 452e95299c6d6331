#pragma once

#include "core/base/bytes.h"

#include <string>
#include <vector>

namespace netlens::ui {

/// The cells of a CSV or JSON file. Rows may differ in length.
struct ProfileTable {
    std::vector<std::vector<std::string>> rows; ///< headings and titles too
    bool pointIsDecimal = false;                ///< the format settles it, so "1.234" is no thousand
};

/// Tells JSON from CSV by content. Throws `Error`.
[[nodiscard]] ProfileTable readProfileTable(const Bytes& file);

} // namespace netlens::ui
