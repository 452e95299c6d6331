#pragma once

#include "formats/common/modules/module_tree.h"

namespace netlens::modules {

/// Makes a graph of a module tree: a scope for each module that has others inside it, and a node for each that has
/// none, or has tensors or attributes to show. A subclass that knows what modules compute adds the edges.
class TreeWriter {
public:
    /// `classes` is the catalog for the modules' operators, which are named by the last part of their class's name.
    explicit TreeWriter(ModelBuilder& builder, OperatorCatalog classes = nullptr);
    virtual ~TreeWriter() = default;

    /// Adds whatever the graph still lacks of the module and of those inside it.
    void add(const Module& module, ScopeId outer);

    [[nodiscard]] ModelBuilder& builder() const { return m_builder; }
    [[nodiscard]] GraphId graph() const { return m_graph; }

    // A frame is a module's scope, and a box its node. A module may be added any number of times, and under another
    // path than its own.
    ScopeId addFrame(const Module& module, Str path, ScopeId outer);
    NodeId addBox(const Module& module, Str name, ScopeId scope);
    /// Whether `addBox` was called for the module under its own path.
    [[nodiscard]] bool hasBox(const Module& module) const { return m_boxed.contains(&module); }
    /// Adds to the module's frame whatever the graph still lacks of it.
    void addContent(const Module& module, ScopeId frame);
    /// Notes that some node reads this weight, so that its module needs no box just to show it.
    void noteShown(ValueId weight) { m_shownWeights.insert(weight); }

protected:
    /// Called for a module that is not in the graph yet. If the subclass knows the data flow inside the module, it adds
    /// the module with its edges and returns true.
    virtual bool addFlow(const Module& /*module*/, ScopeId /*outer*/) { return false; }
    [[nodiscard]] virtual bool hasUnknownForward(const Module& /*module*/) { return false; }

private:
    [[nodiscard]] bool lacksBox(const Module& module) const;
    [[nodiscard]] bool lacksAnything(const Module& module) const;
    [[nodiscard]] Str shortClassOf(const Module& module) const;

    ModelBuilder& m_builder;
    OperatorCatalog m_classes;
    GraphId m_graph;
    std::unordered_set<const Module*> m_framed;
    std::unordered_set<const Module*> m_boxed;
    std::unordered_set<ValueId> m_shownWeights;
};

/// The key of the property that holds a module's full class name, on its node and on its scope.
constexpr Label kClassLabel = Label::of("Class");

} // namespace netlens::modules
