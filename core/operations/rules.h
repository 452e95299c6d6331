#pragma once

#include "core/operations/call.h"
#include "core/operations/results.h"

namespace netlens {

namespace ops {
struct Fusion;
}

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

    /// Gives the operator's result; for several, a list of them. Null if they cannot be inferred.
    shapes::Fact (*shape)(const shapes::Call&) = nullptr;
    /// Twice the multiply-adds. Null for an operator that has no convolution or matrix product in it. Arguments that
    /// are values have their types but no content.
    shapes::Int (*flops)(const shapes::Call&) = nullptr;
    Effect effect = Effect::None;
    /// Whether floating-point types inside its subgraphs are chosen at run time, so that no rule can tell them.
    bool mixesPrecision = false;
    /// Whether it runs at most one of its subgraphs, and that one once, as an `if` does.
    bool branches = false;
    /// Whether it runs each of its subgraphs once. An operator with subgraphs that does neither counts as a loop.
    bool runsOnce = false;
    /// For control flow without subgraphs: whether it can keep other nodes of its graph from running, and whether it
    /// can make them run again.
    bool skipsNodes = false;
    bool repeatsNodes = false;

    /// The node as a neutral operation. Null if the operator is none.
    ops::Operation (*operation)(const shapes::Call&) = nullptr;
    ops::Function function = ops::Function::Other;
    /// Whether the operator does more than that operation, such as an activation or a requantization of its result.
    bool fused = false;
    std::optional<Category> category;
    /// The index in `ops::Operation` of what `operation` gives. It tells the kind without reading a node's arguments.
    std::size_t operationIndex = std::variant_npos;
    /// What a compiler fused into a node, in order. Null if there never is anything.
    std::vector<ops::Fusion> (*fusions)(const shapes::Call&) = nullptr;
    /// Whether its results depend only on the shapes and types of its arguments, and not on their elements.
    bool readsOnlyTypes = false;
    /// Whether it draws random numbers.
    bool random = false;
    /// Whether it repeats each element in place along one axis, as `repeat_interleave` does.
    bool repeatsElements = false;
    /// The attributes that `operation` need not read, since they change no result, as words for `matchesAnyWord`:
    /// "momentum", or "training=False" if only one value is harmless. Any other attribute that it does not read leaves
    /// a comparison undecided, unless that attribute is None, false, zero or empty.
    std::string_view harmless;

    // Copies with one thing changed, for the rows of a table.
    [[nodiscard]] OperatorRules withShape(decltype(shape) rule) const;
    [[nodiscard]] OperatorRules withFlops(decltype(flops) rule) const;
    [[nodiscard]] OperatorRules withEffect(Effect other) const;
    [[nodiscard]] OperatorRules inCategory(Category other) const;
    [[nodiscard]] OperatorRules asFused() const;
    [[nodiscard]] OperatorRules withFusions(decltype(fusions) rule) const;
    [[nodiscard]] OperatorRules readingOnlyTypes() const;
};

namespace ops {

template <typename Op>
concept HasProducts = requires(const Op& op) {
    flopsOf(op, Fact());
};

/// The operation that a node is. Nothing if its operator is none, or if arguments that decide it are not known.
[[nodiscard]] std::optional<Operation> operationOf(const Call& call);

/// The `OperatorRules::function` of a node's operator.
[[nodiscard]] Function functionOf(const Call& call);

/// The rules of an operator that `Read` turns into an operation: its category, and its FLOPs from the shapes that the
/// model has. They infer no shapes.
template <auto Read>
[[nodiscard]] OperatorRules describedAs(Function function = Function::Other) {
    using Op = std::invoke_result_t<decltype(Read), const Call&>;
    OperatorRules rules{.operation = [](const Call& call) { return Operation(Read(call)); }, .function = function};
    rules.operationIndex = kOperationIndex<Op>;
    rules.category = std::is_same_v<Op, Elementwise> ? categoryOfElementwise(function) : Op::kCategory;
    if constexpr (HasProducts<Op>) {
        rules.flops = [](const Call& call) { return flopsOf(Read(call), call.output()); };
    }
    return rules;
}

/// The same with the operation's shape rule. Results beyond the operation's own stay unknown.
template <auto Read>
[[nodiscard]] OperatorRules inferredAs(Function function = Function::Other) {
    OperatorRules rules = describedAs<Read>(function);
    rules.shape = [](const Call& call) {
        Fact result = resultOf(Read(call));
        return result.isTensor() && call.outputCount() > 1 ? call.results({std::move(result)}) : result;
    };
    if constexpr (HasProducts<std::invoke_result_t<decltype(Read), const Call&>>) {
        rules.flops = [](const Call& call) {
            const auto op = Read(call);
            const Fact stored = call.output();
            return flopsOf(op, stored.shape ? stored : ifKnown([&] { return resultOf(op); }).value_or(Fact()));
        };
    }
    return rules;
}

} // namespace ops
} // namespace netlens
