#pragma once

#include "formats/pytorch/torchscript/syntax/term.h"

#include <map>

// The syntax tree, made from source text or from bytecode. Its text points into the source or the model's strings.
// Types are spelt as in the operator table ("Tensor?", "int[]", "(int,str)", "Dict(str,int)"); empty is unknown.
namespace netlens::torchscript {

struct Expr {
    enum class Kind : std::uint8_t {
        Absent,
        Literal,
        Variable,  ///< number `index` of its function, or else the builtin `text`
        Global,    ///< `text` is a dotted name: "torch.add", "__torch__.a.f", "CONSTANTS.c0"
        Attribute, ///< `items[0]`.`text`
        Slot,      ///< attribute number `index` of `items[0]`
        Index,     ///< `items[0]`[`items[1]`]
        Slice,     ///< `items[0]`[`items[1]`:`items[2]`]
        Call,      ///< `items[0]`(the other items); in source, `text` is its opening bracket
        Operator,  ///< the operator `text`, with the overload in `literal`, on `items`
        Keyword,   ///< the argument `text`=`items[0]`
        Tuple,
        List,
        Dict, ///< keys and values in turn
    };

    Kind kind = Kind::Absent;
    std::string_view text;
    std::vector<Expr> items;
    std::uint32_t index = 0;
    Term literal;
};

[[nodiscard]] inline Expr literalExpr(Term term) {
    return {.kind = Expr::Kind::Literal, .literal = std::move(term)};
}

struct Statement;
using Statements = std::vector<Statement>;

struct Statement {
    enum class Kind : std::uint8_t {
        Assign, ///< `target` = `value`; with no target, only evaluates
        If,     ///< on `value`
        Loop,   ///< `target` counts up to `limit` while `value` holds; each may be absent
        Group,  ///< only its body
        Opaque, ///< not understood: it reads the tuple `value` and writes the tuple `target`
    };

    Kind kind = Kind::Assign;
    Expr target;
    Expr value;
    Expr limit;
    Statements body;
    Statements otherwise;
    std::string_view file; ///< `file`, `text` and `line` are empty for bytecode
    std::string_view text;
    std::uint32_t line = 0;
    std::int64_t debugHandle = -1; ///< of its instruction, in bytecode that has them
};

struct Parameter {
    std::string_view name;
    std::string_view type;
    Expr defaultValue;
    std::uint32_t variable = 0;
};

struct Function {
    /// The variable that `return` assigns.
    static constexpr std::uint32_t kResult = 0;

    std::string_view name;
    std::vector<Parameter> parameters;
    std::string_view resultType;
    Statements body;
    std::uint32_t variableCount = 1;
    std::size_t position = 0; ///< rises in the order of definition
};

struct Class {
    enum class Kind : std::uint8_t { Plain, Module, NamedTuple };
    struct Field {
        std::string_view type;
        bool isParameter = false;
    };

    Kind kind = Kind::Plain;
    std::map<std::string_view, Field> fields;
    std::vector<std::string_view> itemNames;    ///< of a named tuple, in their order
    std::map<std::string_view, Expr> constants; ///< `Final` attributes, and an enum's members
    std::map<std::string_view, Function> methods;
};

struct SourceFile {
    std::map<std::string_view, Class> classes;
    Class topLevel; ///< its methods are the file's functions
};

/// The entry of a map, or null.
template <typename Map>
[[nodiscard]] auto* lookUp(Map& map, const typename Map::key_type& key) {
    const auto found = map.find(key);
    return found != map.end() ? &found->second : nullptr;
}

} // namespace netlens::torchscript
