#include "formats/executorch/method/memory.h"

namespace netlens::executorch {
namespace {

constexpr std::int8_t kCudaDevice = 1;

std::vector<MemoryPlan::Arena> arenasOf(const pte::ExecutionPlan& plan, Reading& reading) {
    const flat::Items sizes(plan.arena_sizes());
    chargeItems(sizes.size() * kObjectItems);
    std::vector<MemoryPlan::Arena> arenas;
    for (std::size_t id = 1; id < sizes.size(); ++id) {
        arenas.push_back({reading.builder.intern(Text::tr("Arena {}", id)),
                          static_cast<std::uint64_t>(std::max<std::int64_t>(sizes[id], 0))});
    }
    for (const pte::ArenaDevice* device : flat::Items(plan.arena_devices())) {
        const std::int64_t id = device->arena();
        if (device->type() != kCudaDevice || id < 1 || static_cast<std::size_t>(id) > arenas.size()) continue;
        arenas[id - 1].name = reading.builder.intern(Text::tr("Arena {0} (cuda:{1})", id, int{device->index()}));
    }
    return arenas;
}

} // namespace

MemoryTracker::MemoryTracker(const Plan& plan, Reading& reading)
    : m_reading(reading), m_firstValue(static_cast<ValueId>(reading.builder.model().values.size())) {
    m_memory.arenas = arenasOf(plan.table(), reading);
    m_memory.steps.assign(plan.instructions().size(), kNone);
}

void MemoryTracker::allocate(ValueId value, const Place& place, Step step) {
    if (m_memory.steps.empty()) return;
    const std::uint32_t arena = place.arena - 1;
    const std::uint64_t room = arena < m_memory.arenas.size() ? m_memory.arenas[arena].size : 0;
    if (arena >= m_memory.arenas.size() || place.offset > room || place.size > room - place.offset) {
        m_reading.builder.remark(Text::tr("A tensor lies outside its arena, and is left out of the memory plan."));
        return;
    }
    m_memory.blocks.push_back({value, arena, place.offset, place.size, clamped(step), clamped(step)});
    assign(value, static_cast<std::uint32_t>(m_memory.blocks.size() - 1));
}

bool MemoryTracker::share(ValueId value, ValueId owner, Step step) {
    const std::uint32_t block = blockOf(owner);
    if (block == kNone) return false;
    assign(value, block);
    use(value, step);
    return true;
}

void MemoryTracker::use(ValueId value, Step step) {
    const std::uint32_t block = blockOf(value);
    if (block == kNone) return;
    Step& last = m_memory.blocks[block].lastStep;
    last = std::max(last, clamped(step));
    m_used.push_back(block);
}

bool MemoryTracker::isLive(ValueId value, Step step) const {
    const std::uint32_t block = blockOf(value);
    return block != kNone && m_memory.blocks[block].lastStep >= step;
}

void MemoryTracker::endLoop(LoopStart start, Step last) {
    chargeItems(m_used.size() - start.uses);
    for (const std::uint32_t block : std::span(m_used).subspan(start.uses)) {
        if (block < start.blocks) m_memory.blocks[block].lastStep = std::max(m_memory.blocks[block].lastStep, last);
    }
}

std::uint32_t MemoryTracker::blockOf(ValueId value) const {
    return value - m_firstValue < m_blocks.size() ? m_blocks[value - m_firstValue] : kNone;
}

void MemoryTracker::assign(ValueId value, std::uint32_t block) {
    if (value - m_firstValue >= m_blocks.size()) m_blocks.resize(value - m_firstValue + 1, kNone);
    m_blocks[value - m_firstValue] = block;
    const MemoryPlan::Block& place = m_memory.blocks[block];
    Attributes& properties = m_reading.builder.value(value).properties;
    properties.reserve(3);
    properties.push_back({Label::of("Arena"), std::int64_t{place.arena} + 1});
    properties.push_back({Label::of("Offset"), static_cast<std::int64_t>(place.offset)});
    properties.push_back({Label::of("Size"), ByteCount{place.size}});
}

Step MemoryTracker::clamped(Step step) const {
    return std::min(step, static_cast<Step>(m_memory.steps.size() - 1));
}

} // namespace netlens::executorch
