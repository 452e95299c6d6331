#include "core/analysis/parts/groups.h"

#include "core/model/describe.h"

#include <algorithm>

namespace netlens {
namespace {

std::string withDotsForSlashes(std::string_view path) {
    std::string dotted(path.substr(path.starts_with('/') ? 1 : 0));
    std::ranges::replace(dotted, '/', '.');
    return dotted;
}

template <typename Test>
std::vector<NodeId> nodesOfElementsWhere(const Hierarchy& hierarchy, Test test) {
    std::vector<NodeId> nodes;
    for (ElementId id = 0; id < hierarchy.elements.size();) {
        const bool taken = test(hierarchy.elements[id]);
        if (taken) std::ranges::copy(nodesOfElement(hierarchy, id), std::back_inserter(nodes));
        id = taken ? hierarchy.elements[id].end : id + 1;
    }
    return nodes;
}

} // namespace

std::vector<NodeId> nodesOfElement(const Hierarchy& hierarchy, ElementId element) {
    std::vector<NodeId> nodes;
    for (ElementId id = element; id < hierarchy.elements[element].end; ++id) {
        if (hierarchy.elements[id].node != kNone) nodes.push_back(hierarchy.elements[id].node);
    }
    return nodes;
}

std::vector<NodeId> nodesOfGroup(const Hierarchy& hierarchy, std::string_view path) {
    const Model& model = *hierarchy.model;
    const std::string wanted = withDotsForSlashes(path);
    std::vector<bool> isWanted;
    for (const Scope& scope : model.scopes)
        isWanted.push_back(withDotsForSlashes(scope.path) == wanted || dottedPath(scope.path) == wanted);

    std::vector<NodeId> nodes = nodesOfElementsWhere(hierarchy, [&](const Element& element) {
        ScopeId scope = element.node != kNone ? model.nodes[element.node].scope : element.scope;
        while (scope != kNone && !isWanted[scope]) scope = model.scopes[scope].parent;
        return scope != kNone;
    });
    if (nodes.empty()) {
        nodes = nodesOfElementsWhere(hierarchy, [&](const Element& element) {
            return element.node != kNone && model.nodes[element.node].name == path;
        });
    }
    if (nodes.empty()) throw Error(Text::tr("There is no module or node named “{}”.", path));
    return nodes;
}

} // namespace netlens
