#include "core/analysis/shapes/interpreter.h"

#include "core/analysis/tensor/element_reader.h"
#include "core/base/limits.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <tuple>
#include <utility>

namespace netlens::shapes {
namespace {

// The budget of steps. A step is one run of a node, and each loop runs its body a few times, so nested loops multiply.
constexpr std::uint64_t kStepsForEachNode = 64;
constexpr std::uint64_t kSpareSteps = 200'000;
/// Long lists cost steps too, which bounds the memory that a small file can ask for.
constexpr std::uint64_t kItemsForEachStep = 32;
constexpr std::int64_t kMostConstantIntegers = 256;
constexpr std::int64_t kMostConstantReals = 8;

/// Whether the node's result goes back to the head of a loop that is a cycle in the graph.
bool leadsBack(const Model& model, NodeId node) {
    const OperatorRules* rules = model.operatorOf(model.nodes[node]).info.rules;
    return rules != nullptr && rules->repeatsNodes && rules->shape != nullptr;
}

/// The nodes of each graph in topological order.
std::vector<std::vector<NodeId>> producersFirst(const Model& model) {
    enum class State : std::uint8_t { New, Open, Done };
    std::vector<std::vector<NodeId>> orders(model.graphs.size());
    std::vector<State> states(model.nodes.size());
    std::vector<NodeId> stack;
    for (NodeId start = 0; start < model.nodes.size(); ++start) {
        for (stack.push_back(start); !stack.empty();) {
            const NodeId id = stack.back();
            const Node& node = model.nodes[id];
            if (states[id] != State::New) {
                if (states[id] == State::Open) orders[node.graph].push_back(id);
                states[id] = State::Done;
                stack.pop_back();
                continue;
            }
            states[id] = State::Open;
            for (const Port& port : node.inputs) {
                for (const ValueId value : port.values) {
                    const NodeId producer = model.values[value].producer;
                    if (producer != kNone && states[producer] == State::New && !leadsBack(model, producer))
                        stack.push_back(producer);
                }
            }
        }
    }
    return orders;
}

/// How many values and numbers a rule may have to look at.
std::uint64_t widthOf(const Node& node) {
    std::uint64_t width = node.attributes.size();
    for (const auto* ports : {&node.inputs, &node.outputs}) {
        for (const Port& port : *ports) width += 1 + port.values.size();
    }
    for (const Attribute& attribute : node.attributes) {
        if (const auto* list = attribute.value.as<DatumList>())
            width += std::min<std::size_t>(list->size(), kMostItems);
    }
    return width;
}

/// Whether the node is a wrapper whose body is known. The body then gives its results, and not its operator's rule.
bool isOpenWrapper(const Node& node) {
    return node.kind == Node::Kind::Wrapper && !node.subgraphs.empty();
}

/// Whether the types on the two sides of a wrapper's border have the same axes. They need not: a delegate may describe
/// a tensor in the order of its bytes, such as NHWC for what is NCHW outside.
bool axesCorrespond(const Type& a, const Type& b) {
    const auto mayBeEqual = [](const Dim& x, const Dim& y) { return x.size < 0 || y.size < 0 || x.size == y.size; };
    return !a.shape || !b.shape || (a.layout == b.layout && std::ranges::equal(*a.shape, *b.shape, mayBeEqual));
}

} // namespace

std::shared_ptr<const Facts> elementsOf(const Tensor& tensor) {
    const DType& dtype = tensor.dtype;
    const bool indices = (dtype.encoding == Encoding::Signed && dtype.bits >= 32) || dtype == kBool;
    const std::uint64_t mostInVector = indices ? kMostConstantIntegers : kMostConstantReals;
    const std::uint64_t mostInMatrix = indices ? kMostFollowedElements : 1;
    const std::uint64_t most = tensor.shape.size() <= 1 ? mostInVector : mostInMatrix;
    const std::uint64_t count = tensor.elementCount();
    const bool numbers = dtype.encoding != Encoding::Opaque && dtype.encoding != Encoding::Complex;
    if (count > most || !numbers || tensor.quantization || tensor.sparse || tensor.data.missing()) return nullptr;
    Facts elements;
    elements.reserve(count);
    try {
        const ElementReader reader(tensor);
        std::string bytes(count * reader.width(), '\0');
        reader.read(0, bytes);
        for (std::size_t at = 0; at < bytes.size(); at += reader.width()) {
            const Number number = decodeNumber(dtype, &bytes[at]);
            elements.push_back(dtype == kBool       ? boolFact(number != 0)
                               : !isInteger(dtype)  ? realFact(static_cast<double>(number))
                               : number > INT64_MAX ? intFact({})
                                                    : intFact(static_cast<std::int64_t>(number)));
        }
    } catch (const Error&) {
        return nullptr;
    }
    return std::make_shared<const Facts>(std::move(elements));
}

Facts exampleFacts(const Model& model, const Graph& graph) {
    Facts facts(graph.inputs.size());
    for (std::size_t index = 0; index < std::min(facts.size(), graph.exampleInputs.size()); ++index) {
        if (!model.typeOf(graph.inputs[index]).shape && graph.exampleInputs[index] != kNone)
            facts[index] = factOfType(model.types[graph.exampleInputs[index]]);
    }
    return facts;
}

Interpreter::Interpreter(const Model& model, Progress& progress)
    : FactSource(model), m_progress(progress), m_aliases(model), m_orders(producersFirst(model)),
      m_facts(model.values.size()), m_definedAt(model.values.size()), m_outcomes(model.nodes.size()),
      m_runs(model.graphs.size()) {}

NodeId Interpreter::runRoot(GraphId graph, const Facts& inputs) {
    m_symbols = SymbolSizes(model(), model().graphs[graph], inputs);
    m_storedFacts = {};
    m_firstFailure = kNone;
    std::ignore = run(graph, inputs);
    return m_firstFailure;
}

const Fact& Interpreter::storedFact(ValueId value) {
    const auto [entry, isNew] = m_storedFacts.try_emplace(model().values[value].type);
    Fact& fact = entry->second;
    if (isNew) fact = factOfType(model().typeOf(value));
    if (!isNew || !fact.shape) return fact;
    for (Int& size : *fact.shape) size = m_symbols.substitute(size);
    return fact;
}

/// Merges a value's stored type with what a rule inferred. The stored type wins, and the rule only fills what it leaves
/// open. A size whose name no input has counts as open, since exporters make up names for sizes they cannot work out.
Fact Interpreter::completed(const Fact& stored, Fact inferred) const {
    if (stored.kind == Fact::Kind::Unknown) return inferred;
    if (inferred.kind != stored.kind) return stored;
    if (!stored.isTensor()) return inferred;
    Fact result = stored;
    if (result.dtype.name.empty()) result.dtype = inferred.dtype;
    if (!result.shape) result.shape = inferred.shape;
    if (inferred.shape && inferred.shape->size() == result.shape->size()) {
        std::ranges::transform(*result.shape, *inferred.shape, result.shape->begin(), [&](const Int& a, const Int& b) {
            if (a.known() || a == b) return a;
            if (b.known() || a == Int()) return b;
            return m_symbols.followsFromInputs(b) && !m_symbols.followsFromInputs(a) ? b : a;
        });
    }
    if (result.dtype == inferred.dtype && result.shape == inferred.shape) result.items = std::move(inferred.items);
    return result;
}

Fact Interpreter::factOf(ValueId value) {
    if (m_definedAt[value] == 0) {
        m_facts[value] = storedFact(value);
        m_definedAt[value] = 1;
        const Value& constant = model().values[value];
        if (m_facts[value].isTensor()) {
            if (constant.tensor != kNone) m_facts[value].items = elementsOf(model().tensors[constant.tensor]);
        } else if (constant.facts && constant.facts->literal && constant.producer == kNone) {
            m_facts[value] = factOfDatum(*constant.facts->literal);
        }
    }
    return m_aliases.stillValidPart(m_facts[value], value, m_definedAt[value]);
}

Fact Interpreter::factOfTensor(TensorId tensor) {
    Fact fact = FactSource::factOfTensor(tensor);
    fact.items = elementsOf(model().tensors[tensor]);
    return fact;
}

void Interpreter::define(ValueId value, Fact fact, GraphId graph) {
    if (m_inMixedPrecision && isFloatingPoint(fact.dtype)) fact.dtype = {};
    Fact& defined = m_facts[value] = completed(storedFact(value), std::move(fact));
    // A value of a top-level graph is made once, so its unknown sizes are the same wherever they turn up.
    if (defined.isTensor() && defined.shape && model().graphs[graph].owner == kNone) {
        for (Int& size : *defined.shape) {
            if (size == Int()) size = Int::anonymous(m_anonymousSizes++);
        }
    }
    m_definedAt[value] = m_clock;
}

bool Interpreter::hasTimeToSpare() const {
    return m_steps < kSpareSteps / 2 + model().nodes.size();
}

ValueId Interpreter::originOf(ValueId value) const {
    for (int depth = 0; depth < limits::kNesting && model().values[value].producer != kNone; ++depth) {
        const Node& node = model().nodes[model().values[value].producer];
        const OperatorRules* rules = model().operatorOf(node).info.rules;
        const auto taken = std::ranges::find_if(node.subgraphs, [&](GraphId arm) { return runsOf(arm).is(1); });
        if (rules == nullptr || !rules->branches || taken == node.subgraphs.end() || node.outputs.size() != 1) break;
        const IdList& results = node.outputs.front().values;
        const std::vector<ValueId>& inner = model().graphs[*taken].outputs;
        if (inner.size() != results.size()) break;
        value = inner[std::ranges::find(results, value) - results.begin()];
    }
    return value;
}

void Interpreter::spendStep() {
    const std::uint64_t nodes = model().nodes.size();
    ++m_steps;
    m_progress.report(std::min(m_steps, nodes), nodes);
    if (m_steps > kSpareSteps + kStepsForEachNode * nodes) {
        throw Error(Text::tr("The model's loops nest too deeply, or its lists are too long, to infer its shapes."));
    }
}

std::optional<Facts> Interpreter::run(GraphId graph, const Facts& inputs) {
    const Graph& body = model().graphs[graph];
    m_steps += (body.inputs.size() + body.outputs.size()) / kItemsForEachStep;
    spendStep();
    for (std::size_t index = 0; index < body.inputs.size(); ++index) {
        define(body.inputs[index], inputs.size() == body.inputs.size() ? inputs[index] : Fact(), graph);
    }
    for (const NodeId id : m_orders[graph]) {
        const Outcome outcome = m_outcomes[id] = runNode(model().nodes[id]);
        if (outcome >= Outcome::Misfit && body.owner == kNone && m_firstFailure == kNone) m_firstFailure = id;
        if (outcome == Outcome::NeverReturns) return std::nullopt;
    }
    Facts results;
    for (const ValueId output : body.outputs) results.push_back(factOf(output));
    return results;
}

/// Runs the subgraphs of a node for which no rule gave a result. Only a wrapper's subgraph gets the facts of the values
/// that its inputs are bound to: the node may be a loop, whose bindings hold for the first round alone.
void Interpreter::runSubgraphsWithoutRule(const Node& node) {
    const Call call(*this, node);
    for (std::size_t index = 0; index < node.subgraphs.size(); ++index) {
        Facts inputs;
        for (const ValueId input : model().graphs[node.subgraphs[index]].inputs) {
            inputs.push_back(node.kind == Node::Kind::Wrapper ? factAcrossBorder(input) : Fact());
        }
        std::ignore = call.run(index, inputs);
    }
}

Fact Interpreter::factAcrossBorder(ValueId value) {
    const ValueId other = model().values[value].boundTo;
    return other != kNone && axesCorrespond(model().typeOf(value), model().typeOf(other)) ? factOf(other) : Fact();
}

void Interpreter::recordRuns(const Node& node) {
    const OperatorRules* rules = model().operatorOf(node).info.rules;
    const bool once = node.kind == Node::Kind::Wrapper || (rules != nullptr && rules->runsOnce);
    for (const GraphId graph : node.subgraphs) {
        Runs& runs = m_runs[graph];
        const Int count = once ? 1 : runs.latest;
        runs = {.always = runs.always.value_or(count) == count ? count : Int()};
    }
}

void Interpreter::defineOutputs(const Node& node, Fact result) {
    const std::size_t count = Call(*this, node).outputCount();
    const bool isList = result.isList() && result.items;
    const bool oneTensor = isList && result.items->size() == 1 && result.items->front().isTensor();
    std::size_t index = 0;
    for (const Port& port : node.outputs) {
        for (const ValueId value : port.values) {
            if (node.kind == Node::Kind::Wrapper && model().values[value].boundTo != kNone) {
                define(value, factAcrossBorder(value), node.graph);
            } else if (isList && (count > 1 || (oneTensor && model().typeOf(value).other.empty()))) {
                define(value, result.items->size() == count ? (*result.items)[index++] : Fact(), node.graph);
            } else {
                define(value, count == 1 ? std::exchange(result, {}) : Fact(), node.graph);
            }
        }
    }
}

Interpreter::Outcome Interpreter::runNode(const Node& node) {
    m_steps += widthOf(node) / kItemsForEachStep;
    spendStep();
    const OperatorRules* rules = model().operatorOf(node).info.rules;
    Outcome outcome = Outcome::Returns;
    std::optional<Fact> result;
    try {
        if (rules != nullptr && rules->shape != nullptr && !isOpenWrapper(node))
            result = rules->shape(Call(*this, node));
    } catch (const NeverReturns&) {
        for (const GraphId graph : node.subgraphs) m_runs[graph].latest = {};
        return Outcome::NeverReturns;
    } catch (const Misfit&) {
        outcome = Outcome::Misfit;
    } catch (const NotCovered&) {
        outcome = Outcome::NotCovered;
    } catch (const Undecided&) {
    } catch (const std::out_of_range&) {
    }
    recordRuns(node);
    if (!result) {
        const bool outside = m_inMixedPrecision;
        m_inMixedPrecision = outside || (rules != nullptr && rules->mixesPrecision);
        runSubgraphsWithoutRule(node);
        m_inMixedPrecision = outside;
    }
    if (rules != nullptr && !node.inputs.empty()) {
        ++m_clock;
        for (const ValueId value : node.inputs.front().values) m_aliases.noteChange(value, rules->effect, m_clock);
    }
    if (result) m_steps += result->nestedItems / kItemsForEachStep;
    defineOutputs(node, std::move(result).value_or(Fact()));
    return outcome;
}

} // namespace netlens::shapes
