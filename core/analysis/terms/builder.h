#pragma once

#include "core/analysis/terms/computation.h"

#include <functional>
#include <unordered_map>

namespace netlens::terms {

[[nodiscard]] Operand operandOf(Constant constant);
[[nodiscard]] Operand operandOf(Approximate number);
[[nodiscard]] Operand exactOperand(double number);
[[nodiscard]] Operand named(Operand operand, Str name);
[[nodiscard]] Operand reshaped(Operand operand, Extents shape);
[[nodiscard]] Argument argumentOf(Str name, const Extents& numbers, bool followsSizes = false);
/// Concatenates two lists of sizes.
[[nodiscard]] Extents joined(Extents front, std::span<const std::int64_t> back);

/// Adds terms to a computation, each distinct one once. Its functions, and those that take one, throw
/// `shapes::Undecided` for what they cannot express.
class Builder {
public:
    explicit Builder(Computation& computation) : m_computation(computation) {}

    /// Sets the present node, to which the terms that are added from now on belong.
    void setNode(NodeId node) { m_node = node; }
    [[nodiscard]] NodeId node() const { return m_node; }
    /// The term that an operand reads, which must not be a constant. Adding a term invalidates the reference.
    [[nodiscard]] const Term& term(const Operand& operand) const { return m_computation.terms[operand.term]; }
    /// Whether the operand reads a term of this kind and function, about which there is no doubt.
    [[nodiscard]] bool is(const Operand& operand, Term::Kind kind, Function function) const;

    /// Gives the term's whole result.
    [[nodiscard]] Operand add(Term term);
    /// Adds a term that computes `width` elements from each row of its first `count` operands, and gives its result as
    /// [rows, width]. The term gets its rows in their canonical order, and the result's view undoes that.
    [[nodiscard]] Operand addRows(Term term, std::size_t count, std::int64_t width);
    /// Adds a term that works along `axes` of its first operand, or of all operands of a concatenation, and changes the
    /// sizes of those axes to `sizes`. The result has its axes in the operand's order.
    [[nodiscard]] Operand addAlong(Term term, const Extents& axes, const Extents& sizes);

    /// The view `outer` of the operand. Where strides cannot describe that, it adds a `Copy` term.
    [[nodiscard]] Operand viewed(Operand operand, const View& outer);
    [[nodiscard]] Operand transposed(const Operand& operand, const Extents& order);
    [[nodiscard]] Operand expanded(const Operand& operand, const Extents& shape);
    [[nodiscard]] Operand movedAxis(const Operand& operand, std::int64_t from, std::int64_t to);
    /// Moves `axes` to the end, and merges all others into one: [rows, axes...].
    [[nodiscard]] Operand asRows(const Operand& operand, const Extents& axes);
    /// Records that the present node rearranged the operand, so that a report can name the step.
    [[nodiscard]] Operand withStep(Operand operand, Str name, Extents numbers);

    /// Records an assumption of the present node. One about a constant is dropped.
    void assume(Assumption assumption);

    /// Charges the graph's budget for evaluating this many elements of constants. Throws if they are too many at once,
    /// or if the budget is used up.
    void spend(std::int64_t elements);
    /// Throws if the budget is used up.
    void requireBudget() { spend(0); }
    /// Passes on a result of `apply`, and charges the budget if its expression was so long that it was evaluated.
    [[nodiscard]] Constant paidFor(Constant constant);
    /// Whether all elements pass `test`. It stops reading soon after one that does not. False if they are too many.
    [[nodiscard]] bool allOf(const Constant& constant, const std::function<bool(Approximate)>& test);
    [[nodiscard]] bool isEverywhere(const Constant& constant, double number);

private:
    Computation& m_computation;
    std::unordered_map<std::uint64_t, TermId> m_known;
    NodeId m_node = kNone;
    std::int64_t m_spent = 0;
};

} // namespace netlens::terms
