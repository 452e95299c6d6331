#pragma once

#include "core/analysis/shapes/call.h"

#include <string>
#include <unordered_map>

namespace netlens {

/// What a plugin attaches to an operator through its `OperatorCatalog`. A rule that cannot be sure throws
/// `shapes::Undecided`, or indexes with `at`.
struct OperatorRules {
    /// What the operator does to its first argument, beyond reading it.
    enum class Effect : std::uint8_t {
        None,
        Aliases, ///< the result may be that argument, a view of it, an item of it, or a list that holds it
        WritesElements,
        ChangesShape,
        ChangesList,
    };

    /// The operator's result; for several, a list of them. Null if results are only known where the file stores them.
    shapes::Fact (*shape)(const shapes::Call&) = nullptr;
    /// Twice the multiply-adds. Null for an operator that has no convolution or matrix product in it. Arguments that
    /// are values have their types but no content.
    shapes::Int (*flops)(const shapes::Call&) = nullptr;
    Effect effect = Effect::None;
    /// Whether floating-point types inside its subgraphs are chosen at run time, so that no rule can tell them.
    bool mixesPrecision = false;
    /// Whether it runs one of its subgraphs at most, once.
    bool branches = false;
    /// Whether it runs each of its subgraphs once. An operator with subgraphs that does neither counts as a loop.
    bool runsOnce = false;
    /// For control flow without subgraphs: whether it can keep other nodes of its graph from running, and whether it
    /// can make them run again.
    bool skipsNodes = false;
    bool repeatsNodes = false;
};

namespace shapes {

/// Operators, separated by spaces, that follow the same rules.
struct RuleRow {
    std::string_view names;
    OperatorRules rules;
};
using RuleRows = std::vector<RuleRow>;

class RuleTable {
public:
    explicit RuleTable(std::initializer_list<RuleRows> parts);
    /// Null if there is none.
    [[nodiscard]] const OperatorRules* find(std::string_view name) const;

private:
    std::unordered_map<std::string_view, OperatorRules> m_rules;
};

} // namespace shapes
} // namespace netlens
