#include "ui/panels/cost/profile.h"

#include "ui/panels/cost/profile_numbers.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace netlens::ui {
namespace {

using ElementsByName = std::unordered_map<std::string_view, std::vector<ElementId>>;

/// A name is looked up as a node's, then as a module's path, then as a value's.
ElementsByName elementsByName(const Hierarchy& hierarchy) {
    const Model& model = *hierarchy.model;
    ElementsByName nodes;
    ElementsByName modules;
    ElementsByName values;
    for (ElementId id = Hierarchy::kRoot + 1; id < hierarchy.elements.size(); ++id) {
        const Element& element = hierarchy.elements[id];
        // A unit bears the name of its first step's module, and its badges have their own.
        const Unit* unit = hierarchy.unitOf(id);
        const ElementId module =
            unit != nullptr && unit->steps.size() > 1 ? hierarchy.elementOfNode[unit->mainNode()] : id;
        if (element.scope != kNone) modules[model.scopes[element.scope].path].push_back(module);
        if (element.node == kNone || hierarchy.elementOfNode[element.node] != id) continue;
        nodes[model.nodes[element.node].name].push_back(id);
        for (const Port& port : model.nodes[element.node].outputs) {
            for (const ValueId value : port.values) values[model.values[value].name].push_back(id);
        }
    }
    nodes.merge(modules);
    nodes.merge(values);
    nodes.erase(std::string_view());
    return nodes;
}

const std::string& cellAt(const std::vector<std::string>& row, std::size_t column) {
    static const std::string kEmpty;
    return column < row.size() ? row[column] : kEmpty;
}

template <typename Test>
std::vector<std::size_t> countInColumns(const ProfileTable& table, Test test) {
    std::vector<std::size_t> counts(1);
    for (const auto& row : table.rows) {
        counts.resize(std::max(counts.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) counts[column] += test(row[column]) ? 1 : 0;
    }
    return counts;
}

/// Goes up from the first row that names something, or from the end, to just below a row that has no number.
std::size_t firstDataRow(const ProfileTable& table, std::size_t names, const ElementsByName& known) {
    auto row =
        std::ranges::find_if(table.rows, [&](const auto& cells) { return known.contains(cellAt(cells, names)); });
    while (row != table.rows.begin() && std::ranges::any_of(row[-1], looksLikeNumber)) --row;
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

/// The one asked for, else one that holds times, else the first after the names: what stands before them numbers rows.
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

void addTo(double& total, double number) {
    if (!std::isnan(number)) total = std::isnan(total) ? number : total + number;
}

void addUpGroups(const Hierarchy& hierarchy, std::vector<double>& numbers) {
    std::vector<double> inside(numbers.size(), NAN);
    for (ElementId id = numbers.size(); id-- > 0;) {
        if (std::isnan(numbers[id])) numbers[id] = inside[id];
        if (id != Hierarchy::kRoot) addTo(inside[hierarchy.elements[id].parent], numbers[id]);
    }
}

} // namespace

ProfileMatch matchProfile(const ProfileTable& table, std::optional<std::size_t> column, const Hierarchy& hierarchy,
                          Progress& progress) {
    const ElementsByName known = elementsByName(hierarchy);
    // Modules and values may be called "0" and "1", which a column of counts would then seem to name.
    std::vector<std::size_t> fits =
        countInColumns(table, [&](const std::string& cell) { return known.contains(cell) && !looksLikeNumber(cell); });
    if (std::ranges::max(fits) == 0)
        fits = countInColumns(table, [&](const std::string& cell) { return known.contains(cell); });
    const std::size_t names = std::ranges::max_element(fits) - fits.begin();
    progress.checkCancelled();

    const std::size_t firstRow = firstDataRow(table, names, known);
    ProfileMatch match{std::vector<double>(hierarchy.elements.size(), NAN), numberColumns(table, names, firstRow)};
    match.column = chooseColumn(match.columns, column, names);
    const NumberColumn read = readNumbers(table, match.column);
    if (read.milliseconds) match.unit = "ms";
    std::unordered_map<std::string_view, double> totals;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const std::string& name = cellAt(table.rows[row], names);
        if (row >= firstRow && !name.empty() && std::isnan(read.numbers[row])) ++match.rowsWithoutNumber;
        if (name.empty() || std::isnan(read.numbers[row])) continue;
        totals[name] += read.numbers[row];
        if (match.firstUnmatched.empty() && !known.contains(name)) match.firstUnmatched = name;
    }
    match.names = totals.size();
    for (const auto& [name, total] : totals) {
        const auto found = known.find(name);
        if (found == known.end()) continue;
        ++match.matched;
        // A module that is called twice is two groups, which share its number.
        for (const ElementId id : found->second) addTo(match.numbers[id], total / found->second.size());
    }
    addUpGroups(hierarchy, match.numbers);
    return match;
}

} // namespace netlens::ui
