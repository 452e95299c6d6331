#pragma once

#include "formats/pytorch/torchscript/inventory.h"
#include "formats/pytorch/torchscript/trace/interpreter.h"

namespace netlens::torchscript {

/// Makes the model's scopes from module calls, as nodes need them.
class Scopes {
public:
    /// If the code was `inlined` before it was saved, it has no calls of modules, and a node goes into the module that
    /// owns its first weight.
    Scopes(Recorder& recorder, Interpreter& interpreter, const Inventory& inventory, bool inlined)
        : m_recorder(recorder), m_interpreter(interpreter), m_inventory(inventory), m_inlined(inlined) {}

    [[nodiscard]] ScopeId scopeOf(const Step& step);
    /// A module's hyperparameters: the constants and attributes that are plain numbers, strings or short lists of them.
    [[nodiscard]] Attributes settingsOf(const Object& module);

private:
    ScopeId scopeOf(ModuleCall* call);
    /// The one call that stands for a module's place in the module tree.
    ModuleCall* callFor(Object* module);

    Recorder& m_recorder;
    Interpreter& m_interpreter;
    const Inventory& m_inventory;
    bool m_inlined;
    std::unordered_map<const Object*, ModuleCall*> m_treeCalls;
};

} // namespace netlens::torchscript
