#include "core/analysis/lifting/dataflow.h"

#include "core/analysis/lifting/stored_facts.h"
#include "core/analysis/shapes/infer.h"
#include "core/analysis/shapes/interpreter.h"
#include "core/analysis/tensor/element_reader.h"

#include <algorithm>
#include <unordered_set>

namespace netlens::lifting {
namespace {

/// A group norm's unit scales are the longest constant that a pattern has to read.
constexpr std::uint64_t kMostElementsRead = 1024;
/// How many casts, reshapes and the like may lie between a constant and its use.
constexpr int kLongestPathToNumber = 8;

bool isEmpty(const Type& type) {
    return type.shape && std::ranges::count(*type.shape, Dim{0}) > 0;
}

std::optional<double> uniformElement(const Tensor& tensor) {
    const std::uint64_t count = tensor.elementCount();
    if (count == 0 || count > kMostElementsRead || tensor.quantization || tensor.sparse ||
        tensor.dtype.encoding == Encoding::Complex)
        return std::nullopt;
    try {
        const std::vector<double> numbers = ElementReader(tensor).numbers(0, count);
        if (std::ranges::count(numbers, numbers.front()) == std::ssize(numbers)) return numbers.front();
    } catch (const Error&) {
        // A constant whose bytes are missing matches no pattern.
    }
    return std::nullopt;
}

} // namespace

bool areEqual(const Int& a, const Int& b) {
    return a == b && a != Int();
}

bool isReal(const DType& dtype) {
    return dtype.encoding == Encoding::Float || dtype.encoding == Encoding::BFloat16;
}

bool isLastAxis(const Int& axis, const Fact& tensor) {
    return axis.is(-1) || (tensor.shape && axis.is(std::ssize(*tensor.shape) - 1));
}

Dataflow::Dataflow(const Model& model, GraphId root, Progress& progress)
    : Dataflow(model, root, std::nullopt, progress) {}

Dataflow::Dataflow(const Model& model, GraphId root, std::optional<Facts> inputs, Progress& progress)
    : m_model(model), m_root(root), m_scopes(model), m_progress(progress),
      m_facts(std::make_unique<StoredFacts>(model)), m_givenInputs(std::move(inputs)), m_isCarried(model.values.size()),
      m_isResult(model.values.size()), m_hasControlEdge(model.nodes.size()) {
    for (const Node& node : model.nodes) {
        m_operators.push_back(node.op);
        m_graphs.push_back(node.graph);
    }
    for (const Value& value : model.values) m_producers.push_back(value.producer);
    indexGraphs();
    findConstants();
    sortNodes();
    m_positions.resize(model.nodes.size());
    for (std::uint32_t position = 0; position < m_order.size(); ++position) m_positions[m_order[position]] = position;
    if (m_givenInputs || leavesShapesOpen(model)) infer();
}

ValueId Dataflow::source(ValueId value) const {
    while (value != kNone && m_model.values[value].boundTo != kNone && !m_isCarried[value]) {
        if (const NodeId node = producer(value); node != kNone && !isWiredThrough(m_model, m_model.nodes[node])) break;
        value = m_model.values[value].boundTo;
    }
    return value;
}

void Dataflow::indexGraphs() {
    for (const Graph& graph : m_model.graphs) {
        if (graph.owner == kNone || m_model.nodes[graph.owner].kind == Node::Kind::Wrapper) continue;
        if (rules(graph.owner).branches || rules(graph.owner).runsOnce) continue;
        for (const ValueId value : graph.inputs) m_isCarried[value] = true;
    }
    for (const ValueId value : root().outputs) m_isResult[source(value)] = true;
    for (const SignatureEntry& entry : root().signature.outputs) {
        if (entry.value != kNone) m_isResult[source(entry.value)] = true;
    }
    IndexLists::Pairs inputs;
    IndexLists::Pairs outputs;
    for (NodeId id = 0; id < m_model.nodes.size(); ++id) {
        const Node& node = m_model.nodes[id];
        for (const NodeId before : node.controlInputs) {
            const bool isCheck = info(before).category == Category::Bookkeeping && isPure(before);
            if (!isCheck) m_hasControlEdge[before] = m_hasControlEdge[id] = true;
        }
        if (isWiredThrough(m_model, node)) continue;
        const std::ptrdiff_t first = std::ssize(inputs);
        for (const Port& port : node.inputs) {
            for (const ValueId value : port.values) inputs.emplace_back(id, source(value));
        }
        // A model whose cache starts empty concatenates that empty tensor with the first keys. With the keys first, the
        // node can pass them on as a no-op.
        if (is<Concatenate>(id) && std::ssize(inputs) == first + 2 && isEmpty(m_model.typeOf(inputs[first].second)))
            std::swap(inputs[first], inputs.back());
        for (const GraphId inner : node.subgraphs) {
            for (const ValueId value : m_model.graphs[inner].outputs) inputs.emplace_back(id, source(value));
        }
        for (const Port& port : node.outputs) {
            for (const ValueId value : port.values) outputs.emplace_back(id, value);
        }
    }
    m_inputs = IndexLists(m_model.nodes.size(), inputs);
    m_outputs = IndexLists(m_model.nodes.size(), outputs);
}

void Dataflow::findConstants() {
    for (const Value& value : m_model.values) {
        const bool isStored = value.tensor != kNone || (value.facts && (value.facts->literal || value.facts->object));
        m_isConstant.push_back(isStored && value.producer == kNone);
    }
    std::unordered_set<std::string_view> written;
    for (const SignatureEntry& entry : root().signature.outputs) written.insert(entry.target);
    for (const SignatureEntry& entry : root().signature.inputs) {
        if (entry.value != kNone && !entry.target.empty() && written.contains(entry.target))
            m_isConstant[entry.value] = false;
    }
}

void Dataflow::sortNodes() {
    enum class State : std::uint8_t { New, Open, Done };
    std::vector<State> states(m_model.nodes.size());
    std::vector<NodeId> stack(root().nodes.rbegin(), root().nodes.rend());
    const auto visit = [&](NodeId node) {
        if (node != kNone && states[node] == State::New) stack.push_back(node);
    };
    while (!stack.empty()) {
        const NodeId id = stack.back();
        if (states[id] != State::New) {
            if (states[id] == State::Open) m_order.push_back(id);
            states[id] = State::Done;
            stack.pop_back();
            continue;
        }
        states[id] = State::Open;
        const Node& node = m_model.nodes[id];
        // The last on the stack comes first in the order.
        for (const GraphId inner : node.subgraphs) {
            std::for_each(m_model.graphs[inner].nodes.rbegin(), m_model.graphs[inner].nodes.rend(), visit);
        }
        for (const NodeId before : node.controlInputs) visit(before);
        std::for_each(inputs(id).rbegin(), inputs(id).rend(), [&](ValueId value) { visit(producer(value)); });
    }
}

void Dataflow::infer() {
    if (m_isInferred) return;
    m_isInferred = true;
    auto interpreter = std::make_unique<Interpreter>(m_model, m_progress);
    try {
        interpreter->runRoot(m_root, m_givenInputs ? *m_givenInputs : exampleFacts(m_model, root()));
    } catch (const Error&) {
        // What was inferred up to here still holds.
    }
    m_facts = std::move(interpreter);
}

std::span<const ValueId> Dataflow::dataInputs(NodeId node) const {
    const std::span<const ValueId> all = inputs(node);
    if (rules(node).readsOnlyTypes) return {};
    if (is<Concatenate>(node) && all.size() == 2 && isEmpty(m_model.typeOf(all.back()))) return all.first(1);
    const bool firstOnly = is<Cast>(node) || is<Reshape>(node) || is<Expand>(node);
    // The second input of `view_as` or `expand_as` only lends its shape. One of integers may instead hold sizes that
    // were computed from elements, and so counts as data.
    const auto lendsShape = [&](ValueId value) {
        return !isPlain(value) && !m_model.typeOf(value).dtype.name.starts_with("int");
    };
    return firstOnly && all.size() == 2 && (is<Cast>(node) || lendsShape(all.back())) ? all.first(1) : all;
}

void Dataflow::indexUses(const std::vector<NodeRole>& roles) {
    IndexLists::Pairs pairs;
    std::vector<NodeId> lastUse(m_model.values.size(), kNone);
    for (const NodeId node : m_order) {
        if (roles[node] == NodeRole::Size || roles[node] == NodeRole::Unused) continue;
        for (const ValueId value : dataInputs(node)) {
            if (lastUse[value] != node) pairs.emplace_back(value, node);
            lastUse[value] = node;
        }
    }
    m_uses = IndexLists(m_model.values.size(), pairs);
}

bool Dataflow::isPure(NodeId node) const {
    const Node& stored = m_model.nodes[node];
    const OperatorRules& known = rules(node);
    if (stored.kind == Node::Kind::Module || stored.edgesGuessed || known.random) return false;
    if (known.effect > OperatorRules::Effect::Aliases) return false;
    if (info(node).category == Category::Bookkeeping || !stored.subgraphs.empty()) return true;
    return !stored.outputs.empty() && (known.shape != nullptr || known.operation != nullptr);
}

bool Dataflow::haveSameShape(ValueId a, ValueId b) {
    const Fact first = fact(a);
    const Fact second = fact(b);
    return first.shape && second.shape && std::ranges::equal(*first.shape, *second.shape, areEqual);
}

bool Dataflow::keepsLastAxis(NodeId node) {
    if (!is<Reshape>(node)) return false;
    const Sizes before = fact(input(node)).shape.value_or(Sizes());
    const Sizes after = fact(output(node)).shape.value_or(Sizes());
    return !before.empty() && !after.empty() && areEqual(before.back(), after.back());
}

bool Dataflow::isPlain(ValueId value) const {
    const std::string_view type = m_model.typeOf(value).other;
    return !type.empty() && type.find("Tensor") == std::string_view::npos &&
           type.find("tensor") == std::string_view::npos;
}

std::optional<double> Dataflow::number(const Fact& operand) {
    return numberOf(operand, 0);
}

std::optional<double> Dataflow::numberOf(const Fact& operand, int depth) {
    const Fact scalar = operand.scalar();
    if (scalar.real || (scalar.isNumber() && scalar.integer.known())) return scalar.asReal();
    return operand.source == kNone ? std::nullopt : numberOf(source(operand.source), depth);
}

std::optional<double> Dataflow::numberOf(ValueId value, int depth) {
    if (const TensorId tensor = m_model.values[value].tensor; tensor != kNone) {
        const auto [known, isNew] = m_numbers.try_emplace(tensor);
        if (isNew) known->second = uniformElement(m_model.tensors[tensor]);
        return known->second;
    }
    const NodeId node = producer(value);
    if (node == kNone || depth == kLongestPathToNumber) return std::nullopt;
    if (const auto fill = as<Fill>(node)) return numberOf(fill->value, depth + 1);
    const bool keepsNumber =
        is<Identity>(node) || is<Reshape>(node) || is<Expand>(node) || (is<Cast>(node) && isReal(fact(value).dtype));
    if (keepsNumber && input(node) != kNone) return numberOf(call(node).factOf(input(node)), depth + 1);
    const auto dequantize = isReal(fact(value).dtype) ? as<Requantize>(node) : std::nullopt;
    if (!dequantize || input(node) == kNone || m_model.values[input(node)].tensor == kNone) return std::nullopt;
    const auto stored = numberOf(dequantize->input, depth + 1);
    const auto scale = numberOf(dequantize->scale, depth + 1);
    const auto zero = dequantize->zeroPoint.isNone() ? 0 : numberOf(dequantize->zeroPoint, depth + 1);
    return stored && scale && zero ? std::optional((*stored - *zero) * *scale) : std::nullopt;
}

} // namespace netlens::lifting
