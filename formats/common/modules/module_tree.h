#pragma once

#include "core/model/builder.h"

#include <deque>

namespace netlens::modules {

/// What a file with no graph says of one module, dictionary or list.
struct Module {
    Str className; ///< with its Python module; may be empty
    Attributes attributes;
    Attributes internals;
};

/// Collects named tensors and modules, and makes of them a graph with no edges: a scope for each module that has others
/// inside it, and a node for each that has none, or has tensors or attributes of its own. Paths are split at dots, and
/// the top one is empty.
class ModuleTree {
public:
    /// `classes` knows modules by the last part of their class's name.
    explicit ModuleTree(ModelBuilder& builder, OperatorCatalog classes = nullptr);

    /// Made, with its ancestors, at the first mention. The reference lasts as long as the tree.
    Module& at(std::string_view path) { return m_branches[branchAt(path)].module; }
    /// Puts a tensor into the module that its name leads to. Unless the file tells its role, that is estimated.
    void addTensor(TensorId tensor, bool roleIsKnown = true);
    /// Likewise for something that is not a tensor.
    void addAttribute(std::string_view path, Datum value);

    /// Adds the graph, in the order of first mention, and the notice that explains it.
    void finish() &&;

private:
    struct Branch {
        Module module;
        Str path;
        std::vector<std::size_t> children;
        std::vector<Port> weights;
        std::vector<TensorId> withoutRole;
    };
    std::size_t branchAt(std::string_view path);
    void emit(Branch& branch, GraphId graph, ScopeId outer);

    ModelBuilder& m_builder;
    OperatorCatalog m_classes;
    bool m_estimatedRoles = false;
    std::deque<Branch> m_branches;
    std::unordered_map<std::string_view, std::size_t> m_branchesByPath;
};

} // namespace netlens::modules
