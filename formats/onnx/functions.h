#pragma once

#include "core/model/builder.h"
#include "onnx.pb.h"

#include <map>

namespace netlens::onnx {

/// One call of a local function, whose body is being read.
struct FunctionCall {
    const pb::Function* function = nullptr;
    /// By name: the caller's attributes, and the function's defaults.
    std::unordered_map<std::string_view, const pb::Attribute*> attributes;
    const FunctionCall* caller = nullptr;
};

/// A model's local functions. Each call gets a copy of the body, and calls within calls multiply, so there is a budget.
class Functions {
public:
    Functions(const pb::Model& model, ModelBuilder& builder);

    /// What `node` calls, if it is a local function and its body is to be shown; `caller` may be null.
    [[nodiscard]] std::optional<FunctionCall> callOf(const pb::Node& node, const FunctionCall* caller);

    /// `attribute` itself, or what it refers to in `call`. Null if the caller left that out.
    [[nodiscard]] const pb::Attribute* resolve(const pb::Attribute& attribute, const FunctionCall* call);

    /// Counts the memory that a copy of `node` takes.
    void chargeFor(const Node& node);

private:
    /// Charges for the values and graphs that were added since the last call. Warns if the budget is running low.
    bool withinBudget();

    using Key = std::tuple<std::string_view, std::string_view, std::string_view>; ///< domain, name, overload
    std::map<Key, const pb::Function*> m_functions;
    ModelBuilder& m_builder;
    std::uint64_t m_chargedForValues = 0; ///< bytes of the values and graphs so far
};

} // namespace netlens::onnx
