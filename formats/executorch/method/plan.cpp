#include "formats/executorch/method/plan.h"

namespace netlens::executorch {

Plan::Plan(const pte::ExecutionPlan& table, Reading& reading) : m_table(table), m_reading(reading) {
    readSlots();
    m_inputs = checked(table.inputs());
    m_outputs = checked(table.outputs());
    for (const pte::Operator* op : flat::Items(table.operators())) {
        m_callees.push_back(findCallee(reading.intern(op->name()), reading.intern(op->overload()), reading.builder));
    }
    for (const pte::Chain* chain : flat::Items(table.chains())) readChain(*chain);
    noteUses();
}

std::span<const SlotId> Plan::members(SlotId id) const {
    chargeItems(m_slots[id].memberCount);
    return std::span(m_members).subspan(m_slots[id].firstMember, m_slots[id].memberCount);
}

Datum Plan::literal(SlotId id) const {
    return m_reading.literalOf(slot(id));
}

bool Plan::calls(const Instruction& instruction, std::string_view name) const {
    return instruction.action == pte::Action::Kernel &&
           m_reading.builder.model().operators[calleeOf(instruction).op].name == name;
}

bool Plan::alwaysJumps(const Instruction& instruction) const {
    if (instruction.action != pte::Action::JumpFalse) return false;
    const Slot& condition = m_slots[instruction.arguments[0]];
    const pte::Bool* flag = condition.table->content_as_Bool();
    return !condition.variable && flag != nullptr && !flag->value();
}

SlotId Plan::checked(std::int64_t index) const {
    return static_cast<SlotId>(flat::checkedIndex(index, m_slots.size()));
}

std::vector<SlotId> Plan::checked(const flatbuffers::Vector<std::int32_t>* indices) const {
    const flat::Items items(indices);
    chargeItems(items.size());
    std::vector<SlotId> slots;
    slots.reserve(items.size());
    for (const std::int32_t index : items) slots.push_back(checked(index));
    return slots;
}

void Plan::readSlots() {
    const flat::Items values(m_table.values());
    chargeItems(values.size() * kObjectItems);
    m_slots.resize(values.size());
    for (SlotId id = 0; id < m_slots.size(); ++id) {
        const pte::EValue* value = values[id];
        const std::size_t first = m_members.size();
        bool list = true;
        if (const auto* numbers = value->content_as_IntList()) {
            for (const std::int64_t index : flat::Items(numbers->slots())) m_members.push_back(checked(index));
        } else if (const auto* tensors = value->content_as_TensorList()) {
            for (const std::int32_t index : flat::Items(tensors->slots())) m_members.push_back(checked(index));
        } else if (const auto* optional = value->content_as_OptionalTensorList()) {
            for (const std::int32_t index : flat::Items(optional->slots())) {
                m_members.push_back(index == -1 ? kNone : checked(index));
            }
        } else {
            if (value->content_type() > pte::Content::MAX) {
                m_reading.builder.warn(Text::tr("A value of an unknown kind is shown as None."));
            }
            m_members.push_back(id);
            list = false;
        }
        chargeItems(m_members.size() - first);
        m_slots[id] = {.table = value,
                       .firstMember = static_cast<std::uint32_t>(first),
                       .memberCount = static_cast<std::uint32_t>(m_members.size() - first),
                       .list = list};
    }
}

void Plan::readChain(const pte::Chain& chain) {
    const flat::Items stored(chain.instructions());
    const flat::Items traces(chain.stack_traces());
    const auto start = static_cast<Step>(m_instructions.size());
    chargeItems(stored.size() * kObjectItems);
    for (std::size_t index = 0; index < stored.size(); ++index) {
        m_reading.progress.checkCancelled();
        m_instructions.push_back(readInstruction(*stored[index], start, stored.size()));
        if (index < traces.size()) m_instructions.back().stackTrace = traces[index];
    }
}

Instruction Plan::readInstruction(const pte::Instruction& stored, Step chainStart, std::size_t chainSize) const {
    const pte::Action action = stored.action_type();
    if (const pte::Call* call = stored.action_as_Kernel()) {
        Instruction kernel{action, static_cast<std::uint32_t>(flat::checkedIndex(call->callee(), m_callees.size())),
                           checked(call->arguments())};
        separateResults(kernel);
        return kernel;
    }
    if (const pte::Call* call = stored.action_as_Delegate()) {
        const std::size_t delegate = flat::checkedIndex(call->callee(), flat::Items(m_table.delegates()).size());
        return {action, static_cast<std::uint32_t>(delegate), checked(call->arguments())};
    }
    if (const pte::Move* move = stored.action_as_Move())
        return {action, 0, {checked(move->from())}, {checked(move->to())}};
    if (const pte::JumpFalse* jump = stored.action_as_JumpFalse()) {
        const std::size_t destination = chainStart + flat::checkedIndex(jump->destination(), chainSize + 1);
        return {action, static_cast<Step>(destination), {checked(jump->condition())}};
    }
    if (stored.action_as_Free() != nullptr) return {action};
    return {};
}

/// Moves a kernel's results out of its arguments. The last argument is the result or a list of them, and the `out`
/// arguments before it repeat the same slots.
void Plan::separateResults(Instruction& kernel) const {
    std::vector<SlotId>& arguments = kernel.arguments;
    if (arguments.empty()) return;
    if (calls(kernel, "executorch_prim::et_copy_index")) {
        kernel.results = {arguments.front()};
        return;
    }
    for (const SlotId result : members(arguments.back())) {
        if (result != kNone && slot(result).content_type() != pte::Content::Null) kernel.results.push_back(result);
    }
    arguments.pop_back();

    std::span<const SlotId> unmatched = kernel.results;
    std::size_t kept = arguments.size();
    while (!unmatched.empty() && kept > 1) {
        const std::span<const SlotId> out = members(arguments[--kept]);
        if (out.size() > unmatched.size() || !std::ranges::equal(out, unmatched.last(out.size()))) return;
        unmatched = unmatched.first(unmatched.size() - out.size());
    }
    if (unmatched.empty()) arguments.resize(kept);
}

void Plan::noteUses() {
    const auto noteRead = [this](SlotId argument, Step until) {
        for (const SlotId id : members(argument)) {
            if (id != kNone) m_slots[id].readUntil = until;
        }
    };
    for (Step step = 0; step < m_instructions.size(); ++step) {
        for (const SlotId argument : m_instructions[step].arguments) noteRead(argument, step + 1);
        for (const SlotId result : m_instructions[step].results) m_slots[result].variable = true;
    }
    for (const SlotId input : m_inputs) m_slots[input].variable = true;
    for (const SlotId output : m_outputs) noteRead(output, kNone);
}

} // namespace netlens::executorch
