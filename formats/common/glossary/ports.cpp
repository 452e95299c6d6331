#include "formats/common/glossary/ports.h"

#include "core/base/text.h"

namespace netlens::glossary {

void PortNamer::connect(Node& node, std::span<const ValueId> inputs, std::span<const ValueId> outputs,
                        std::int64_t operatorSet) {
    const Names& names = namesOf(node.op, operatorSet);
    node.inputs = makePorts(names.inputs, "input", inputs);
    node.outputs = makePorts(names.outputs, "output", outputs);
}

const PortNamer::Names& PortNamer::namesOf(OperatorId op, std::int64_t operatorSet) {
    const auto [entry, added] = m_known.try_emplace({op, operatorSet});
    if (const ManualRow* row = added ? m_manual.find(m_builder.model().operators[op].name).row : nullptr)
        entry->second = {parseWords(row->inputs, operatorSet), parseWords(row->outputs, operatorSet)};
    return entry->second;
}

std::vector<Port> PortNamer::makePorts(std::span<const ManualWord> names, std::string_view side,
                                       std::span<const ValueId> values) {
    std::vector<Port> ports;
    ports.reserve(names.empty() || !names.back().isList ? values.size() : std::min(values.size(), names.size()));
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (index < names.size()) {
            ports.push_back({m_builder.intern(names[index].name)});
        } else if (names.empty() || !names.back().isList) {
            ports.push_back({positionalName(side, index, values.size(), m_builder)});
        }
        if (values[index] != kNone) ports.back().values.push_back(values[index]);
    }
    return ports;
}

Str positionalName(std::string_view side, std::size_t index, std::size_t count, ModelBuilder& builder) {
    return count == 1 ? builder.intern(side) : builder.intern(fmt::format("{}{}", side, index));
}

std::vector<Port> positionalPorts(std::string_view side, const std::vector<ValueId>& values, ModelBuilder& builder) {
    std::vector<Port> ports;
    ports.reserve(values.size());
    for (const ValueId value : values)
        ports.push_back({positionalName(side, ports.size(), values.size(), builder), {value}});
    return ports;
}

} // namespace netlens::glossary
