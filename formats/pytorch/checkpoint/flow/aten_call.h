#pragma once

#include "core/operations/call.h"

namespace netlens::pytorch {

/// A made-up call of an ATen operator, outside the model. It lets a layer or a Python function use that operator's
/// rules for shapes and FLOPs.
class AtenCall {
public:
    /// `name` has no namespace.
    explicit AtenCall(std::string_view name);

    /// Sets an argument, in place of any earlier one of that name.
    AtenCall& with(Str name, shapes::Fact argument) { return withList(name, {std::move(argument)}); }
    AtenCall& withList(Str name, const shapes::Facts& values);

    // These throw as the operator's rules do.
    [[nodiscard]] shapes::Fact result() const;
    [[nodiscard]] shapes::Int flops() const;

private:
    Model m_model; ///< has only the operator, and a value for each fact
    Node m_node;
    shapes::Facts m_facts;
};

} // namespace netlens::pytorch
