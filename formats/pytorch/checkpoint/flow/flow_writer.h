#pragma once

#include "formats/common/modules/tree_writer.h"
#include "formats/pytorch/checkpoint/flow/forward.h"
#include "formats/pytorch/checkpoint/flow/functions.h"

namespace netlens::pytorch {

/// Writes a module tree with the edges that its file determines. A module whose forward is known becomes a frame (a
/// scope) with the nodes of its calls inside. Any other becomes one node, and its submodules are not connected to that
/// node.
class FlowWriter : public modules::TreeWriter {
public:
    FlowWriter(ModelBuilder& builder, const modules::ModuleTree& tree);

    /// Adds the nodes for one call of a module, and returns its result.
    Operand callModule(const Operand::ModuleRef& callee, const CallArguments& arguments, ScopeId outer);
    /// Adds the node for one call of a function, named after `path`, and returns its result.
    Operand callFunction(const FunctionCall& call, std::string_view path, ScopeId scope);
    /// A submodule, weight or attribute; null if it has none of that name.
    [[nodiscard]] const Operand* memberOf(const modules::Module& module, std::string_view name);

    [[nodiscard]] bool hasFlow() const { return m_hasFlow; }
    /// The code of each GraphModule that was followed, by its path.
    [[nodiscard]] const Attributes& storedCode() const { return m_storedCode; }

private:
    bool addFlow(const modules::Module& module, ScopeId outer) override;
    [[nodiscard]] bool hasUnknownForward(const modules::Module& module) override;

    /// Null if it is not known.
    const Forward* findForward(const modules::Module& module);
    /// Whether it only hands its input to one module whose forward is unknown, as a DataParallel may.
    [[nodiscard]] bool wrapsUnknownModule(const modules::Module& module);
    /// Whether `scope` is inside a module that is being followed, or inside one whose forward is unknown.
    [[nodiscard]] bool liesInModule(ScopeId scope) const;
    /// Calls a module on new inputs of the graph, and makes its results outputs of the graph.
    void addTopCall(const modules::Module& module, const Forward* forward, ScopeId outer);
    Operand runSteps(const Forward& forward, const Operand::ModuleRef& callee, Operand input, ScopeId frame);
    /// Adds a call of a module as one node.
    Operand addLayer(const Operand::ModuleRef& callee, const CallArguments& arguments, ScopeId outer);
    /// The path, with "@1", "@2" and so on from its second use.
    Str nodeName(std::string_view path, bool isTaken);
    ValueId addValue(std::string name, std::string_view type = {});

    const modules::ModuleTree& m_tree;
    std::unordered_map<const modules::Module*, std::optional<Forward>> m_forwards;
    std::unordered_map<const modules::Module*, std::unordered_map<std::string_view, Operand>> m_members;
    std::unordered_map<std::string_view, std::size_t> m_usesOfPath;
    std::unordered_set<std::string_view> m_valueNames;
    std::vector<const modules::Module*> m_running;
    Attributes m_storedCode;
    std::size_t m_repeatedNodes = 0;
    bool m_hasFlow = false;
};

} // namespace netlens::pytorch
