#pragma once

#include "formats/pytorch/torchscript/scopes.h"

#include <set>

namespace netlens::torchscript {

/// One scripted module on its way into the model, whatever file it comes from. A reader supplies code, then constants,
/// then the object tree, and calls `addGraphs`.
class Program {
public:
    struct Options {
        /// Whether the code was inlined before it was saved, so that only its weights tell a node's module.
        bool inlined = false;
        /// Whether to show the module tree if the root has no methods.
        bool treeIfNoMethods = true;
        /// Decides what some operators mean.
        std::int64_t formatVersion = INT64_MAX;
        /// Goes before the names of graphs and tensors, in a file of several modules.
        std::string_view prefix;
        /// The types of the inputs that each method was traced with.
        std::map<std::string, std::vector<TypeId>, std::less<>> exampleInputs;
    };

    Program(ModelBuilder& builder, Progress& progress);

    [[nodiscard]] ModelBuilder& builder() const { return m_builder; }
    [[nodiscard]] Progress& progress() const { return m_progress; }
    [[nodiscard]] Library& library() { return m_library; }
    [[nodiscard]] Heap& heap() { return m_heap; }
    [[nodiscard]] Terms& constants() { return m_interpreter.constants(); }

    /// An object of the library's class of that name, if there is one, with no fields yet.
    Object& addObject(std::string_view className);
    /// Fills an object from what was saved of it: a dict of its fields, or what its `__setstate__` takes.
    void restore(Object& object, const Term& state);

    /// A constant without the lists and objects that could still change, as `datumOf` takes it.
    [[nodiscard]] Term snapshot(const Term& term);

    /// Names the tensors, and adds a graph for each method of `root`, `forward` first. If it has none, the one graph is
    /// its module tree.
    void addGraphs(Object& root, const Options& options);
    /// Adds the section that shows the source text.
    void addCode();

private:
    MethodDraft draftMethod(Object& root, const Function& method);
    std::map<CellId, std::string> readState();
    void addModuleTree(Scopes& scopes);

    ModelBuilder& m_builder;
    Progress& m_progress;
    Library m_library;
    Heap m_heap;
    Recorder m_recorder;
    Interpreter m_interpreter;
    Inventory m_inventory;
    /// Stored attributes that some method assigns, so that their saved content must not be taken for a constant.
    std::set<CellId> m_state;
};

} // namespace netlens::torchscript
