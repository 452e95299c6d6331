#include "formats/executorch/method/dataflow.h"

#include "core/model/describe.h"
#include "formats/executorch/catalog.h"
#include "formats/executorch/tensors.h"

namespace netlens::executorch {
namespace {

Str typeNameOf(pte::Content kind) {
    switch (kind) {
    case pte::Content::Int: return "int";
    case pte::Content::Bool: return "bool";
    case pte::Content::Double: return "float";
    case pte::Content::String: return "str";
    case pte::Content::IntList: return "List[int]";
    case pte::Content::DoubleList: return "List[float]";
    case pte::Content::BoolList: return "List[bool]";
    case pte::Content::TensorList: return "List[Tensor]";
    case pte::Content::OptionalTensorList: return "List[Optional[Tensor]]";
    default: return "None";
    }
}

} // namespace

Dataflow::Dataflow(const Plan& plan, Reading& reading, StoredTensors& stored, GraphId graph)
    : m_plan(plan), m_reading(reading), m_builder(reading.builder), m_memory(plan, reading), m_graph(graph),
      m_slots(plan.slotCount()), m_cells(plan.slotCount()) {
    // A view adds a node that has no instruction. Most slots are numbers, which get no value.
    m_builder.reserve(plan.instructions().size() * 3 / 2, plan.instructions().size() * 2);
    describeTensors(stored);
    nameSlots(plan.inputs(), "input");
    nameSlots(plan.outputs(), "output");
    for (const SlotId input : plan.inputs()) {
        for (const SlotId slot : plan.members(input)) {
            if (slot != kNone && held(slot) == kNone) write(slot);
        }
    }
    addBuffers();
}

void Dataflow::describeTensors(StoredTensors& stored) {
    // An empty tensor takes no room, so the planner may give it the address of one that is in use.
    std::map<std::tuple<std::uint32_t, std::uint64_t, bool>, std::uint32_t> addresses;
    for (SlotId slot = 0; slot < m_slots.size(); ++slot) {
        const pte::Tensor* table = m_plan.tensor(slot);
        if (table == nullptr) continue;
        m_reading.progress.checkCancelled();
        SlotState& state = m_slots[slot];
        state.type = m_builder.addType(typeOfTensor(*table, m_reading));
        if (table->storage_offset() != 0 || table->layout() != 0)
            m_builder.warn(Text::tr("A tensor has a layout or an offset that ExecuTorch does not define."));
        if (hasStoredData(*table)) state.stored = stored.find(*table);
        if (const pte::Allocation* allocation = table->allocation()) {
            const std::uint64_t offset = allocation->offset_low() + (std::uint64_t{allocation->offset_high()} << 32U);
            state.place = {allocation->arena(), offset, describeTensor(*table).byteCount()};
            const auto next = static_cast<std::uint32_t>(m_slots.size() + addresses.size());
            state.addressCell =
                addresses.try_emplace({state.place.arena, offset, state.place.size == 0}, next).first->second;
        }
    }
    m_cells.resize(m_slots.size() + addresses.size());
}

void Dataflow::nameSlots(const std::vector<SlotId>& slots, std::string_view prefix) {
    for (std::size_t index = 0; index < slots.size(); ++index) {
        Str& name = m_slots[slots[index]].name;
        if (name.empty()) name = uniqueName(fmt::format("{}_{}", prefix, index), slots[index]);
    }
}

/// A buffer often has neither name nor initial value, but the exporter lists buffers before the user's inputs.
void Dataflow::addBuffers() {
    const SlotId firstInput = m_plan.inputs().empty() ? 0 : std::ranges::min(m_plan.inputs());
    std::vector<bool> computed(m_slots.size());
    for (const Instruction& each : m_plan.instructions()) {
        for (const SlotId slot : each.results)
            computed[slot] = computed[slot] || each.arguments.empty() || each.arguments[0] != slot;
    }
    for (SlotId slot = 0; slot < m_slots.size(); ++slot) {
        SlotState& state = m_slots[slot];
        if (state.addressCell == kNone || m_cells[state.addressCell].value != kNone) continue;
        const std::string_view name = charged(storedName(*m_plan.tensor(slot)));
        // With neither a name nor an initial value, it is a buffer only if it comes before the inputs and is not
        // computed from something else.
        if (name.empty() && state.stored == kNone && (slot >= firstInput || computed[slot])) continue;
        state.name = uniqueName(name.empty() ? fmt::format("state_{}", m_buffers.size()) : std::string(name), slot);
        const ValueId value = write(slot);
        m_builder.value(value).tensor = state.stored;
        m_memory.use(value, kNone);
        m_buffers.push_back({slot, value});
    }
}

std::vector<Dataflow::Change> Dataflow::buffers() const {
    std::vector<Change> buffers = m_buffers;
    for (Change& buffer : buffers) buffer.after = m_cells[m_slots[buffer.slot].addressCell].value;
    return buffers;
}

void Dataflow::moveTo(GraphId graph, Step step) {
    m_graph = graph;
    m_step = step;
}

NodeId Dataflow::addNode(Node node) {
    chargeItems(kObjectItems);
    const std::string_view op = charged(shortOperatorName(m_builder.model().operatorOf(node).name));
    if (node.name.empty()) node.name = m_builder.intern(fmt::format("{}_{}", op, m_step));
    if (node.backend.empty()) node.backend = kPortable;
    return m_builder.addNode(m_graph, std::move(node));
}

Str Dataflow::uniqueName(std::string_view wanted, SlotId slot) {
    Str name = m_builder.intern(charged(wanted));
    if (m_names.contains(name)) name = m_builder.intern(fmt::format("{}%{}", wanted, slot));
    m_names.insert(name);
    return name;
}

ValueId Dataflow::newValue(SlotId slot) {
    SlotState& state = m_slots[slot];
    chargeItems(kObjectItems + state.name.size());
    if (state.type == kNone) state.type = m_builder.addType({.other = typeNameOf(m_plan.slot(slot).content_type())});
    std::string name = state.name.empty() ? fmt::format("%{}", slot) : std::string(state.name);
    if (state.writes > 0) name += fmt::format(".{}", state.writes);
    ++state.writes;
    return m_builder.addValue(name, state.type);
}

/// The latest value that was written at the slot's address, if it has the slot's element type and size. Without that
/// test, scratch space would seem to be a view of whatever lay there before.
ValueId Dataflow::occupant(SlotId slot) const {
    const SlotState& state = m_slots[slot];
    if (state.addressCell == kNone) return kNone;
    const Cell& cell = m_cells[state.addressCell];
    const bool agrees = cell.value != kNone && m_slots[cell.slot].place.size == state.place.size &&
                        m_plan.tensor(cell.slot)->scalar_type() == m_plan.tensor(slot)->scalar_type();
    return agrees ? cell.value : kNone;
}

bool Dataflow::isBlank(SlotId slot) const {
    // Memory is reused only after its last read, so a tensor at the address of an unread value is a view of that value.
    if (m_plan.tensor(slot) == nullptr || held(slot) != kNone || m_slots[slot].stored != kNone) return false;
    const bool* isUnread = m_isUnread.find(occupant(slot));
    return isUnread == nullptr || !*isUnread;
}

ValueId Dataflow::read(SlotId slot) {
    ValueId value = held(slot);
    if (value == kNone) {
        const ValueId source = occupant(slot);
        m_isUnread[source] = false;
        value = source != kNone ? viewOf(source, slot) : unwrittenValue(slot);
    }
    m_isUnread[value] = false;
    m_memory.use(value, m_step);
    return value;
}

ValueId Dataflow::viewOf(ValueId source, SlotId slot) {
    if (m_builder.value(source).type == m_slots[slot].type) return source;
    View& view = m_slots[slot].view;
    if (view.source == source && view.graph == m_graph) return view.value;
    view = {source, m_graph, newValue(slot)};
    m_memory.share(view.value, source, m_step);
    addNode({.name = m_builder.intern(fmt::format("view_{}_{}", m_step, slot)),
             .op = m_builder.addOperator(pseudoOperatorInfo, kViewOperator),
             .inputs = {{"self", {source}}},
             .outputs = {{"output", {view.value}}},
             .attributes = {{"size", m_reading.listOf<std::int64_t>(m_plan.tensor(slot)->sizes())}}});
    return view.value;
}

/// The value of a slot that is read before any write: a constant, or scratch space.
ValueId Dataflow::unwrittenValue(SlotId slot) {
    SlotState& state = m_slots[slot];
    if (state.unwritten != kNone) return state.unwritten;
    if (state.stored != kNone) {
        // Equal constants are stored once, and have a slot for each use.
        const auto [known, added] =
            m_constants.try_emplace(state.stored, static_cast<ValueId>(m_builder.model().values.size()));
        if (!added) return state.unwritten = known->second;
        state.name = uniqueName(m_builder.tensor(state.stored).name, slot);
    }
    state.unwritten = newValue(slot);
    Value& value = m_builder.value(state.unwritten);
    value.tensor = state.stored;
    if (m_plan.tensor(slot) == nullptr && !m_plan.isList(slot)) {
        value.setFacts({.literal = m_plan.literal(slot)});
    }
    if (state.addressCell != kNone) m_memory.allocate(state.unwritten, state.place, m_step);
    return state.unwritten;
}

ValueId Dataflow::write(SlotId slot, ValueId sameMemoryAs) {
    const SlotState& state = m_slots[slot];
    const ValueId value = newValue(slot);
    if (sameMemoryAs == kNone) {
        // A write over something that is still needed is a change in place.
        const ValueId earlier = occupant(slot) != kNone ? occupant(slot) : state.unwritten;
        if (m_memory.isLive(earlier, m_step)) sameMemoryAs = earlier;
    }
    if (!m_memory.share(value, sameMemoryAs, m_step) && state.addressCell != kNone) {
        m_memory.allocate(value, state.place, m_step);
    }
    m_isUnread[value] = true;
    bind(slot, value);
    return value;
}

void Dataflow::bind(SlotId slot, ValueId value) {
    set(slot, {value, slot});
    if (m_slots[slot].addressCell != kNone) set(m_slots[slot].addressCell, {value, slot});
}

void Dataflow::set(std::uint32_t cell, Cell content) {
    m_journal.emplace_back(cell, m_cells[cell]);
    m_cells[cell] = content;
}

std::vector<Dataflow::Change> Dataflow::changesSince(std::size_t mark) {
    chargeItems(m_journal.size() - mark);
    std::vector<Change> changes;
    std::unordered_set<SlotId> seen;
    for (const auto& [cell, before] : std::span(m_journal).subspan(mark)) {
        if (cell < m_slots.size() && seen.insert(cell).second) changes.push_back({cell, before.value, held(cell)});
    }
    return changes;
}

void Dataflow::undoTo(std::size_t mark) {
    while (m_journal.size() > mark) {
        const auto& [cell, before] = m_journal.back();
        m_cells[cell] = before;
        m_journal.pop_back();
    }
}

} // namespace netlens::executorch
