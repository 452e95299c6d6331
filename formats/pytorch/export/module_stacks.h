#pragma once

#include "core/base/flat_map.h"
#include "core/model/builder.h"

namespace netlens::pytorch {

/// Turns the `nn_module_stack` of one program's nodes into scopes. A module's later calls have keys of their own, and
/// so get scopes of their own.
class ModuleStacks {
public:
    explicit ModuleStacks(ModelBuilder& builder);

    /// Costs little more than comparing the stack with the last one.
    [[nodiscard]] ScopeId scopeOf(std::string_view stack);
    /// The class of the exported module, if a stack has told it.
    [[nodiscard]] Str rootClass() const { return m_rootClass; }

private:
    struct Level {
        std::size_t end; ///< of its entry in the stack's text
        ScopeId scope;
    };
    ScopeId enter(ScopeId parent, std::string_view entry);

    ModelBuilder& m_builder;
    Str m_rootClass;
    std::string m_lastStack;
    std::vector<Level> m_levels;
    FlatMap<std::uint64_t, ScopeId> m_scopesByHash; ///< of the parent and the entry
};

} // namespace netlens::pytorch
