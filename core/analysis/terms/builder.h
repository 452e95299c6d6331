#pragma once

#include "core/analysis/terms/computation.h"

#include <unordered_map>

namespace netlens::terms {

[[nodiscard]] Operand operandOf(Constant constant);
[[nodiscard]] Operand operandOf(Approximate number);
[[nodiscard]] Operand exactOperand(double number);
[[nodiscard]] Operand named(Operand operand, Str name);
[[nodiscard]] Operand reshaped(Operand operand, Extents shape);
[[nodiscard]] Argument argumentOf(Str name, const Extents& numbers, bool followsSizes = false);
[[nodiscard]] Extents joined(Extents front, std::span<const std::int64_t> back);

/// Adds terms to a computation, each distinct one once. Its functions, and those that take one, throw
/// `shapes::Undecided` for what they cannot express.
class Builder {
public:
    explicit Builder(Computation& computation) : m_computation(computation) {}

    /// Terms come from this node until the next call.
    void setNode(NodeId node) { m_node = node; }
    [[nodiscard]] NodeId node() const { return m_node; }
    /// It is not valid after the next term is added.
    [[nodiscard]] const Term& term(const Operand& operand) const { return m_computation.terms[operand.term]; }
    [[nodiscard]] bool is(const Operand& operand, Term::Kind kind, Function function) const;

    /// Gives the term's whole result.
    [[nodiscard]] Operand add(Term term);
    /// Adds a term that makes `width` elements of each row of its first `count` operands, and gives [rows, width].
    [[nodiscard]] Operand addRows(Term term, std::size_t count, std::int64_t width);
    /// Adds a term that makes the sizes `sizes` of these axes of its first operand, and gives it with the axes in
    /// place.
    [[nodiscard]] Operand addAlong(Term term, const Extents& axes, const Extents& sizes);

    [[nodiscard]] Operand viewed(Operand operand, const View& outer);
    [[nodiscard]] Operand transposed(const Operand& operand, const Extents& order);
    [[nodiscard]] Operand expanded(const Operand& operand, const Extents& shape);
    [[nodiscard]] Operand movedAxis(const Operand& operand, std::int64_t from, std::int64_t to);
    /// As [rows, those axes...].
    [[nodiscard]] Operand asRows(const Operand& operand, const Extents& axes);
    /// Notes for the reader of a report that the present node rearranged the operand.
    [[nodiscard]] Operand withStep(Operand operand, Str name, Extents numbers);

    /// Notes it for the present node, unless its operand is a constant.
    void assume(Assumption assumption);

    /// Pays for working out this many elements of constants. It throws once the graph has had its share.
    void spend(std::int64_t elements);
    /// Pays for a result of `apply`, if it was so long an expression that it had to be worked out.
    [[nodiscard]] Constant paidFor(Constant constant);
    /// Reads only as far as it takes to tell.
    [[nodiscard]] bool isEverywhere(const Constant& constant, double number);

private:
    Computation& m_computation;
    std::unordered_map<std::uint64_t, TermId> m_known;
    NodeId m_node = kNone;
    std::int64_t m_spent = 0;
};

} // namespace netlens::terms
