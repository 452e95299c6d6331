#include "core/analysis/compare/lifted/lend_names.h"

#include "core/model/shared_strings.h"
#include "core/model/stack_trace.h"

#include <algorithm>

namespace netlens::compare {
namespace {

bool isCompiled(const Model& model) {
    return std::ranges::any_of(model.nodes, [](const Node& node) { return !node.backend.empty(); }) ||
           std::ranges::any_of(model.graphs, [](const Graph& graph) { return !graph.memoryPlan.blocks.empty(); });
}

bool hasModules(const Model& model) {
    return 2 * std::ranges::count(model.nodes, kNone, &Node::scope) < std::ssize(model.nodes);
}

bool hasCode(const Model& model) {
    return std::ranges::any_of(model.nodes, [](const Node& node) { return !stackTraceOf(node).empty(); });
}

} // namespace

std::size_t sourceSide(const Model& a, const Model& b) {
    const auto rank = [](const Model& model) { return std::pair(!isCompiled(model), hasCode(model)); };
    return rank(b) > rank(a) ? kB : kA;
}

std::shared_ptr<const Model> withNamesOf(const Model& source, std::shared_ptr<const Model> model,
                                         const SourceNodes& sources) {
    if (!isCompiled(*model) && hasModules(*model)) return model;
    auto copy = std::make_shared<Model>(*model);
    copy->strings = poolKeepingAlive({model->strings, source.strings});
    const bool lendsModules = hasModules(source);
    const auto first = static_cast<ScopeId>(copy->scopes.size());
    for (const Scope& scope : source.scopes) {
        if (lendsModules)
            copy->scopes.push_back(
                {scope.name, scope.path, scope.className, scope.parent == kNone ? kNone : first + scope.parent});
    }
    for (NodeId id = 0; id < copy->nodes.size(); ++id) {
        Node& node = copy->nodes.edit()[id];
        const Node* origin = sources[id] == kNone ? nullptr : &source.nodes[sources[id]];
        if (lendsModules) node.scope = origin == nullptr || origin->scope == kNone ? kNone : first + origin->scope;
        if (origin == nullptr) continue;
        if (!origin->name.empty()) node.properties.emplace_back(Label::of("Node in the source"), origin->name);
        if (stackTraceOf(node).empty() && !stackTraceOf(*origin).empty())
            node.properties.emplace_back(kStackTrace, stackTraceOf(*origin));
    }
    return copy;
}

} // namespace netlens::compare
