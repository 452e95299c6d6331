#pragma once

#include "core/operations/fact.h"

#include <map>
#include <set>

namespace netlens::shapes {

/// The sizes that the inputs of a top-level graph give to the symbols in the file's types.
class SymbolSizes {
public:
    SymbolSizes() = default;
    /// Throws `Error` if an input contradicts its stored type, exceeds a bound or lies outside a symbol's range.
    SymbolSizes(const Model& model, const Graph& graph, const Facts& inputs);

    /// Binds nothing, and knows the names in the inputs of every top-level graph.
    [[nodiscard]] static SymbolSizes ofAllInputs(const Model& model);

    /// A size from the file's types, with each symbol replaced by the size that the inputs give it.
    [[nodiscard]] Int substitute(const Int& size) const;
    /// Whether a size is a number, or a formula of only the names that the inputs have.
    [[nodiscard]] bool followsFromInputs(const Int& size) const;

private:
    void bindInput(const Model& model, const Graph& graph, ValueId input, const Fact& given);

    void noteNames(const Fact& input);

    std::map<std::string, Int, std::less<>> m_sizes; ///< by name or formula
    std::set<std::string, std::less<>> m_inputNames;
};

} // namespace netlens::shapes
