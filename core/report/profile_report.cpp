#include "core/report/profile_report.h"

#include "core/base/text.h"
#include "core/report/text_table.h"

#include <algorithm>
#include <cmath>

namespace netlens {
namespace {

constexpr std::size_t kMostRankedRows = 15;
constexpr std::size_t kLongestRankedName = 120;

struct RankedItem {
    std::string_view name;
    std::string_view kind; ///< a node's operator or a module's class
    double number = 0;
    std::string_view group;
};

/// A profile's nodes, modules and unmatched names, each with the highest number first.
struct Ranking {
    Ranking(const ProfileMatch& match, const Model& model) {
        for (NodeId id = 0; id < model.nodes.size(); ++id) {
            const Node& node = model.nodes[id];
            if (std::isnan(match.nodes[id])) continue;
            nodes.push_back({node.name, model.operatorOf(node).name, match.nodes[id],
                             node.scope != kNone ? model.scopes[node.scope].path : Str()});
        }
        const std::vector<double> totals = totalsOfScopes(match, model);
        std::unordered_map<std::string_view, std::size_t> positions;
        for (ScopeId id = 0; id < model.scopes.size(); ++id) {
            const Scope& scope = model.scopes[id];
            if (std::isnan(totals[id]) || scope.path.empty()) continue;
            const auto [entry, added] = positions.try_emplace(scope.path, modules.size());
            if (added) modules.push_back({scope.path, scope.className});
            modules[entry->second].number += totals[id];
        }
        for (const ProfileMatch::Entry& entry : match.unmatched) unmatched.push_back({entry.name, {}, entry.number});
        for (std::vector<RankedItem>* list : {&nodes, &modules, &unmatched})
            std::ranges::stable_sort(*list, std::greater(), &RankedItem::number);
        addNumber(total, totals.back());
    }

    std::vector<RankedItem> nodes;
    std::vector<RankedItem> modules;
    std::vector<RankedItem> unmatched;
    double total = 0;
};

std::string withDecimalMark(const std::string& digits) {
    const std::size_t point = digits.find('.');
    return point == std::string::npos ? digits : Text::tr("{0}.{1}", digits.substr(0, point), digits.substr(point + 1));
}

/// With a `total` of 0, there are no shares.
std::string rankingSection(const std::string& title, const std::vector<RankedItem>& list, const std::string& unit,
                           double total) {
    TextRows rows;
    for (const RankedItem& each : firstItems(list, kMostRankedRows)) {
        rows.push_back({elided(each.name, kLongestRankedName), elided(each.kind, kLongestRankedName),
                        formatProfileNumber(each.number, unit)});
        if (total > 0) rows.back().push_back(withDecimalMark(fmt::format("{:.1f}%", 100 * each.number / total)));
    }
    return formatSection(title, rows, 2) + formatRest(list.size(), rows.size());
}

std::string_view titleOfColumn(const ProfileMatch& match) {
    const auto found = std::ranges::find(match.columns, match.column, &ProfileMatch::Column::index);
    return found != match.columns.end() ? found->title : std::string_view();
}

} // namespace

std::string formatProfileNumber(double number, const std::string& unit) {
    const bool isWhole = std::abs(number) >= 1000 && std::abs(number) < 1e9;
    const std::string digits = withDecimalMark(isWhole ? fmt::format("{:.0f}", number) : fmt::format("{:.4g}", number));
    return unit.empty() ? digits : digits + " " + unit;
}

std::vector<std::string> describeMatch(const ProfileMatch& match) {
    std::vector<std::string> lines{Text::tr("{0} of {1} names matched.", match.matched, match.names)};
    if (!match.unmatched.empty())
        lines.push_back(Text::tr("The first that did not is “{}”.", elided(match.unmatched.front().name, 80)));
    if (match.rowsWithoutNumber > 0) lines.push_back(Text::tr("Rows without a number: {}", match.rowsWithoutNumber));
    if (match.runs > 1) lines.push_back(Text::tr("The numbers are means of {} runs.", match.runs));
    return lines;
}

std::string summarizeProfile(const ProfileMatch& match, const Model& model) {
    const Ranking ranking(match, model);
    TextRows facts;
    if (!match.tool.empty()) facts.push_back({Text::tr("Written by"), match.tool});
    if (!titleOfColumn(match).empty()) facts.push_back({Text::tr("Column"), elided(titleOfColumn(match), 80)});
    facts.push_back({Text::tr("Total on the graph"), formatProfileNumber(ranking.total, match.unit)});
    std::string text = formatSection(Text::tr("Profile"), facts);
    for (const std::string& line : describeMatch(match)) text += "  " + line + "\n";
    return text + rankingSection(Text::tr("Costliest nodes"), ranking.nodes, match.unit, ranking.total) +
           rankingSection(Text::tr("Costliest modules"), ranking.modules, match.unit, ranking.total) +
           rankingSection(Text::tr("In the profile, but not on the graph"), ranking.unmatched, match.unit, 0);
}

void writeProfile(JsonWriter& json, const ProfileMatch& match, const Model& model) {
    const Ranking ranking(match, model);
    const auto list = [&](const char* key, const std::vector<RankedItem>& items, const char* kindKey) {
        const auto members = [&](const RankedItem& each) {
            json.key("name").string(each.name);
            json.optionalString(kindKey, each.kind);
            json.optionalString("group", each.group);
            json.key("value").number(each.number);
        };
        json.key(key).arrayOfObjects(items, members, kLinePerItem);
    };
    const auto members = [&] {
        json.key("tool").string(match.tool);
        json.key("graph").string(match.graph != kNone ? model.graphs[match.graph].name : Str());
        json.key("column").string(titleOfColumn(match));
        json.key("unit").string(match.unit);
        json.key("runs").number(match.runs);
        json.key("names").number(match.names);
        json.key("matched").number(match.matched);
        json.key("total").number(ranking.total);
        list("nodes", ranking.nodes, "op");
        list("modules", ranking.modules, "class");
        list("unmatched", ranking.unmatched, "");
    };
    json.key("profile").object(members, kLinePerItem);
}

} // namespace netlens
