#pragma once

#include <span>
#include <string_view>
#include <vector>

// The operator table that all PyTorch formats share. Everything here lives as long as the program, and any thread may
// ask for it.
namespace netlens::torch {

/// An argument or result of an operator.
struct Argument {
    std::string_view name; ///< results mostly have none
    /// As in PyTorch's schemas, without alias sets, list lengths and "Sym": "Tensor?", "int[]", "ScalarType", "t[]".
    std::string_view type;
    std::string_view defaultValue; ///< a Python literal ("None", "[1, 1]", "\"valid\""); empty if it is required
    bool keywordOnly = false;
    bool written = false; ///< changed in place, as `out` is
};

/// One overload of an operator.
struct Schema {
    std::string_view name;     ///< "aten::add"
    std::string_view overload; ///< empty for the default one
    std::vector<Argument> arguments;
    std::vector<Argument> results;
    bool moreArguments = false; ///< any number may follow those listed
    bool moreResults = false;

    /// Null if there is none of that name.
    [[nodiscard]] const Argument* argument(std::string_view argumentName) const;
};

/// An operator's overloads, in the order in which TorchScript tries them; none if it is not in the table.
[[nodiscard]] std::span<const Schema> findSchemas(std::string_view name);

/// The overload "default" is the one with no name. Null if it is not in the table.
[[nodiscard]] const Schema* findSchema(std::string_view name, std::string_view overload);

} // namespace netlens::torch
