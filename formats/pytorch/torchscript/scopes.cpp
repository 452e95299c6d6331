#include "formats/pytorch/torchscript/scopes.h"

#include "formats/pytorch/torchscript/datum.h"

#include <algorithm>

namespace netlens::torchscript {
namespace {

bool isPlain(const Term& term) {
    return term.is<bool>() || term.is<std::int64_t>() || term.is<double>() || term.is<TextConstant>();
}

bool isSetting(const Term& term) {
    constexpr std::size_t kLongestList = 16;
    const Sequence* list = term.sequence();
    return isPlain(term) ||
           (list != nullptr && list->items.size() <= kLongestList && std::ranges::all_of(list->items, isPlain));
}

} // namespace

ScopeId Scopes::scopeOf(const Step& step) {
    if (step.call != nullptr || !m_inlined) return scopeOf(step.call);
    Object* owner = nullptr;
    for (const Operand& operand : step.operands) {
        forEachLeaf(operand.term, [&](const Term& leaf) {
            if (owner == nullptr && leaf.is<Weight>()) owner = m_inventory.ownerOf(leaf.as<Weight>()->id);
        });
    }
    return scopeOf(callFor(owner));
}

ModuleCall* Scopes::callFor(Object* module) {
    if (module == nullptr || module->owner == nullptr) return nullptr;
    const StepBudget::Level level(m_recorder.heap().budget());
    if (module->packed || module->path.ends_with(kPackedParamsName)) return callFor(module->owner);
    ModuleCall*& call = m_treeCalls[module];
    if (call == nullptr) call = &m_recorder.addCall(*module, callFor(module->owner));
    return call;
}

ScopeId Scopes::scopeOf(ModuleCall* call) {
    if (call == nullptr) return kNone;
    if (call->scope != kNone) return call->scope;
    const StepBudget::Level level(m_recorder.heap().budget());
    const Object& module = *call->module;
    std::string_view name = module.path;
    if (call->caller != nullptr) {
        const std::string_view outer = call->caller->module->path;
        if (name.starts_with(outer) && name.substr(outer.size()).starts_with('.')) name.remove_prefix(outer.size() + 1);
    }
    ModelBuilder& builder = m_recorder.builder();
    call->scope = builder.addScope({.name = builder.intern(name),
                                    .path = builder.intern(module.path),
                                    .className = builder.intern(splitLastName(module.className).second),
                                    .parent = scopeOf(call->caller),
                                    .properties = settingsOf(module)});
    return call->scope;
}

Attributes Scopes::settingsOf(const Object& module) {
    Heap& heap = m_recorder.heap();
    Attributes settings;
    const auto add = [&](std::string_view name, const Term& term) {
        heap.budget().spend(4);
        const Term content = heap.contentOf(term);
        if (name.starts_with('_') || name == "training" || !isSetting(content)) return;
        settings.push_back({m_recorder.builder().intern(name), datumOf(content, m_recorder.builder())});
    };
    if (module.type != nullptr) {
        // A constant is a literal as a rule; any step that it does record belongs to no graph.
        Block unused;
        m_recorder.recordInto(unused, [&] {
            for (const auto& [name, value] : module.type->constants) add(name, m_interpreter.evaluateConstant(value));
        });
    }
    for (const auto& [name, cell] : module.fields) add(name, heap.get(cell));
    return settings;
}

} // namespace netlens::torchscript
