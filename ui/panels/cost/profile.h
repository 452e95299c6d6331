#pragma once

#include "core/layout/hierarchy/hierarchy.h"
#include "ui/panels/cost/profile_table.h"

namespace netlens::ui {

/// A profile's numbers, laid on one hierarchy.
struct ProfileMatch {
    struct Column {
        std::size_t index = 0;
        std::string title; ///< empty if the table has no headings
    };

    /// By element, NaN where there is none. A group that the profile does not name has the total of what is in it.
    std::vector<double> numbers;
    std::vector<Column> columns; ///< those that hold numbers
    std::size_t column = 0;      ///< the one that was used
    std::string unit;            ///< "ms" if the cells have units of time
    std::size_t names = 0;       ///< distinct ones that have a number
    std::size_t matched = 0;
    std::string firstUnmatched;
    std::size_t rowsWithoutNumber = 0;
};

/// The names are in whichever column names the most nodes, modules or values. `column` is where to take the numbers
/// from if it has any. Throws `Error` if no row has a name and a number, or if a number can be read in two ways.
[[nodiscard]] ProfileMatch matchProfile(const ProfileTable& table, std::optional<std::size_t> column,
                                        const Hierarchy& hierarchy, Progress& progress);

} // namespace netlens::ui
