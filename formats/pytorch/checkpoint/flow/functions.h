#pragma once

#include "formats/pytorch/checkpoint/flow/operand.h"

// Reads what Python code calls as the operators that it stands for.
namespace netlens::pytorch {

struct FunctionCall {
    std::string op; ///< for `functionInfo`
    std::string_view overload;
    CallArguments arguments; ///< all named
    /// The type of each result as schemas spell it; empty for a tensor, or where it is not known.
    std::vector<std::string_view> results = {{}};
    bool givesFirstResult = false; ///< the Python function returns only the operator's first result
};

/// `name` is as the code spells it: "torch.nn.functional.relu". What is not PyTorch's keeps that name.
[[nodiscard]] FunctionCall readFunction(std::string_view name, CallArguments arguments, ModelBuilder& builder);
/// The first argument is the object.
[[nodiscard]] FunctionCall readMethod(std::string_view name, CallArguments arguments, ModelBuilder& builder);
[[nodiscard]] FunctionCall readProperty(std::string_view name, Operand object, ModelBuilder& builder);
/// A Python operator. `name` is as in `Code` ("add"), or "getitem" or "setitem" for an object and its index.
[[nodiscard]] FunctionCall readOperator(std::string_view name, std::vector<Operand> operands, ModelBuilder& builder);

} // namespace netlens::pytorch
