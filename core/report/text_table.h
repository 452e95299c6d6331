#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

namespace netlens {

/// Text for people shows this many rows of a list. The JSON form has all of them.
constexpr std::size_t kMostListedRows = 40;

/// The items that a shortened list shows.
template <typename Item>
[[nodiscard]] std::span<const Item> firstItems(const std::vector<Item>& items, std::size_t most = kMostListedRows) {
    return std::span(items).first(std::min(items.size(), most));
}

/// Cells of printable text, row by row. Rows may differ in length.
using TextRows = std::vector<std::vector<std::string>>;

/// The rows as indented lines with their columns aligned; those from `firstNumeric` on, to the right.
[[nodiscard]] std::string formatTable(const TextRows& rows, std::size_t firstNumeric = std::string::npos);

/// A blank line, the title and the table; nothing if there are no rows.
[[nodiscard]] std::string formatSection(std::string_view title, const TextRows& rows,
                                        std::size_t firstNumeric = std::string::npos);

/// The line below a table that shows only `shown` of its `count` items; nothing if that is all of them.
[[nodiscard]] std::string formatRest(std::size_t count, std::size_t shown);

} // namespace netlens
