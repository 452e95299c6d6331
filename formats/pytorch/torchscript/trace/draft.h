#pragma once

#include "formats/pytorch/torchscript/trace/heap.h"

// A graph as it is first recorded. It stands apart from the model because parts of it are thrown away: trial runs of
// loops, and what nothing turns out to need. Its terms are snapshots: they hold no `Mutable` and no `Object`.
namespace netlens::torchscript {

struct Step;

/// One call of a module.
struct ModuleCall {
    Object* module = nullptr;
    ModuleCall* caller = nullptr;
    ScopeId scope = kNone; ///< once it is in the model
};

/// A place in the saved code, with the calls that led there.
struct CodePosition {
    const char* at = nullptr; ///< null in bytecode
    const CodePosition* caller = nullptr;
};

struct Block {
    std::vector<Step*> steps;
    bool raises = false; ///< whether it always ends in an exception
};

struct Operand {
    std::string_view name;
    Term term;
    std::string_view type;       ///< as its schema declares it
    bool written = false;        ///< a tensor that is changed in place
    bool defaultsToNone = false; ///< so that None is as good as leaving it out
};

/// A value that a branch gives, or that a loop carries. Its terms are single values or constants.
struct Merge {
    ProxyId output = kNone;
    Terms results;         ///< one for each block
    ProxyId input = kNone; ///< only a loop has `input`, which its body reads, and `initial`
    Term initial;
    bool live = false;
};

/// An operator call, branch or loop. It becomes a node if it is live.
struct Step {
    enum class Effect : std::uint8_t {
        None,     ///< dropped unless its results are used
        Checks,   ///< raises, warns, prints or sets a flag
        Computes, ///< gives or changes tensors, or may do so
    };

    std::string_view op;
    std::string_view overload;
    std::vector<Operand> operands;
    Effect effect = Effect::None;
    std::string warning;
    bool standsForCode = false; ///< it replaces a statement that could not be parsed
    std::vector<ProxyId> results;

    std::vector<Block> blocks; ///< a branch's two, or a loop's one
    std::vector<Merge> merges;
    ProxyId counter = kNone; ///< of a loop
    Term nextCondition;      ///< a loop's condition after its body, if it has one

    ModuleCall* call = nullptr;
    const Statement* statement = nullptr;
    CodePosition position;
    bool live = false;
};

struct ProxyFacts {
    std::string_view type;
    std::string_view name;
    std::string_view port;
    Step* producer = nullptr;
    std::uint32_t merge = kNone; ///< its index among the producer's merges
    std::uint32_t uses = 0;
    std::vector<ProxyId> pieces; ///< the items of a list that is only ever unpacked
    ValueId value = kNone;       ///< once it is in the model
};

/// The draft of one method.
struct MethodDraft {
    std::string_view name;
    std::vector<ProxyId> inputs;
    Terms defaults; ///< one for each input; unset where it has none
    Term result;
    Terms outputs; ///< the values and constants in `result`
    Block block;
};

/// Calls `visit` with each item of `term` that is not a sequence, or with `term` itself.
template <typename Visit>
void forEachLeaf(const Term& term, const Visit& visit) {
    const Sequence* sequence = term.sequence();
    if (sequence == nullptr) return visit(term);
    for (const Term& item : sequence->items) forEachLeaf(item, visit);
}

/// Whether there is no `Proxy` and no `Weight` in a snapshot.
[[nodiscard]] inline bool isLiteral(const Term& term) {
    bool literal = true;
    forEachLeaf(term, [&](const Term& leaf) { literal = literal && !leaf.is<Proxy>() && !leaf.is<Weight>(); });
    return literal;
}

} // namespace netlens::torchscript
