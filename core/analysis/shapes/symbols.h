#pragma once

#include "core/operations/fact.h"

#include <unordered_map>

namespace netlens::shapes {

/// The sizes that the inputs of a top-level graph give to the symbols in the file's types.
class SymbolSizes {
public:
    SymbolSizes() = default;
    /// Throws `Error` if an input contradicts its stored type, exceeds a bound or lies outside a symbol's range.
    SymbolSizes(const Model& model, const Graph& graph, const Facts& inputs);

    /// `size`, or what the inputs make of it if it is a symbol.
    [[nodiscard]] Int substitute(const Int& size) const;

private:
    void bindInput(const Model& model, const Graph& graph, ValueId input, const Fact& given);

    std::unordered_map<std::string_view, Int> m_sizes;
};

} // namespace netlens::shapes
