#include "core/analysis/compare/attributes.h"
#include "core/analysis/compare/dotted_names.h"
#include "core/analysis/compare/stages.h"

#include <algorithm>
#include <unordered_set>

namespace netlens::compare {
namespace {

/// A module that holds others.
struct Container {
    const Scope* scope = nullptr;
    std::vector<std::string_view> children; ///< their names, in the file's order
    bool hasNode = false;                   ///< whether a node stands for it, and holds its attributes
};

/// By path, without the prefix. Dictionaries and lists have no class, and are left out.
std::map<std::string, Container> containersOf(const Model& model, std::string_view prefix) {
    std::vector<Container> all(model.scopes.size());
    for (const Node& node : model.nodes) {
        if (node.scope == kNone) continue;
        const Str path = model.scopes[node.scope].path;
        if (node.name == path) {
            all[node.scope].hasNode = true;
        } else if (node.kind == Node::Kind::Module) {
            all[node.scope].children.push_back(node.name.substr(node.name.rfind('.') + 1));
        }
        for (ScopeId id = node.scope; id != kNone && all[id].scope == nullptr; id = model.scopes[id].parent) {
            all[id].scope = &model.scopes[id];
            if (model.scopes[id].parent != kNone)
                all[model.scopes[id].parent].children.push_back(model.scopes[id].name);
        }
    }
    std::map<std::string, Container> byPath;
    for (Container& container : all) {
        if (container.scope == nullptr || container.scope->className.empty()) continue;
        std::string path = modulePathAfter(prefix, container.scope->path);
        byPath.emplace(std::move(path), std::move(container));
    }
    return byPath;
}

/// Lists the container's children that `other` has too. Those that only one side has are reported by themselves.
std::string orderOfShared(const Container& container, const Container& other) {
    const std::unordered_set<std::string_view> others(other.children.begin(), other.children.end());
    std::string text;
    for (const std::string_view child : container.children) {
        if (others.contains(child)) text.append(text.empty() ? "" : ", ").append(child);
    }
    return text;
}

/// A section that is named after a JSON file holds settings from beside the weights. Weights are often moved without
/// that file, so they are compared only where both models have it.
void compareSettings(const Model& a, const Model& b, AttributeComparer&& comparer) {
    std::map<Str, const Attributes*> ofA;
    for (const Section& section : a.sections) {
        if (section.title.ends_with(".json")) ofA.emplace(section.title, &section.properties);
    }
    for (const Section& section : b.sections) {
        if (const auto found = ofA.find(section.title); found != ofA.end())
            comparer.compare(*found->second, section.properties, printable(section.title) + ": ");
    }
}

} // namespace

void findModuleDifferences(Comparison& comparison, const Digests& digests) {
    const auto& [a, b] = comparison.models;
    if (a->roots.empty() || b->roots.empty()) return;
    const std::map<std::string, Container> inA = containersOf(*a, comparison.prefixes[kA]);
    std::vector<Change> changes;
    compareSettings(*a, *b, AttributeComparer(comparison, digests, changes));
    for (const auto& [path, second] : containersOf(*b, comparison.prefixes[kB])) {
        const auto found = inA.find(path);
        if (found == inA.end()) continue;
        const Container& first = found->second;
        const std::string prefix = second.scope->path.empty() ? "" : printable(second.scope->path) + ": ";
        if (!first.hasNode || !second.hasNode)
            AttributeComparer(comparison, digests, changes)
                .compare(first.scope->properties, second.scope->properties, prefix);
        noteChange(changes, Change::Aspect::Attribute, prefix + Text::tr("order"), orderOfShared(first, second),
                   orderOfShared(second, first));
    }
    if (changes.empty()) return;
    const Pair graphs{a->roots.front(), b->roots.front()};
    comparison.differences.insert(comparison.differences.begin(), {.subject = Difference::Subject::Graph,
                                                                   .name = std::string(b->graphs[graphs[kB]].name),
                                                                   .items = {{graphs, std::move(changes)}},
                                                                   .graphs = graphs});
}

} // namespace netlens::compare
