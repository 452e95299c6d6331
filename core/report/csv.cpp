#include "core/report/csv.h"

#include "core/base/text.h"

#include <charconv>

namespace netlens {
namespace {

bool readsAsFormula(std::string_view cell) {
    const std::size_t start = cell.find_first_not_of(' ');
    if (start == std::string_view::npos || std::string_view("=+-@").find(cell[start]) == std::string_view::npos)
        return false;
    double number = 0;
    const char* end = cell.data() + cell.size();
    return std::from_chars(cell.data(), end, number).ptr != end;
}

std::string csvCell(std::string_view raw) {
    std::string cell = printable(raw);
    if (readsAsFormula(cell)) cell.insert(0, "'");
    // Some locales' spreadsheets split at semicolons, which would let a formula start in the middle of a cell.
    if (cell.find_first_of(",;\"") == std::string::npos) return cell;
    std::string quoted = "\"";
    for (const char character : cell) quoted.append(character == '"' ? 2 : 1, character);
    return quoted + '"';
}

} // namespace

std::string csvLine(std::span<const std::string> cells, char separator) {
    std::string line;
    for (const std::string& cell : cells) {
        if (&cell != cells.data()) line += separator;
        line += csvCell(cell);
    }
    return line + '\n';
}

} // namespace netlens
