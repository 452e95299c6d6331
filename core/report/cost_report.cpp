#include "core/report/cost_report.h"

#include "core/operations/formula.h"
#include "core/report/text_table.h"

#include <algorithm>

namespace netlens {
namespace {

constexpr std::size_t kLongestCostLabel = 80;

void writeFigure(JsonWriter& json, std::string_view key, const CostFigure& figure) {
    json.key(key).number(figure.value);
    if (figure.bound == CostFigure::Bound::Exact) return;
    json.key(fmt::format("{}_bound", key)).string(figure.bound == CostFigure::Bound::Upper ? "upper" : "lower");
    if (figure.formula.formula() != nullptr) json.key(fmt::format("{}_formula", key)).string(figure.formula.symbol());
    if (figure.leftOut != 0) json.key(fmt::format("without_{}", key)).number(figure.leftOut);
}

void writeFigures(JsonWriter& json, const Cost& cost) {
    json.key("parameters").number(cost.parameters);
    json.key("weight_bytes").number(cost.weightBytes);
    writeFigure(json, "flops", cost.flopsFigure());
    writeFigure(json, "activation_bytes", cost.activationsFigure());
}

void writeTotal(JsonWriter& json, const Cost& cost) {
    json.key("operators").number(cost.operators);
    writeFigures(json, cost);
}

template <typename Row>
void writeRows(JsonWriter& json, const std::vector<Row>& rows, std::string_view key, Str Row::*name) {
    const auto write = [&](const Row& row) {
        json.key(key).string(row.*name);
        writeTotal(json, row.cost);
    };
    json.arrayOfObjects(rows, write, kLinePerItem);
}

/// `count` is how many items there are in all, of which `items` may be a part.
template <typename Row>
std::string costSection(const std::string& title, const std::vector<Row>& items, std::size_t count, Str Row::*name) {
    if (items.empty()) return {};
    TextRows rows{{Text::tr("Name"), Text::tr("Count"), Text::tr("Parameters"), Text::tr("Weights"), Text::tr("FLOPs"),
                   Text::tr("Activations")}};
    for (const Row& item : firstItems(items)) {
        const Cost& cost = item.cost;
        rows.push_back(
            {(item.*name).empty() ? "." : elided(item.*name, kLongestCostLabel), std::to_string(cost.operators),
             describeFigure({cost.parameters}, formatCount), describeFigure({cost.weightBytes}, formatBytes),
             describeFigure(cost.flopsFigure(), formatCount), describeFigure(cost.activationsFigure(), formatBytes)});
    }
    return formatSection(title, rows, 1) + formatRest(count, rows.size() - 1);
}

/// Keeps as many whole levels of scopes as fit the table, and at least the outermost.
std::vector<ScopeCost> outerScopes(std::vector<ScopeCost> scopes) {
    if (scopes.size() <= kMostListedRows) return scopes;
    std::vector<int> depths(scopes.size());
    std::ranges::transform(scopes, depths.begin(), &ScopeCost::depth);
    std::ranges::sort(depths);
    const int tooDeep = std::max(depths[kMostListedRows], 2);
    std::erase_if(scopes, [&](const ScopeCost& scope) { return scope.depth >= tooDeep; });
    return scopes;
}

/// "1.2 M × batch × seq + 512 × batch"; empty for what is no formula.
std::string describeFormula(const shapes::Int& figure, std::string (*format)(std::uint64_t)) {
    std::string text;
    if (figure.formula() == nullptr) return text;
    for (const shapes::Formula::Term& term : figure.formula()->terms) {
        text += term.coefficient < 0 ? (text.empty() ? "−" : " − ") : (text.empty() ? "" : " + ");
        text += format(std::abs(term.coefficient));
        for (const auto& factor : term.factors)
            text += " × " + printable(factor->needsBrackets ? "(" + factor->text + ")" : factor->text);
    }
    return text;
}

} // namespace

std::string describeFigure(const CostFigure& figure, std::string (*format)(std::uint64_t)) {
    using enum CostFigure::Bound;
    constexpr std::size_t kLongestFormulaInCell = 24;
    if (std::string text = describeFormula(figure.formula, format);
        !text.empty() && text.size() <= kLongestFormulaInCell)
        return text;
    if (figure.value == 0) return figure.bound == Lower ? "?" : "-";
    return (figure.bound == Lower ? "≥ " : figure.bound == Upper ? "≤ " : "") + format(figure.value);
}

std::string describeTotal(const CostFigure& figure, std::string (*format)(std::uint64_t)) {
    if (figure.bound == CostFigure::Bound::Exact) return format(figure.value);
    if (figure.formula.formula() != nullptr) return describeFormula(figure.formula, format);
    const std::string text = describeFigure(figure, format);
    if (figure.leftOut > 0) return Text::tr("{0} (operators left out: {1})", text, figure.leftOut);
    return figure.bound == CostFigure::Bound::Upper ? Text::tr("{} (with every arm of its branches)", text)
                                                    : Text::tr("{} (with one round of its loops)", text);
}

void writeNodeCost(JsonWriter& json, const Cost& cost) {
    json.key("cost").object([&] { writeFigures(json, cost); });
}

void writeModelCost(JsonWriter& json, const Model& model, CostTable& costs) {
    const auto graphMembers = [&](GraphId id) {
        json.key("name").string(model.graphs[id].name);
        writeTotal(json, costs.ofGraph(id));
        writeRows(json.key("histogram"), costs.histogram(id), "op", &OperatorCost::name);
        writeRows(json.key("groups"), costs.byScope(id), "group", &ScopeCost::path);
    };
    const auto graph = [&](GraphId id) { json.object([&] { graphMembers(id); }, kLinePerItem); };
    const auto members = [&] {
        writeTotal(json, costs.ofModel());
        json.key("graphs").arrayOf(model.roots, graph, kLinePerItem);
    };
    json.key("cost").object(members, kLinePerItem);
}

std::string summarizeCost(CostTable& costs, GraphId graph) {
    const Cost total = costs.ofGraph(graph);
    if (total.operators == 0) return {};
    const TextRows totals{{Text::tr("Operators"), std::to_string(total.operators)},
                          {Text::tr("FLOPs"), describeTotal(total.flopsFigure(), formatCount)},
                          {Text::tr("Activations"), describeTotal(total.activationsFigure(), formatBytes)}};
    const std::vector<ScopeCost> scopes = costs.byScope(graph);
    const std::vector<OperatorCost> operators = costs.histogram(graph);
    return formatSection(Text::tr("Cost"), totals) +
           costSection(Text::tr("Groups"), outerScopes(scopes), scopes.size(), &ScopeCost::path) +
           costSection(Text::tr("Operators"), operators, operators.size(), &OperatorCost::name);
}

} // namespace netlens
