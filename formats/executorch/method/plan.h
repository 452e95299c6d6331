#pragma once

#include "formats/executorch/call.h"
#include "formats/executorch/reading.h"

#include <span>

namespace netlens::executorch {

/// An index into a plan's table of values. A slot may be written many times.
using SlotId = std::uint32_t;
/// An index into a plan's instructions.
using Step = std::uint32_t;

struct Instruction {
    pte::Action action = pte::Action::NONE; ///< also for an unknown kind
    std::uint32_t target = 0;               ///< the operator, the delegate, or where a jump leads
    /// What it reads, by position, with lists not expanded and without `out` arguments. A delegate's outputs are here
    /// too, since only its blob can tell them from its inputs.
    std::vector<SlotId> arguments;
    std::vector<SlotId> results; ///< with lists expanded
    const pte::StackTrace* stackTrace = nullptr;
};

/// An execution plan with every index checked.
class Plan {
public:
    /// Throws `Error`.
    Plan(const pte::ExecutionPlan& table, Reading& reading);

    [[nodiscard]] const pte::ExecutionPlan& table() const { return m_table; }
    [[nodiscard]] const std::vector<Instruction>& instructions() const { return m_instructions; }
    [[nodiscard]] const std::vector<SlotId>& inputs() const { return m_inputs; }
    [[nodiscard]] const std::vector<SlotId>& outputs() const { return m_outputs; }

    [[nodiscard]] std::size_t slotCount() const { return m_slots.size(); }
    [[nodiscard]] const pte::EValue& slot(SlotId id) const { return *m_slots[id].table; }
    /// Null if the slot holds something else.
    [[nodiscard]] const pte::Tensor* tensor(SlotId id) const { return slot(id).content_as_Tensor(); }
    /// Whether it is a list of other slots.
    [[nodiscard]] bool isList(SlotId id) const { return m_slots[id].list; }
    /// A list's slots, with `kNone` for None; for anything else, the slot itself.
    [[nodiscard]] std::span<const SlotId> members(SlotId id) const;
    /// What the file stores in a slot; None for a tensor or a list of slots.
    [[nodiscard]] Datum literal(SlotId id) const;

    [[nodiscard]] const Callee& calleeOf(const Instruction& kernel) const { return m_callees[kernel.target]; }
    /// Whether it calls the kernel of that name.
    [[nodiscard]] bool calls(const Instruction& instruction, std::string_view name) const;
    /// Whether it is a jump on a constant false.
    [[nodiscard]] bool alwaysJumps(const Instruction& instruction) const;
    /// Whether an instruction from `step` on, or the caller, reads the slot.
    [[nodiscard]] bool isReadFrom(SlotId id, Step step) const { return m_slots[id].readUntil > step; }

private:
    struct Slot {
        const pte::EValue* table = nullptr;
        std::uint32_t firstMember = 0;
        std::uint32_t memberCount = 0;
        Step readUntil = 0; ///< one past its last reader
        bool list = false;
        bool variable = false; ///< an input, or the result of an instruction
    };

    [[nodiscard]] SlotId checked(std::int64_t index) const;
    [[nodiscard]] std::vector<SlotId> checked(const flatbuffers::Vector<std::int32_t>* indices) const;
    void readSlots();
    void readChain(const pte::Chain& chain);
    [[nodiscard]] Instruction readInstruction(const pte::Instruction& stored, Step chainStart,
                                              std::size_t chainSize) const;
    void separateResults(Instruction& kernel) const;
    void noteUses();

    const pte::ExecutionPlan& m_table;
    Reading& m_reading;
    std::vector<Slot> m_slots;
    std::vector<SlotId> m_members;
    std::vector<Callee> m_callees;
    std::vector<Instruction> m_instructions;
    std::vector<SlotId> m_inputs;
    std::vector<SlotId> m_outputs;
};

} // namespace netlens::executorch
