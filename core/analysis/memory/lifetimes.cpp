#include "core/analysis/memory/lifetimes.h"

#include "core/base/saturate.h"

namespace netlens {

std::optional<std::uint64_t> bytesOf(const Type& type) {
    if (!type.other.empty()) return 0;
    if (!type.shape || type.dtype.bits == 0) return std::nullopt;
    std::uint64_t bits = type.dtype.bits;
    for (const Dim& dim : *type.shape) {
        if (!dim.isStatic()) return std::nullopt;
        bits = saturatingMultiply(bits, dim.size);
    }
    return saturatingAdd(bits, 7) / 8;
}

void Lifetimes::addStep(NodeId node) {
    m_plan.steps.push_back(node);
    for (const Port& port : m_model.nodes[node].inputs) {
        for (const ValueId value : port.values) use(value);
    }
}

void Lifetimes::allocate(ValueId value, std::uint64_t offset, std::uint64_t size) {
    if (size == 0) return;
    if (value != kNone) m_blocks[value] = m_plan.blocks.size();
    m_plan.blocks.push_back({value, 0, offset, size, step(), step()});
}

void Lifetimes::share(ValueId value, ValueId owner) {
    if (const std::uint32_t block = indexOfBlock(owner); block != kNone) m_blocks[value] = block;
}

void Lifetimes::use(ValueId value) {
    if (const std::uint32_t block = indexOfBlock(value); block != kNone) m_plan.blocks[block].lastStep = step();
}

std::uint32_t Lifetimes::indexOfBlock(ValueId value) const {
    const auto found = m_blocks.find(value);
    return found != m_blocks.end() ? found->second : kNone;
}

const MemoryPlan::Block* Lifetimes::blockOf(ValueId value) const {
    const std::uint32_t block = indexOfBlock(value);
    return block != kNone ? &m_plan.blocks[block] : nullptr;
}

MemoryPlan Lifetimes::finish(const Graph& graph, MemoryPlan::Arena arena) && {
    if (m_plan.steps.empty() || m_plan.blocks.empty()) return {};
    for (const ValueId output : graph.outputs) use(output);
    for (const SignatureEntry& output : graph.signature.outputs) use(output.value);
    m_plan.arenas = {arena};
    return std::move(m_plan);
}

} // namespace netlens
