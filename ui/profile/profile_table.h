#pragma once

#include "core/base/bytes.h"

#include <string>
#include <vector>

namespace netlens::ui {

/// The cells of a CSV or JSON file. Rows may differ in length.
struct ProfileTable {
    std::vector<std::vector<std::string>> rows; ///< headings and titles too
    bool pointIsDecimal = false; ///< as in JSON and comma-separated files, where "1.234" cannot mean 1234
};

/// Tells JSON from CSV by content. Throws `Error`.
[[nodiscard]] ProfileTable readProfileTable(const Bytes& file);

} // namespace netlens::ui
