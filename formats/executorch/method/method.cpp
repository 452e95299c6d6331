#include "formats/executorch/method/method.h"

#include "core/base/hash.h"
#include "formats/executorch/method/walker.h"
#include "formats/pytorch/pytree/structure.h"

namespace netlens::executorch {
namespace {

SignatureEntry entryFor(Str kind, ValueId id, const Model& model) {
    return {.kind = kind, .name = model.values[id].name, .value = id};
}

/// The values that the slots of the user's inputs or outputs hold now, with lists expanded.
std::vector<SignatureEntry> readUserValues(const std::vector<SlotId>& slots, Str kind, const Plan& plan, Dataflow& flow,
                                           Reading& reading) {
    std::vector<SignatureEntry> entries;
    for (const SlotId listed : slots) {
        for (const SlotId slot : plan.members(listed)) {
            if (slot == kNone) continue;
            chargeItems(kObjectItems);
            // Naming an input is no use of its memory.
            const ValueId value = kind == "user_input" ? flow.held(slot) : flow.read(slot);
            entries.push_back(entryFor(kind, value, reading.builder.model()));
            if (!flow.isEdge(slot)) entries.back().constant = plan.literal(slot);
        }
    }
    return entries;
}

std::vector<ValueId> valuesOf(const std::vector<SignatureEntry>& entries) {
    std::vector<ValueId> values;
    values.reserve(entries.size());
    for (const SignatureEntry& entry : entries) values.push_back(entry.value);
    return values;
}

/// Buffers come before the user's arguments, as in torch.export.
Signature signatureOf(const std::vector<Dataflow::Change>& buffers, const std::vector<SignatureEntry>& inputs,
                      const std::vector<SignatureEntry>& outputs, const Model& model) {
    Signature signature;
    for (const Dataflow::Change& buffer : buffers) {
        const Str target = model.values[buffer.before].name;
        signature.inputs.emplace_back(entryFor("buffer", buffer.before, model)).target = target;
        if (buffer.after == buffer.before) continue;
        signature.outputs.emplace_back(entryFor("buffer_mutation", buffer.after, model)).target = target;
    }
    signature.inputs.insert(signature.inputs.end(), inputs.begin(), inputs.end());
    signature.outputs.insert(signature.outputs.end(), outputs.begin(), outputs.end());
    return signature;
}

/// For comparisons. A wrong memory plan overwrites values that are still needed, and the graph would not show that.
Omitted hashOfPlan(const MemoryPlan& plan) {
    std::uint64_t hash = 1;
    for (const MemoryPlan::Arena& arena : plan.arenas)
        hash = hashCombine(hashCombine(hash, arena.size), hashBytes(arena.name));
    for (const MemoryPlan::Block& block : plan.blocks)
        hash = hashCombine(hashCombine(hashCombine(hash, block.arena), block.offset), block.size);
    return {hash};
}

} // namespace

GraphId readMethod(const pte::ExecutionPlan& table, StoredTensors& stored, Delegates& delegates, Summary& summary,
                   Reading& reading) {
    const Plan plan(table, reading);
    const GraphId id = reading.builder.addGraph(reading.intern(table.name()));
    Dataflow flow(plan, reading, stored, id);
    const std::vector<SignatureEntry> inputs = readUserValues(plan.inputs(), "user_input", plan, flow, reading);
    walkInstructions(plan, id, flow, delegates, summary, reading);
    const std::vector<SignatureEntry> outputs = readUserValues(plan.outputs(), "user_output", plan, flow, reading);

    Graph& graph = reading.builder.graph(id);
    graph.inputs = valuesOf(inputs);
    graph.outputs = valuesOf(outputs);
    graph.signature = signatureOf(flow.buffers(), inputs, outputs, reading.builder.model());
    graph.memoryPlan = std::move(flow.memory()).finish();
    reading.builder.addUnparsed(Text::tr("Planned memory"), hashOfPlan(graph.memoryPlan));
    if (const pte::Structure* structure = table.structure()) {
        pytree::addStructures(id, charged(flat::text(structure->inputs())), charged(flat::text(structure->outputs())),
                              reading.builder);
        pytree::nameOutputs(id, flat::text(structure->outputs()), {}, reading.builder);
    }
    return id;
}

} // namespace netlens::executorch
