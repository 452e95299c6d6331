#include "ui/profile/profile_file.h"

#include "core/analysis/runs/run_format.h"
#include "core/io/file.h"
#include "core/io/refusal.h"
#include "ui/profile/profile_numbers.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <set>

namespace netlens::ui {
namespace {

using NameTest = std::function<bool(const std::string& cell)>;

const std::string& cellAt(const std::vector<std::string>& row, std::size_t column) {
    static const std::string kEmpty;
    return column < row.size() ? row[column] : kEmpty;
}

template <typename Test>
std::vector<std::size_t> countInColumns(const ProfileTable& table, const Test& test) {
    std::vector<std::size_t> counts(1);
    for (const auto& row : table.rows) {
        counts.resize(std::max(counts.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) counts[column] += test(row[column]) ? 1 : 0;
    }
    return counts;
}

/// The row below the headings. It starts at the first row whose name is in the model, or at the end if there is none,
/// and goes up as long as the row above has a number.
std::size_t firstDataRow(const ProfileTable& table, std::size_t names, const NameTest& isKnown) {
    auto row = std::ranges::find_if(table.rows, [&](const auto& cells) { return isKnown(cellAt(cells, names)); });
    while (row != table.rows.begin() && std::ranges::any_of(*std::prev(row), looksLikeNumber)) --row;
    return row - table.rows.begin();
}

std::vector<ProfileMatch::Column> numberColumns(const ProfileTable& table, std::size_t names, std::size_t firstRow) {
    const std::vector<std::size_t> counts = countInColumns(table, looksLikeNumber);
    std::vector<ProfileMatch::Column> columns;
    for (std::size_t index = 0; index < counts.size(); ++index) {
        if (index == names || counts[index] == 0) continue;
        // A heading may take two rows, as when units stand under the names.
        std::string title;
        for (std::size_t row = firstRow; row-- > 0 && firstRow - row <= 2;) {
            const std::string& cell = cellAt(table.rows[row], index);
            if (!cell.empty()) title.insert(0, title.empty() ? cell : cell + " ");
        }
        columns.push_back({index, std::move(title)});
    }
    if (columns.empty()) throw Error(Text::tr("The file has no rows with a name and a number."));
    return columns;
}

/// The column of numbers to use: `wanted`, else one headed like a time, else the first after the names. A column before
/// the names usually just numbers the rows.
std::size_t chooseColumn(const std::vector<ProfileMatch::Column>& columns, std::optional<std::size_t> wanted,
                         std::size_t names) {
    static const QRegularExpression kTime(QStringLiteral("time(?!stamp)|dur|latency|(\\b|_)[mun]s\\b"),
                                          QRegularExpression::CaseInsensitiveOption);
    const auto rank = [&](const ProfileMatch::Column& column) {
        return std::tuple(column.index == wanted, kTime.match(QString::fromStdString(column.title)).hasMatch(),
                          column.index > names);
    };
    return std::ranges::max_element(columns, {}, rank)->index;
}

/// The column in which the most cells are names that the model has.
std::size_t columnOfNames(const ProfileTable& table, const NameTest& isKnown) {
    // Modules and values may be called "0" and "1", which a column of counts would then seem to name.
    std::vector<std::size_t> fits =
        countInColumns(table, [&](const std::string& cell) { return isKnown(cell) && !looksLikeNumber(cell); });
    if (std::ranges::max(fits) == 0) fits = countInColumns(table, isKnown);
    return std::ranges::max_element(fits) - fits.begin();
}

class TableProfile : public Profile {
public:
    /// If `layout` is empty, the columns of names and numbers are found from the content.
    TableProfile(ProfileTable table, TableLayout layout) : m_table(std::move(table)), m_layout(std::move(layout)) {}

    [[nodiscard]] ProfileMatch match(const Model& model, GraphId graph, std::optional<std::size_t> column,
                                     Progress& progress) const override {
        const GraphNames known(model, graph);
        const NameTest isKnown = [&](const std::string& cell) {
            using enum GraphNames::Kind;
            return !known.find(Node, cell).empty() || !known.find(Module, cell).empty() ||
                   !known.find(Value, cell).empty();
        };
        const std::optional<std::size_t> statedNames = columnHeaded(m_layout.names);
        const std::size_t names = statedNames ? *statedNames : columnOfNames(m_table, isKnown);
        const std::size_t firstRow = statedNames ? 1 : firstDataRow(m_table, names, isKnown);
        progress.checkCancelled();

        ProfileMatch match(model, graph);
        match.tool = m_layout.tool;
        match.runs = countRuns();
        match.columns = numberColumns(m_table, names, firstRow);
        match.column = chooseColumn(match.columns, column ? column : columnHeaded(m_layout.times), names);
        const NumberColumn read = readNumbers(m_table, match.column);
        const bool isMicroseconds = statedNames && cellAt(m_table.rows.front(), match.column).ends_with("(us)");
        if (read.milliseconds || isMicroseconds) match.unit = "ms";
        const double divisor = (isMicroseconds ? 1000.0 : 1.0) * match.runs;

        std::vector<const std::string*> inOrder;
        std::unordered_map<std::string_view, double> totals;
        for (std::size_t row = 0; row < m_table.rows.size(); ++row) {
            const std::string& name = cellAt(m_table.rows[row], names);
            if (row >= firstRow && !name.empty() && std::isnan(read.numbers[row])) ++match.rowsWithoutNumber;
            if (name.empty() || std::isnan(read.numbers[row])) continue;
            if (!totals.contains(name)) inOrder.push_back(&name);
            totals[name] += read.numbers[row];
        }
        for (const std::string* name : inOrder) {
            const double number = totals[*name] / divisor;
            match.count(match.addByName(known, model, *name, number), *name, number);
        }
        return match;
    }

private:
    [[nodiscard]] std::optional<std::size_t> columnHeaded(const std::string& heading) const {
        if (heading.empty() || m_table.rows.empty()) return std::nullopt;
        const std::vector<std::string>& headings = m_table.rows.front();
        const auto found = std::ranges::find(headings, heading);
        return found != headings.end() ? std::optional<std::size_t>(found - headings.begin()) : std::nullopt;
    }

    [[nodiscard]] std::size_t countRuns() const {
        const std::optional<std::size_t> column = columnHeaded(m_layout.run);
        std::set<std::string_view> runs;
        for (const std::vector<std::string>& row : m_table.rows) {
            if (column && looksLikeNumber(cellAt(row, *column))) runs.insert(cellAt(row, *column));
        }
        return std::max<std::size_t>(runs.size(), 1);
    }

    ProfileTable m_table;
    TableLayout m_layout;
};

} // namespace

std::shared_ptr<const Profile> readProfile(const std::string& path, const FormatRegistry* formats, Progress& progress) {
    const Source source(openFile(path));
    const RunFormat* format = formats != nullptr ? runFormatOf(source, *formats) : nullptr;
    if (auto profile = format != nullptr ? format->readProfile(source, progress) : nullptr) return profile;
    // Profilers may write their traces through gzip.
    if (source.hasAt(0, "\x1f\x8b")) throw Error(refusalCause(source));
    return std::make_shared<TableProfile>(readProfileTable(source.bytes()),
                                          format != nullptr ? format->tableLayout() : TableLayout());
}

} // namespace netlens::ui
