#pragma once

#include "core/model/builder.h"
#include "formats/common/glossary/manual.h"

#include <map>

namespace netlens::glossary {

/// Names ports, for formats whose files know them by position alone.
class PortNamer {
public:
    PortNamer(Manual manual, ModelBuilder& builder) : m_manual(manual), m_builder(builder) {}

    /// Sets the node's ports. `kNone` is an omitted operand, whose port stays empty and so keeps the others in place.
    void connect(Node& node, std::span<const ValueId> inputs, std::span<const ValueId> outputs,
                 std::int64_t operatorSet = 0);

private:
    struct Names {
        std::vector<ManualWord> inputs;
        std::vector<ManualWord> outputs;
    };

    const Names& namesOf(OperatorId op, std::int64_t operatorSet);
    std::vector<Port> makePorts(std::span<const ManualWord> names, std::string_view side,
                                std::span<const ValueId> values);

    Manual m_manual;
    ModelBuilder& m_builder;
    std::map<std::pair<OperatorId, std::int64_t>, Names> m_known;
};

/// The name of a port that has none: "input" if it is alone, else "input0", "input1".
[[nodiscard]] Str positionalName(std::string_view side, std::size_t index, std::size_t count, ModelBuilder& builder);

/// A port for each value, with its `positionalName`.
[[nodiscard]] std::vector<Port> positionalPorts(std::string_view side, const std::vector<ValueId>& values,
                                                ModelBuilder& builder);

} // namespace netlens::glossary
