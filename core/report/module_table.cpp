#include "core/report/module_table.h"

#include "core/model/describe.h"
#include "core/model/weights.h"
#include "core/report/cost_report.h"
#include "core/report/text_table.h"

#include <algorithm>

namespace netlens {
namespace {

constexpr std::size_t kLongestModuleCell = 60;

struct ModuleRow {
    std::string_view name;
    Str className;
    std::size_t depth = 0;
    NodeId own = kNone;   ///< the node that has its attributes
    NodeId first = kNone; ///< its nodes are those from here to `last`
    NodeId last = kNone;
};

/// A row for each scope, and one for each module node that does not stand for its scope. Each row comes before those of
/// the modules inside it.
std::vector<ModuleRow> moduleRows(const Model& model) {
    std::vector<ModuleRow> rows;
    std::vector<std::size_t> rowOfScope(model.scopes.size(), SIZE_MAX);
    std::vector<ScopeId> around;
    for (NodeId id = 0; id < model.nodes.size(); ++id) {
        const Node& node = model.nodes[id];
        around.clear();
        for (ScopeId scope = node.scope; scope != kNone; scope = model.scopes[scope].parent) around.push_back(scope);
        for (std::size_t depth = 0; depth < around.size(); ++depth) {
            const ScopeId scope = around[around.size() - 1 - depth];
            if (rowOfScope[scope] == SIZE_MAX) {
                rowOfScope[scope] = rows.size();
                rows.push_back({model.scopes[scope].name, model.scopes[scope].className, depth, kNone, id});
            }
            rows[rowOfScope[scope]].last = id;
        }
        if (node.kind != Node::Kind::Module) continue;
        if (node.scope != kNone && model.scopes[node.scope].path == node.name) {
            rows[rowOfScope[node.scope]].own = id;
        } else {
            const std::string_view name = node.name.substr(around.empty() ? 0 : node.name.rfind('.') + 1);
            rows.push_back({name, model.operatorOf(node).name, around.size(), id, id, id});
        }
    }
    return rows;
}

/// Keeps as many whole levels as fit `mostRows`, and at least those down to the first that has several rows.
void keepOuterLevels(std::vector<ModuleRow>& rows, std::size_t mostRows) {
    if (rows.size() <= mostRows) return;
    std::vector<std::size_t> depths(rows.size());
    std::ranges::transform(rows, depths.begin(), &ModuleRow::depth);
    std::ranges::sort(depths);
    const auto branching = std::ranges::adjacent_find(depths);
    const std::size_t tooDeep = std::max(depths[mostRows], branching != depths.end() ? *branching + 1 : 0);
    std::erase_if(rows, [&](const ModuleRow& row) { return row.depth >= tooDeep; });
}

std::string attributesText(const Model& model, NodeId node) {
    std::string text;
    if (node == kNone) return text;
    for (const Attribute& attribute : model.nodes[node].attributes) {
        if (text.size() > kLongestModuleCell) break;
        if (attribute.isImplied) continue;
        text.append(text.empty() ? "" : " ").append(attribute.name).append("=");
        text += describeDatum(model, attribute.value, kLongestModuleCell);
    }
    return elided(text, kLongestModuleCell);
}

} // namespace

std::string summarizeModules(const Model& model, std::size_t mostRows) {
    if (model.scopes.empty()) return {};
    std::vector<ModuleRow> modules = moduleRows(model);
    const std::size_t count = modules.size();
    keepOuterLevels(modules, mostRows);
    modules.resize(std::min(modules.size(), mostRows));

    TextRows rows{
        {Text::tr("Name"), Text::tr("Class"), Text::tr("Attributes"), Text::tr("Parameters"), Text::tr("Weights")}};
    WeightCounter weights(model);
    for (const ModuleRow& module : modules) {
        weights.reset();
        for (NodeId node = module.first; node <= module.last; ++node) weights.addNode(node);
        rows.push_back(
            {std::string(2 * module.depth, ' ') + (module.name.empty() ? "." : elided(module.name, kLongestModuleCell)),
             elided(module.className, kLongestModuleCell), attributesText(model, module.own),
             describeFigure({weights.totals().parameters}, formatCount),
             describeFigure({weights.totals().bytes}, formatBytes)});
    }
    return formatSection(Text::tr("Modules"), rows, 3) + formatRest(count, modules.size());
}

} // namespace netlens
