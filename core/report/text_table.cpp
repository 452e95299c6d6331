#include "core/report/text_table.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace netlens {
namespace {

/// One very long cell pushes only its own row out of line.
constexpr std::size_t kWidestColumn = 72;

/// The columns that the text takes in a terminal, up to `kWidestColumn`. East Asian characters take two. fmt knows
/// which those are, so this works back from how much padding it would add.
std::size_t displayWidth(const std::string& text) {
    return kWidestColumn - (fmt::formatted_size("{:{}}", text, kWidestColumn) - text.size());
}

} // namespace

std::string formatTable(const TextRows& rows, std::size_t firstNumeric) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], displayWidth(row[i]));
    }
    std::string text;
    for (const auto& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string padding(widths[i] - displayWidth(row[i]), ' ');
            text.append("  ").append(i < firstNumeric ? row[i] + padding : padding + row[i]);
        }
        while (text.ends_with(' ')) text.pop_back();
        text += '\n';
    }
    return text;
}

std::string formatSection(std::string_view title, const TextRows& rows, std::size_t firstNumeric) {
    return rows.empty() ? "" : fmt::format("\n{}\n{}", title, formatTable(rows, firstNumeric));
}

std::string formatRest(std::size_t count, std::size_t shown) {
    return count <= shown ? "" : "  " + Text::tr("… and {} more, which --json lists.", count - shown) + "\n";
}

} // namespace netlens
