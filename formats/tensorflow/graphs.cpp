#include "formats/tensorflow/graphs.h"

#include "core/base/load_budget.h"
#include "core/operations/rules.h"
#include "formats/common/layers/shapes.h"
#include "formats/common/layers/unknown.h"
#include "formats/common/protobuf/fields.h"
#include "formats/tensorflow/built_in.h"
#include "formats/tensorflow/catalog.h"

namespace netlens::tensorflow {
namespace {

constexpr std::size_t kMostNestedCalls = 64;
/// How much more an attribute takes in the model than in the file, at most.
constexpr std::uint64_t kGrowthOfAttributes = 32;

/// Whether the operator's first result is known to have its type `T`, unless another attribute tells it.
bool keepsType(const OperatorInfo& info) {
    if (info.rules == nullptr || info.rules->operation == nullptr) return false;
    const ops::Function function = info.rules->function;
    return function == ops::Function::Other ? info.category != Category::Arithmetic
                                            : function < ops::Function::And || function > ops::Function::IsNan;
}

} // namespace

GraphReader::GraphReader(GraphFile& file) : m_file(file), m_builder(file.builder), m_ports(manual(), file.builder) {
    for (const pb::Function& function : file.graph.library().function())
        m_functions.emplace(function.signature().name(), &function);
}

const pb::Function* GraphReader::functionNamed(std::string_view name) const {
    const auto found = m_functions.find(name);
    return found != m_functions.end() ? found->second : nullptr;
}

void GraphReader::readWhole(std::string_view name) {
    const GraphId graph = m_builder.addGraph(name);
    const Repeated<pb::Node>& nodes = m_file.graph.node();
    Wiring wiring(m_file, graph, {nodes.data(), static_cast<std::size_t>(nodes.size())}, {}, false);
    for (const Wiring::Entry& entry : wiring.entries()) {
        if (entry.kind != Wiring::Entry::Kind::Operator || entry.isUsed) continue;
        std::ranges::copy(entry.outputs, std::back_inserter(m_builder.graph(graph).outputs));
    }
    layers::nameBatch(graph, m_builder);
    addNodes(wiring, graph);
}

void GraphReader::readSignature(std::string_view name, const pb::Signature& signature) {
    if (m_topNodes.empty()) m_topNodes = nodesByName(m_file.graph.node());
    const GraphId graph = m_builder.addGraph(name);
    protobuf::addText(m_builder.graph(graph).properties, "method_name", signature.method_name(), m_builder);
    // Inputs and outputs are named by their keys in the signature, unless a key is also the name of a node.
    const auto nameOf = [&](const pb::Signature::Entry& end) {
        return m_builder.intern(m_topNodes.contains(end.key()) ? withoutZeroIndex(end.value().name()) : end.key());
    };
    Wiring::Given fed;
    for (const pb::Signature::Entry* input : sortedByKey(signature.inputs())) {
        const pb::Signature::TensorInfo& info = input->value();
        if (info.name().empty()) continue;
        const auto shape = info.has_tensor_shape() ? shapeOf(info.tensor_shape()) : std::nullopt;
        const ValueId value = m_builder.addValue(nameOf(*input), m_builder.addType({dtypeOf(info.dtype()), shape}));
        m_builder.graph(graph).inputs.push_back(value);
        fed.emplace(withoutZeroIndex(info.name()), value);
    }
    Wiring wiring(m_file, graph, nodesNeededFor(signature, fed), fed, false);
    for (const pb::Signature::Entry* output : sortedByKey(signature.outputs())) {
        if (output->value().name().empty()) {
            m_builder.warn(Text::tr("The output {} is a sparse or composite tensor, and is not shown.", output->key()));
            continue;
        }
        const ValueId value = wiring.valueOf(output->value().name());
        if (m_builder.value(value).type == kNone) m_builder.value(value).name = nameOf(*output);
        m_builder.graph(graph).outputs.push_back(value);
    }
    layers::nameBatch(graph, m_builder);
    addNodes(wiring, graph);
}

/// The nodes that the signature's outputs depend on, in the file's order.
std::vector<const pb::Node*> GraphReader::nodesNeededFor(const pb::Signature& signature, const Wiring::Given& fed) {
    std::unordered_set<const pb::Node*> needed;
    std::vector<std::string_view> pending;
    for (const pb::Signature::Entry& output : signature.outputs()) pending.emplace_back(output.value().name());
    while (!pending.empty()) {
        const std::string_view reference = pending.back();
        pending.pop_back();
        const auto found = m_topNodes.find(Reference(reference).node);
        if (found == m_topNodes.end()) continue;
        const pb::Node& node = *found->second;
        // The default of an input is a constant of the model.
        if (fed.contains(withoutZeroIndex(reference)) && node.op() != "PlaceholderWithDefault") continue;
        if (needed.insert(&node).second) pending.insert(pending.end(), node.input().begin(), node.input().end());
    }
    std::vector<const pb::Node*> nodes;
    LoadBudget::spendOnObjects(m_file.graph.node_size() * sizeof(void*));
    for (const pb::Node& node : m_file.graph.node()) {
        if (needed.contains(&node)) nodes.push_back(&node);
    }
    return nodes;
}

void GraphReader::addNodes(Wiring& wiring, GraphId graph) {
    const std::span<Wiring::Entry> entries = wiring.entries();
    m_builder.reserve(entries.size(), 0);
    for (Wiring::Entry& entry : entries) {
        m_file.source.progress().report(&entry - entries.data(), entries.size());
        if (entry.kind == Wiring::Entry::Kind::Operator) entry.id = m_builder.addNode(graph, makeNode(entry));
    }
    for (const Wiring::Entry& entry : entries) {
        for (const Wiring::Entry* before : entry.controlInputs)
            m_builder.node(entry.id).controlInputs.push_back(before->id);
    }
}

Node GraphReader::makeNode(Wiring::Entry& entry) {
    const pb::Node& stored = *entry.stored;
    LoadBudget::spendOnObjects(sizeof(Node) + kGrowthOfAttributes * stored.ByteSizeLong() +
                               stored.attr_size() * entry.outputs.size());
    const std::string_view name = stored.name();
    Node node{.name = m_builder.intern(name),
              .op = m_builder.addOperator(operatorInfo, stored.op()),
              .scope = m_builder.scopeOfName(name),
              .backend = m_builder.intern(stored.device())};
    const bool isTyped = keepsType(m_builder.model().operatorOf(node).info);
    for (std::size_t index = 0; index < entry.outputs.size(); ++index) {
        Type type = outputType(stored, index, isTyped);
        if (type.shape) m_builder.value(entry.outputs[index]).type = m_builder.addType(std::move(type));
    }
    std::vector<std::string_view> functions = readAttributes(stored, node, m_file.source, m_builder);
    if (functionNamed(stored.op()) != nullptr) functions = {stored.op()};
    if (functions.empty()) {
        layers::remarkIfUnknown(node, kBuiltInOperators, m_builder);
    } else {
        addBodies(node, entry, functions);
    }
    m_ports.connect(node, entry.inputs, entry.outputs);
    return node;
}

void GraphReader::addBodies(Node& node, Wiring::Entry& entry, std::span<const std::string_view> functions) {
    const std::string& op = entry.stored->op();
    node.properties.emplace_back(Label::of("Function"), protobuf::stringList(functions, m_builder));
    if (!std::ranges::all_of(functions, [this](std::string_view name) { return mayOpen(name); })) return;
    const bool isCall = functions.size() == 1 && (op.ends_with("PartitionedCall") || op == functions.front());
    const bool isBranch = matchesAnyWord("If StatelessIf Case StatelessCase", op) && !entry.inputs.empty();
    const bool isLoop = matchesAnyWord("While StatelessWhile", op);
    // Other operators, such as those on data sets, call their functions with arguments of their own.
    const std::size_t first = isCall || isLoop ? 0 : isBranch ? 1 : entry.inputs.size();
    const std::span<const ValueId> operands = std::span(entry.inputs).subspan(first);
    for (const std::string_view name : functions)
        node.subgraphs.push_back(readFunction(*functionNamed(name), operands, isLoop));
    if (isCall) {
        node.kind = Node::Kind::Wrapper;
        const std::vector<ValueId>& results = m_builder.graph(node.subgraphs.front()).outputs;
        for (std::size_t index = 0; index < std::min(results.size(), entry.outputs.size()); ++index)
            m_builder.value(entry.outputs[index]).boundTo = results[index];
    }
    if (isLoop) return;
    // The bodies read the variables directly, so the node itself does not.
    std::vector<ValueId> kept(entry.inputs.begin(), entry.inputs.begin() + first);
    for (std::size_t index = 0; index < operands.size(); ++index) {
        if (!isPassedVariable(*functionNamed(functions.front()), index, operands[index]))
            kept.push_back(operands[index]);
    }
    entry.inputs = std::move(kept);
}

bool GraphReader::mayOpen(std::string_view name) {
    const pb::Function* function = functionNamed(name);
    if (function == nullptr) {
        m_builder.warn(Text::tr("{} is not defined in the file, so what it does is not shown.", name));
    } else if (m_calls.size() == kMostNestedCalls || std::ranges::count(m_calls, function) > 0) {
        m_builder.warn(
            Text::tr("The function {} calls itself or nests too deeply, so a call of it is shown closed.", name));
    } else if (LoadBudget::isRunningLow()) {
        m_builder.warn(Text::tr("The bodies of all function calls would pass the limit for a file of this size, so "
                                "some are shown closed."));
    } else {
        return true;
    }
    return false;
}

/// Whether this argument of a function is a variable. The function's nodes are shown reading it directly, and not
/// through an input of the subgraph.
bool GraphReader::isPassedVariable(const pb::Function& function, std::size_t index, ValueId operand) const {
    const auto& arguments = function.signature().input_arg();
    return index < static_cast<std::size_t>(arguments.size()) &&
           arguments[static_cast<int>(index)].type() == pb::DT_RESOURCE && m_builder.value(operand).tensor != kNone;
}

GraphId GraphReader::readFunction(const pb::Function& function, std::span<const ValueId> operands, bool isLoop) {
    const pb::Declaration& signature = function.signature();
    LoadBudget::spendOnObjects(sizeof(Graph) + sizeof(Value) * (signature.input_arg_size() +
                                                                signature.output_arg_size() + function.ret_size()));
    m_shown.insert(&function);
    const GraphId graph = m_builder.addGraph(signature.name());
    Wiring::Given arguments;
    for (int index = 0; index < signature.input_arg_size(); ++index) {
        const std::string& name = signature.input_arg(index).name();
        const ValueId operand = index < std::ssize(operands) ? operands[index] : kNone;
        const bool isPassed = operand != kNone && isPassedVariable(function, index, operand);
        if (isPassed) arguments.emplace(name, operand);
        // A loop keeps an input even for a variable, since its arguments and results correspond by position.
        if (isPassed && !isLoop) continue;
        const ValueId input = m_builder.addValue(name);
        m_builder.value(input).boundTo = operand;
        m_builder.graph(graph).inputs.push_back(input);
        arguments.emplace(name, input);
    }
    const Repeated<pb::Node>& nodes = function.node_def();
    Wiring wiring(m_file, graph, {nodes.data(), static_cast<std::size_t>(nodes.size())}, std::move(arguments), true);
    std::unordered_map<std::string_view, std::string_view> results;
    for (const pb::Function::Result& result : function.ret()) results.emplace(result.key(), result.value());
    for (const pb::Declaration::Argument& result : signature.output_arg()) {
        const ValueId value = wiring.valueOfResult(results.try_emplace(result.name(), result.name()).first->second);
        m_builder.graph(graph).outputs.push_back(value);
    }
    m_calls.push_back(&function);
    addNodes(wiring, graph);
    m_calls.pop_back();
    return graph;
}

} // namespace netlens::tensorflow
