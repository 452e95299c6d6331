#pragma once

#include "core/model/builder.h"

#include <deque>

namespace netlens::modules {

/// What a file with no graph says of one module, dictionary or list.
struct Module {
    Str path;
    Str className; ///< with its Python module; may be empty
    Attributes attributes;
    Attributes internals;
    std::vector<Port> weights;
    std::vector<Module*> children; ///< those whose path is one name longer, in the order to show them
    /// The submodules that it registers, by name and in its own order. A module that the file holds twice keeps the
    /// path of its first occurrence, so these links may form cycles. Null for an entry that is not a module.
    std::vector<std::pair<Str, const Module*>> submodules;
};

class TreeWriter;

/// Collects named tensors and modules. Paths are split at dots, and the top one is empty.
class ModuleTree {
public:
    explicit ModuleTree(ModelBuilder& builder);

    /// The module at `path`, which is created, with its ancestors, if it is new. The reference lasts as long as the
    /// tree.
    Module& at(std::string_view path) { return branchAt(path).module; }
    [[nodiscard]] bool has(std::string_view path) const { return m_branchesByPath.contains(path); }
    /// Puts a tensor into the module that its name leads to. Unless the file tells its role, that is estimated.
    void addTensor(TensorId tensor, bool roleIsKnown = true);
    /// Likewise for something that is not a tensor.
    void addAttribute(std::string_view path, Datum value);

    /// For a file that keeps no order. Among each module's children, those with the usual names of a first layer
    /// (embeddings, a stem, an encoder) move to the front, and those of a last one (a head) to the back.
    void sortByUsualNames();

    /// Adds a graph with no edges, and the notice that explains it. Modules are in the order of first mention, but
    /// numbered ones without a class are in the order of their numbers.
    void finish() &&;
    /// The same with the edges that `writer` knows.
    void finish(TreeWriter& writer) &&;

private:
    struct Branch {
        Module module;
        std::vector<TensorId> withoutRole;
    };
    Branch& branchAt(std::string_view path);

    ModelBuilder& m_builder;
    std::deque<Branch> m_branches;
    std::unordered_map<std::string_view, Branch*> m_branchesByPath;
};

/// The parent's path and the last name.
[[nodiscard]] std::pair<std::string_view, std::string_view> splitPath(std::string_view path);
[[nodiscard]] std::string joinedPath(std::string_view path, std::string_view name);

} // namespace netlens::modules
