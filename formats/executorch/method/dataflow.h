#pragma once

#include "core/base/flat_map.h"
#include "formats/executorch/method/memory.h"
#include "formats/executorch/method/stored_tensors.h"

namespace netlens::executorch {

/// What each slot of a plan holds as its instructions are walked: every write makes a new value.
class Dataflow {
public:
    /// A slot that was written since some mark.
    struct Change {
        SlotId slot = 0;
        ValueId before = kNone; ///< `kNone` if it held nothing
        ValueId after = kNone;
    };

    /// Gives the inputs and the mutable buffers their values.
    Dataflow(const Plan& plan, Reading& reading, StoredTensors& stored, GraphId graph);

    /// From now on, new nodes go into `graph`, and reads and writes happen at `step`.
    void moveTo(GraphId graph, Step step);
    [[nodiscard]] GraphId graph() const { return m_graph; }
    /// Names the node after its operator and the step.
    NodeId addNode(Node node);

    /// The latest write; `kNone` if there was none.
    [[nodiscard]] ValueId held(SlotId slot) const { return m_cells[slot].value; }
    /// Whether it is a tensor, or a number that is computed.
    [[nodiscard]] bool isEdge(SlotId slot) const { return held(slot) != kNone || m_plan.tensor(slot) != nullptr; }
    /// Whether the slot is a tensor that has no content yet, and so could be a result of the current instruction.
    [[nodiscard]] bool isBlank(SlotId slot) const;

    /// The slot's current value. The exporter writes no instruction for some reshapes, and only gives both tensors one
    /// address; reading such a slot adds a view node.
    [[nodiscard]] ValueId read(SlotId slot);
    /// Puts a new value into the slot. It shares the memory of `sameMemoryAs`, if that is given.
    ValueId write(SlotId slot, ValueId sameMemoryAs = kNone);
    /// Makes the slot another name for `value`.
    void bind(SlotId slot, ValueId value);

    // For branches and loops: take a mark, walk the body, ask what it wrote, and undo that.
    [[nodiscard]] std::size_t mark() const { return m_journal.size(); }
    [[nodiscard]] std::vector<Change> changesSince(std::size_t mark);
    void undoTo(std::size_t mark);

    /// The mutable buffers, with the value that each starts with and the one that its memory holds now.
    [[nodiscard]] std::vector<Change> buffers() const;
    [[nodiscard]] MemoryTracker& memory() { return m_memory; }

private:
    /// The latest write to a slot, or to an address in an arena.
    struct Cell {
        ValueId value = kNone;
        SlotId slot = kNone;
    };
    /// The slot's latest view node, which further reads of the same source in the same graph reuse.
    struct View {
        ValueId source = kNone;
        GraphId graph = kNone;
        ValueId value = kNone;
    };
    struct SlotState {
        TypeId type = kNone;
        TensorId stored = kNone;
        Place place;
        std::uint32_t addressCell = kNone; ///< `kNone` if it is not planned
        ValueId unwritten = kNone;         ///< what a read gives before any write
        View view;
        Str name;
        std::uint32_t writes = 0;
    };

    void describeTensors(StoredTensors& stored);
    void nameSlots(const std::vector<SlotId>& slots, std::string_view prefix);
    void addBuffers();
    [[nodiscard]] Str uniqueName(std::string_view wanted, SlotId slot);
    [[nodiscard]] ValueId newValue(SlotId slot);
    [[nodiscard]] ValueId occupant(SlotId slot) const;
    [[nodiscard]] ValueId viewOf(ValueId source, SlotId slot);
    [[nodiscard]] ValueId unwrittenValue(SlotId slot);
    void set(std::uint32_t cell, Cell content);

    const Plan& m_plan;
    Reading& m_reading;
    ModelBuilder& m_builder;
    MemoryTracker m_memory;
    GraphId m_graph;
    Step m_step = 0;
    std::vector<SlotState> m_slots;
    std::vector<Cell> m_cells;                             ///< one for each slot, then one for each address
    std::vector<std::pair<std::uint32_t, Cell>> m_journal; ///< each cell that was set, and what it held before
    std::vector<Change> m_buffers;
    std::unordered_set<std::string_view> m_names;
    std::unordered_map<TensorId, ValueId> m_constants;
    FlatMap<std::uint64_t, bool> m_isUnread; ///< by value: whether it was written, and not read since
};

} // namespace netlens::executorch
