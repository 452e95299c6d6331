#include "ui/profile/profile_table.h"

#include "core/base/error.h"
#include "core/io/json.h"

#include <QString>
#include <QTextStream>

#include <algorithm>
#include <map>

namespace netlens::ui {
namespace {

using TableRow = std::vector<std::string>;

constexpr std::uint64_t kLargestProfile = 64 << 20;
constexpr std::size_t kMostProfileColumns = 64;

/// Rows of a single cell are dropped. If a quote is never closed, there are no rows.
std::vector<TableRow> splitRows(std::string_view text, char separator) {
    std::vector<TableRow> rows;
    TableRow row;
    std::string cell;
    bool quoted = false;
    for (std::size_t at = 0; at <= text.size(); ++at) {
        const char character = at < text.size() ? text[at] : '\n';
        if (quoted && character == '"' && text.substr(at).starts_with("\"\"")) {
            cell += text[at++];
        } else if (character == '"' && (quoted || cell.find_first_not_of(' ') == std::string::npos)) {
            quoted = !quoted;
        } else if (quoted || (character != separator && character != '\n' && character != '\r')) {
            cell += character;
        } else {
            if (row.size() < kMostProfileColumns) row.push_back(QString::fromStdString(cell).trimmed().toStdString());
            cell.clear();
            if (character == separator) continue;
            if (row.size() > 1) rows.push_back(std::move(row));
            row.clear();
        }
    }
    if (quoted) rows.clear();
    return rows;
}

/// The separator is the one that gives the most rows of one length. The comma comes last, as it may be a decimal one.
ProfileTable tableOfCsv(std::string_view text) {
    ProfileTable best;
    std::size_t bestCount = 0;
    for (const char separator : {'\t', ';', '|', ','}) {
        std::vector<TableRow> rows = splitRows(text, separator);
        std::map<std::size_t, std::size_t> rowsOfLength;
        std::size_t count = 0;
        for (const TableRow& row : rows) count = std::max(count, ++rowsOfLength[row.size()]);
        if (count <= bestCount) continue;
        bestCount = count;
        best = {std::move(rows), separator == ','};
    }
    return best;
}

/// Flattens JSON into rows. The first row holds the keys of the records, as headings.
class JsonTable {
public:
    explicit JsonTable(Json root) {
        // As in {"version": 1, "nodes": [...]}, the data may be the largest member.
        Json largest;
        std::size_t containers = 0;
        for (const auto& [key, member] : root.members()) {
            containers += member.size() > 0 ? 1 : 0;
            if (member.size() > largest.size()) largest = member;
        }
        // If all of several members are containers, each is taken for a row, unless the largest holds rows itself.
        const bool wrapped = containers == 1
                                 ? root.size() > 1 || !isRecord(largest)
                                 : containers < root.size() || isListOfRows(largest) || !sharesKeys(largest, root);
        addAll(containers > 0 && wrapped ? largest : root);
    }

    ProfileTable table() && { return {std::move(m_rows), true}; }

private:
    static bool isRecord(Json json) { return json.kind() == Json::Kind::Object && json.size() == 1; }

    static bool isListOfRows(Json json) { return !json.items().empty() && (*json.items().begin()).size() > 0; }

    /// Records have keys in common. An object from names to numbers has none in common with the metadata beside it.
    static bool sharesKeys(Json member, Json root) {
        std::map<std::string_view, int> counts;
        for (const auto& [key, value] : member.members()) counts.emplace(key, 0);
        for (const auto& [name, other] : root.members()) {
            for (const auto& [key, value] : other.members()) {
                if (const auto found = counts.find(key); found != counts.end() && ++found->second > 1) return true;
            }
        }
        return counts.empty();
    }

    void addAll(Json data) {
        for (const Json item : data.items()) addRow({}, item);
        for (const auto& [key, member] : data.members()) addRow({std::string(key)}, member);
    }

    void addRow(TableRow row, Json item) {
        TableRow& keys = m_rows.front();
        keys.resize(std::max(keys.size(), row.size()));
        for (const auto& [key, member] : item.members()) {
            const std::size_t column = std::ranges::find(keys, key) - keys.begin();
            if (column == kMostProfileColumns) continue;
            if (column == keys.size()) keys.emplace_back(key);
            row.resize(std::max(row.size(), column + 1));
            row[column] = cellOf(member);
        }
        for (const Json cell : item.items()) {
            if (row.size() < kMostProfileColumns) row.push_back(cellOf(cell));
        }
        if (item.size() == 0) row.push_back(cellOf(item));
        m_rows.push_back(std::move(row));
    }

    static std::string cellOf(Json json) {
        if (json.kind() == Json::Kind::String) return QString::fromUtf8(json.string()).trimmed().toStdString();
        const std::optional<double> number = json.real();
        return number ? fmt::format("{}", *number) : std::string();
    }

    std::vector<TableRow> m_rows{1};
};

} // namespace

ProfileTable readProfileTable(const Bytes& file) {
    if (file.size() > kLargestProfile)
        throw Error(Text::tr("A profile may take up to {}.", formatBytes(kLargestProfile)));
    std::string text = QTextStream(QByteArray::fromStdString(file.readAll())).readAll().toStdString();
    const std::string_view start = skipJsonLead(text);
    if (!start.starts_with('{') && !start.starts_with('[')) return tableOfCsv(text);
    return JsonTable(JsonDocument(std::move(text)).root()).table();
}

} // namespace netlens::ui
