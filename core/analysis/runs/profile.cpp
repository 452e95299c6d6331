#include "core/analysis/runs/profile.h"

#include "core/layout/hierarchy/hierarchy.h"

#include <cmath>

namespace netlens {
namespace {

/// For each scope, the elements that stand for it. There are several if other nodes interrupt it, and a scope with a
/// single child is that child.
std::vector<std::vector<ElementId>> elementsOfScopes(const Hierarchy& hierarchy) {
    const Model& model = *hierarchy.model;
    const std::vector<Element>& elements = hierarchy.elements;
    std::vector<std::vector<ElementId>> found(model.scopes.size());
    for (ElementId id = Hierarchy::kRoot + 1; id < elements.size(); ++id) {
        if (elements[id].scope == kNone) continue;
        // A unit has the scope of its first step. Its badges are other modules, so only its main node stands for that
        // scope.
        const Unit* unit = hierarchy.unitOf(id);
        const bool hasBadges = unit != nullptr && unit->steps.size() > 1;
        found[elements[id].scope].push_back(hasBadges ? hierarchy.elementOfNode[unit->mainNode()] : id);
    }
    return found;
}

/// Whether the node lies in a subgraph of a node that has a number, which then includes its own.
bool isInsideNumberedNode(const ProfileMatch& match, const Model& model, NodeId node) {
    const auto ownerOf = [&](NodeId inner) { return model.graphs[model.nodes[inner].graph].owner; };
    for (NodeId owner = ownerOf(node); owner != kNone; owner = ownerOf(owner)) {
        if (!std::isnan(match.nodes[owner])) return true;
    }
    return false;
}

} // namespace

ProfileMatch::ProfileMatch(const Model& model, GraphId root)
    : graph(root), nodes(model.nodes.size(), NAN), scopes(model.scopes.size(), NAN) {}

bool ProfileMatch::addByName(const GraphNames& known, const Model& model, const std::string& name, double number) {
    const auto share = [&](std::span<const std::uint32_t> ids, std::vector<double>& numbers) {
        for (const std::uint32_t id : ids) addNumber(numbers[id], number / ids.size());
        return !ids.empty();
    };
    if (share(known.find(GraphNames::Kind::Node, name), nodes) ||
        share(known.find(GraphNames::Kind::Module, name), scopes))
        return true;
    std::vector<NodeId> producers;
    for (const ValueId value : known.find(GraphNames::Kind::Value, name)) {
        if (model.values[value].producer != kNone) producers.push_back(model.values[value].producer);
    }
    return share(producers, nodes);
}

void ProfileMatch::count(bool isMatched, std::string_view name, double number) {
    ++names;
    matched += isMatched ? 1 : 0;
    if (!isMatched) unmatched.push_back({std::string(name), number});
}

ProfileMatch matchLikeliestGraph(const Profile& profile, const Model& model, Progress& progress) {
    const std::vector<GraphId> graphs = runnableGraphs(model);
    ProfileMatch best = profile.match(model, graphs.empty() ? kNone : graphs.front(), {}, progress);
    for (std::size_t index = 1; index < graphs.size() && best.matched < best.names; ++index) {
        ProfileMatch other = profile.match(model, graphs[index], {}, progress);
        if (other.matched > best.matched) best = std::move(other);
    }
    return best;
}

void addNumber(double& total, double number) {
    if (!std::isnan(number)) total = std::isnan(total) ? number : total + number;
}

std::vector<double> numbersOfElements(const ProfileMatch& match, const Hierarchy& hierarchy) {
    const Model& model = *hierarchy.model;
    std::vector<double> numbers(hierarchy.elements.size(), NAN);
    const std::vector<std::vector<ElementId>> ofScope = elementsOfScopes(hierarchy);
    for (ScopeId scope = 0; scope < model.scopes.size(); ++scope) {
        for (const ElementId id : ofScope[scope]) addNumber(numbers[id], match.scopes[scope] / ofScope[scope].size());
    }
    // A group with a single child is that child, which then has the number of the outer scope if it has none itself.
    std::vector<std::uint32_t> contents(model.scopes.size());
    for (const Scope& scope : model.scopes) {
        if (scope.parent != kNone) ++contents[scope.parent];
    }
    for (ScopeId inner = 0; inner < model.scopes.size(); ++inner) {
        if (ofScope[inner].size() != 1) continue;
        double& number = numbers[ofScope[inner].front()];
        for (ScopeId outer = model.scopes[inner].parent;
             outer != kNone && ofScope[outer].empty() && contents[outer] == 1 && std::isnan(number);
             outer = model.scopes[outer].parent)
            number = match.scopes[outer];
    }
    for (NodeId node = 0; node < model.nodes.size(); ++node) {
        const ElementId id = hierarchy.elementOfNode[node];
        if (id != kNone && std::isnan(numbers[id])) numbers[id] = match.nodes[node];
    }
    std::vector<double> inside(numbers.size(), NAN);
    for (ElementId id = numbers.size(); id-- > 0;) {
        if (std::isnan(numbers[id])) numbers[id] = inside[id];
        if (id != Hierarchy::kRoot) addNumber(inside[hierarchy.elements[id].parent], numbers[id]);
    }
    return numbers;
}

std::vector<double> totalsOfScopes(const ProfileMatch& match, const Model& model) {
    std::vector<double> totals(model.scopes.size() + 1, NAN);
    const auto totalOf = [&](ScopeId scope) -> double& { return scope == kNone ? totals.back() : totals[scope]; };
    for (NodeId node = 0; node < model.nodes.size(); ++node) {
        if (!std::isnan(match.nodes[node]) && !isInsideNumberedNode(match, model, node))
            addNumber(totalOf(model.nodes[node].scope), match.nodes[node]);
    }
    // A scope has a higher id than its parent, so going backwards finishes its total before the parent needs it.
    for (ScopeId scope = model.scopes.size(); scope-- > 0;) {
        if (!std::isnan(match.scopes[scope])) totals[scope] = match.scopes[scope];
        addNumber(totalOf(model.scopes[scope].parent), totals[scope]);
    }
    return totals;
}

} // namespace netlens
