#pragma once

#include "formats/common/modules/module_tree.h"

namespace netlens::pytorch {

/// What a variable or an argument holds while a forward is followed without being run.
struct Operand {
    enum class Kind : std::uint8_t { Literal, Value, Module, Tuple, Slice, Dict };
    /// A module as the code reaches it.
    struct ModuleRef {
        const modules::Module* module = nullptr;
        Str path;
    };

    Kind kind = Kind::Literal;
    Datum literal;         ///< a global is its name; what is not known is `Omitted`
    std::string_view type; ///< of a literal, as schemas spell it, where its content does not tell
    ValueId value = kNone;
    std::vector<ModuleRef> moduleChain; ///< of a module: those on the way to it from `self`, and then itself
    std::vector<Operand> items;         ///< a slice has three, and a dict the keys and values in turn
    std::size_t size = 1;               ///< with the items at all depths
    int depth = 0;

    [[nodiscard]] static Operand unknown() { return {.literal = Omitted{1}}; }
    [[nodiscard]] static Operand ofValue(ValueId id) { return {.kind = Kind::Value, .value = id}; }
    /// Throws `Error` if it nests too deeply.
    [[nodiscard]] static Operand ofItems(Kind kind, std::vector<Operand> items);

    /// Charges the `LoadBudget`, since code may use one operand any number of times.
    [[nodiscard]] Operand copy() const;
    [[nodiscard]] bool isNone() const { return kind == Kind::Literal && literal.as<std::monostate>() != nullptr; }
    /// The graph's values in it, in order, however deeply they are nested.
    [[nodiscard]] std::vector<ValueId> values() const;
};

struct CallArgument {
    std::string_view name; ///< empty if it is passed by position
    Operand operand;
};
using CallArguments = std::vector<CallArgument>;

/// Makes the operand's values a port of the node. Unless the operand is one value or a flat list of values, it also
/// becomes an attribute, in which the values' names mark their places.
void addArgument(Node& node, std::string_view name, const Operand& operand, ModelBuilder& builder);

} // namespace netlens::pytorch
