#include "formats/executorch/method/method.h"

#include "formats/executorch/method/structure.h"
#include "formats/executorch/method/walker.h"

namespace netlens::executorch {
namespace {

SignatureEntry entryFor(Str kind, ValueId id, const Model& model) {
    return {.kind = kind, .name = model.values[id].name, .value = id};
}

/// The user's inputs or outputs as they are now, with lists expanded.
std::vector<SignatureEntry> readEnds(const std::vector<SlotId>& ends, Str kind, const Plan& plan, Dataflow& flow,
                                     Reading& reading) {
    std::vector<SignatureEntry> entries;
    for (const SlotId end : ends) {
        for (const SlotId slot : plan.members(end)) {
            if (slot == kNone) continue;
            reading.budget.spend(Budget::kObject);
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

void addStructure(Graph& graph, std::string_view label, const flatbuffers::String* spec,
                  const std::vector<SignatureEntry>& leaves, Reading& reading) {
    std::vector<std::string_view> names;
    names.reserve(leaves.size());
    for (const SignatureEntry& leaf : leaves) names.push_back(reading.budget.take(leaf.name));
    const std::string text = describeStructure(reading.budget.take(flat::text(spec)), names);
    if (!text.empty()) graph.properties.push_back({reading.builder.intern(label), reading.builder.intern(text)});
}

} // namespace

GraphId readMethod(const pte::ExecutionPlan& table, StoredTensors& stored, Delegates& delegates, Summary& summary,
                   Reading& reading) {
    const Plan plan(table, reading);
    const GraphId id = reading.builder.addGraph(reading.intern(table.name()));
    Dataflow flow(plan, reading, stored, id);
    const std::vector<SignatureEntry> inputs = readEnds(plan.inputs(), "user_input", plan, flow, reading);
    walkInstructions(plan, id, flow, delegates, summary, reading);
    const std::vector<SignatureEntry> outputs = readEnds(plan.outputs(), "user_output", plan, flow, reading);

    Graph& graph = reading.builder.graph(id);
    graph.inputs = valuesOf(inputs);
    graph.outputs = valuesOf(outputs);
    graph.signature = signatureOf(flow.buffers(), inputs, outputs, reading.builder.model());
    graph.memoryPlan = std::move(flow.memory()).finish();
    if (const pte::Structure* structure = table.structure()) {
        addStructure(graph, Text::tr("Input structure"), structure->inputs(), inputs, reading);
        addStructure(graph, Text::tr("Output structure"), structure->outputs(), outputs, reading);
    }
    return id;
}

} // namespace netlens::executorch
