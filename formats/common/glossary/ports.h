#pragma once

#include "core/model/builder.h"

#include <span>

namespace netlens::glossary {

/// What the positions of some operators' operands and results are called. All three are separated by spaces. A last
/// name that ends in `*` takes all remaining values as a list.
struct PortNames {
    std::string_view operators;
    std::string_view inputs;
    std::string_view outputs;
};

/// Names ports, for formats whose files know them by position alone.
class PortNamer {
public:
    PortNamer(std::span<const PortNames> table, ModelBuilder& builder) : m_table(table), m_builder(builder) {}

    /// Sets the node's ports. `kNone` is an omitted operand, whose port stays empty and so keeps the others in place.
    void connect(Node& node, std::span<const ValueId> inputs, std::span<const ValueId> outputs);

private:
    const PortNames& namesOf(OperatorId op);
    std::vector<Port> makePorts(std::string_view names, std::string_view side, std::span<const ValueId> values);

    std::span<const PortNames> m_table;
    ModelBuilder& m_builder;
    std::unordered_map<OperatorId, PortNames> m_known;
};

/// The name of a port that has none: "input" if it is alone, else "input0", "input1".
[[nodiscard]] Str positionalName(std::string_view side, std::size_t index, std::size_t count, ModelBuilder& builder);

} // namespace netlens::glossary
