#pragma once

#include "core/analysis/lifting/dataflow.h"
#include "core/analysis/terms/builder.h"

#include <set>

namespace netlens::terms {

/// The sizes, if all are known. Throws `shapes::Undecided` otherwise, as the functions below do.
[[nodiscard]] Extents extentsOf(const shapes::Sizes& sizes);

/// The operands that a graph's values stand for. A value has the shape that its author gave it, whatever the layout
/// that a compiler chose.
class Values {
public:
    Values(lifting::Dataflow& flow, Builder& builder, Computation& computation);

    /// Follows a value to the one that it stands for: across the borders of wrappers, and of branches whose arm is
    /// known.
    [[nodiscard]] ValueId resolve(ValueId value) const;
    [[nodiscard]] std::optional<Extents> shapeOf(ValueId value) const;
    /// Whether inference found the numbers of a value that is made of sizes.
    [[nodiscard]] bool isKnownSize(ValueId value) const;
    /// The numbers that inference found for the fact, whatever they are made of.
    [[nodiscard]] static std::optional<Operand> knownNumbers(const shapes::Fact& fact);

    /// The value's operand. If its shape is not known, it counts as a single element.
    [[nodiscard]] Operand anyOperand(ValueId value);
    /// The same, but it throws if the shape is not known, and notes that the value was read.
    [[nodiscard]] Operand operand(ValueId value);
    /// An operand of an operation, with its axes in the order and the shape that the fact gives them.
    [[nodiscard]] Operand operand(const shapes::Fact& fact);
    [[nodiscard]] std::optional<Operand> optionalOperand(const shapes::Fact& fact);
    [[nodiscard]] Approximate number(const shapes::Fact& fact);
    void define(ValueId value, Operand operand);
    /// After a write in place: later nodes that read the value get `operand`.
    void overwrite(ValueId value, Operand operand) { m_overwritten.insert_or_assign(value, std::move(operand)); }

    /// Call it before a node's operands are asked for. From then on it notes which values are read.
    void startNode(NodeId node);
    [[nodiscard]] bool wasRead(ValueId value) const;

private:
    [[nodiscard]] Operand undefinedOperand(ValueId value);

    lifting::Dataflow& m_flow;
    const Model& m_model;
    Builder& m_builder;
    Computation& m_computation;
    std::vector<bool> m_lacksShape; ///< by value
    std::unordered_map<ValueId, Operand> m_overwritten;
    std::set<ValueId> m_read;
    bool m_inHalfPrecision = false; ///< whether the present node's result has 16 bits, so that its literals may too
};

} // namespace netlens::terms
