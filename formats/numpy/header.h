#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace netlens::numpy {

/// What the Python dictionary at the start of an .npy file says.
struct Header {
    std::string descr; ///< "<f4"; of records, the list of their fields as the file writes it
    bool isRecord = false;
    bool fortranOrder = false;
    std::vector<std::int64_t> shape;
};

/// Parses the text, and evaluates nothing. Throws `Error`.
[[nodiscard]] Header parseHeader(std::string_view text);

} // namespace netlens::numpy
