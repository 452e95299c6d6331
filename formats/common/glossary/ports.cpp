#include "formats/common/glossary/ports.h"

#include "core/base/text.h"
#include "core/base/words.h"

#include <algorithm>

namespace netlens::glossary {

void PortNamer::connect(Node& node, std::span<const ValueId> inputs, std::span<const ValueId> outputs) {
    const PortNames& names = namesOf(node.op);
    node.inputs = makePorts(names.inputs, "input", inputs);
    node.outputs = makePorts(names.outputs, "output", outputs);
}

const PortNames& PortNamer::namesOf(OperatorId op) {
    const auto [entry, added] = m_known.try_emplace(op);
    if (added) {
        const Str name = m_builder.model().operators[op].name;
        const auto found = std::ranges::find_if(
            m_table, [&](const PortNames& row) { return matchesAnyWord(row.operators, name, Spelling::Loose); });
        if (found != m_table.end()) entry->second = *found;
    }
    return entry->second;
}

std::vector<Port> PortNamer::makePorts(std::string_view names, std::string_view side, std::span<const ValueId> values) {
    std::vector<Port> ports;
    bool inList = false;
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (!inList) {
            std::string_view name = takeUntil(names, ' ');
            inList = name.ends_with('*');
            name.remove_suffix(inList ? 1 : 0);
            ports.push_back(
                {name.empty() ? positionalName(side, index, values.size(), m_builder) : m_builder.intern(name)});
        }
        if (values[index] != kNone) ports.back().values.push_back(values[index]);
    }
    return ports;
}

Str positionalName(std::string_view side, std::size_t index, std::size_t count, ModelBuilder& builder) {
    return count == 1 ? builder.intern(side) : builder.intern(fmt::format("{}{}", side, index));
}

} // namespace netlens::glossary
