#pragma once

#include "core/model/builder.h"
#include "formats/pytorch/operators/schema.h"

// Calls of PyTorch operators, as kernels and Vulkan graphs store them: by position, without names.
namespace netlens::executorch {

struct Callee {
    OperatorId op = kNone;
    const torch::Schema* schema = nullptr; ///< null if the operator is not in the table

    [[nodiscard]] const torch::Argument* argument(std::size_t position) const {
        return schema != nullptr && position < schema->arguments.size() ? &schema->arguments[position] : nullptr;
    }
    /// The argument's name in the schema, or else its position as text.
    [[nodiscard]] Str argumentName(std::size_t position, ModelBuilder& builder) const;
};

/// Warns if the operator is not in the table.
[[nodiscard]] Callee findCallee(std::string_view name, std::string_view overload, ModelBuilder& builder);

/// One argument of a call. A list that mixes computed and constant items has both `values` and a `literal`.
struct CallArgument {
    IdList values;
    std::optional<Datum> literal;
};

/// Gives `node` an input for the argument's values and an attribute for its literal.
void addArgument(Node& node, const Callee& callee, std::size_t position, CallArgument argument, ModelBuilder& builder);

} // namespace netlens::executorch
