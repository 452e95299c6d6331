#include "formats/executorch/method/calls.h"

#include "core/model/stack_trace.h"
#include "formats/executorch/catalog.h"

namespace netlens::executorch {
namespace {

/// Longer binary settings are shown by their size.
constexpr std::size_t kLongestListedSpec = 16;

CallArgument readArgument(SlotId slot, const Plan& plan, Dataflow& flow, ModelBuilder& builder) {
    if (flow.isEdge(slot)) return {.values = {flow.read(slot)}};
    if (!plan.isList(slot)) return {.literal = plan.literal(slot)};

    // If some items are constants, the literal lists all items, the computed ones by name, so that their positions
    // show.
    CallArgument argument;
    DatumList items;
    for (const SlotId member : plan.members(slot)) {
        if (member != kNone && flow.isEdge(member)) {
            argument.values.push_back(flow.read(member));
            items.emplace_back(builder.value(argument.values.back()).name);
        } else {
            items.push_back(member != kNone ? plan.literal(member) : Datum());
        }
    }
    if (items.empty() || items.size() > argument.values.size()) argument.literal = std::move(items);
    return argument;
}

/// Kernels such as llama::update_cache change an argument and return something else.
void addChangedArguments(Node& node, const Instruction& kernel, const Plan& plan, Dataflow& flow,
                         ModelBuilder& builder) {
    const Callee& callee = plan.calleeOf(kernel);
    for (std::size_t position = 0; position < kernel.arguments.size(); ++position) {
        const torch::Argument* known = callee.argument(position);
        const SlotId slot = kernel.arguments[position];
        if (known == nullptr || !known->written || known->keywordOnly || flow.held(slot) == kNone) continue;
        // If the node has already written a result to this slot, that is the change. Newer values have higher ids.
        const bool replaced = !node.outputs.empty() && flow.held(slot) >= node.outputs[0].values[0];
        if (replaced) continue;
        node.outputs.push_back({callee.argumentName(position, builder), {flow.write(slot, flow.held(slot))}});
    }
}

Datum describeSpec(const flatbuffers::Vector<std::uint8_t>* value, Reading& reading) {
    const std::size_t size = flat::Items(value).size();
    const std::string_view text =
        charged(size == 0 ? "" : std::string_view(reinterpret_cast<const char*>(value->data()), size));
    if (printableLines(text) == text) return reading.builder.intern(text);
    return size <= kLongestListedSpec ? reading.listOf<std::int64_t>(value)
                                      : Datum(OpaqueBytes(reading.file.buffer().bytesOf(value)));
}

/// The file does not say where a delegate's inputs end. Its outputs are the trailing tensors that hold nothing yet.
std::size_t guessInputCount(const std::vector<SlotId>& arguments, const Dataflow& flow) {
    std::size_t count = arguments.empty() ? 0 : arguments.size() - 1;
    while (count > 0 && flow.isBlank(arguments[count - 1])) --count;
    return count;
}

/// Adds the outputs that the kernel returns. `node` already has its inputs.
void addResults(Node& node, const Instruction& kernel, const Plan& plan, Dataflow& flow, ModelBuilder& builder) {
    const Callee& callee = plan.calleeOf(kernel);
    // A view and an in-place operator return their first argument's memory, though maybe in a slot of its own.
    const Str name = builder.model().operators[callee.op].name;
    const bool inPlace = name.ends_with('_') && !name.ends_with("__") && kernel.results.size() == 1;
    const bool aliases = (inPlace || plan.calls(kernel, "executorch_prim::et_view")) && !kernel.arguments.empty() &&
                         plan.tensor(kernel.arguments[0]) != nullptr;
    const ValueId self = aliases ? node.inputs[0].values[0] : kNone;
    // If the schema has an `out` argument for each of several results, each gets a port of that name. Else all results
    // share one port.
    const std::size_t firstOut = kernel.arguments.size();
    const bool named = kernel.results.size() > 1 && callee.argument(firstOut + kernel.results.size() - 1) != nullptr;
    for (std::size_t index = 0; index < kernel.results.size(); ++index) {
        if (named || index == 0)
            node.outputs.push_back({named ? callee.argumentName(firstOut + index, builder) : Str("output")});
        node.outputs.back().values.push_back(flow.write(kernel.results[index], self));
    }
    if (inPlace && aliases) flow.bind(kernel.arguments[0], node.outputs[0].values[0]);
}

} // namespace

Node kernelNode(const Instruction& kernel, const Plan& plan, Dataflow& flow, Reading& reading) {
    const Callee& callee = plan.calleeOf(kernel);
    Node node{.op = callee.op};
    for (std::size_t position = 0; position < kernel.arguments.size(); ++position) {
        addArgument(node, callee, position, readArgument(kernel.arguments[position], plan, flow, reading.builder),
                    reading.builder);
    }
    addResults(node, kernel, plan, flow, reading.builder);
    addChangedArguments(node, kernel, plan, flow, reading.builder);
    return node;
}

Node delegateNode(const Instruction& call, const Plan& plan, Dataflow& flow, Delegates& delegates, Reading& reading) {
    const pte::Delegate& table = *plan.table().delegates()->Get(call.target);
    const Str backend = reading.intern(table.backend());
    const Blob& blob = delegates.open(backend, table);
    Node node{
        .op = reading.builder.addOperator(delegateInfo, backend), .backend = backend, .properties = blob.properties};
    LoadBudget::spendWork(blob.cost);
    for (const pte::CompileSpec* spec : flat::Items(table.compile_specs())) {
        chargeItems(kObjectItems);
        node.attributes.push_back({reading.intern(spec->key()), describeSpec(spec->value(), reading)});
    }

    const std::vector<SlotId>& arguments = call.arguments;
    const std::optional<std::size_t> outputCount = blob.outputCount();
    const bool showsGraph = outputCount && *outputCount <= arguments.size();
    if (outputCount && !showsGraph) {
        reading.builder.warn(Text::tr("A call of {} has fewer arguments than its graph, which is not shown.", backend));
    }
    if (!outputCount && !blob.bytes.missing()) node.attributes.push_back({"blob", OpaqueBytes(blob.bytes)});
    node.edgesGuessed = !showsGraph;
    const std::size_t inputCount = showsGraph ? arguments.size() - *outputCount : guessInputCount(arguments, flow);
    std::vector<ValueId> inputs;
    std::vector<ValueId> outputs;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        if (index < inputCount) {
            inputs.push_back(flow.read(arguments[index]));
        } else {
            outputs.push_back(flow.write(arguments[index]));
        }
    }
    if (showsGraph) {
        node.kind = Node::Kind::Wrapper;
        node.subgraphs = {blob.coreMl ? blob.coreMl->instantiate(backend, inputs, outputs, reading)
                                      : delegates.instantiate(*blob.graph, backend, inputs, outputs)};
    }
    node.inputs = {{"inputs", inputs}};
    node.outputs = {{"outputs", outputs}};
    return node;
}

void addOrigin(Node& node, Step step, const Instruction& instruction, Reading& reading) {
    node.properties.insert(node.properties.begin(), {Label::of("Instruction"), std::int64_t{step}});
    if (instruction.stackTrace == nullptr) return;
    std::string trace;
    for (const pte::Frame* frame : flat::Items(instruction.stackTrace->frames())) {
        appendFrame(trace, {charged(flat::text(frame->file())), static_cast<std::uint32_t>(frame->line()),
                            charged(flat::text(frame->function())), charged(flat::text(frame->source()))});
        chargeItems(kObjectItems);
    }
    if (!trace.empty()) node.properties.push_back({kStackTrace, reading.builder.intern(trace)});
}

} // namespace netlens::executorch
