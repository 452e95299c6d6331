#include "formats/coreml/program/program.h"

#include "core/base/load_budget.h"
#include "core/base/words.h"
#include "formats/common/glossary/ports.h"
#include "formats/common/rules/catalog.h"
#include "formats/common/rules/messages.h"
#include "formats/common/rules/signature.h"
#include "formats/common/rules/unique_names.h"
#include "formats/coreml/catalog.h"
#include "formats/coreml/program/values.h"

namespace netlens::coreml {
namespace {

enum FunctionField : std::uint32_t { FunctionInputs = 1, OperatorSet, Specializations };
enum BlockField : std::uint32_t { BlockInputs = 1, BlockOutputs, Operations };
enum BindingField : std::uint32_t { BoundName = 1, InlineValue };
enum OperationField : std::uint32_t { OperationType = 1, Arguments, Results, Blocks, OperationAttributes };

/// The arguments that hold data, in the order of a node's ports. They stay values even if they are small constants. Any
/// other argument that is a small constant becomes an attribute.
constexpr std::string_view kOperands = "x input query key value cond pred a b values loop_vars data quantized_data y "
                                       "indices updates weight bias scale zero_point";

/// The position in `kOperands`; `SIZE_MAX` for any other argument.
std::size_t rankOfArgument(std::string_view name) {
    std::size_t rank = 0;
    for (std::string_view rest = kOperands; !rest.empty(); ++rank) {
        if (takeUntil(rest, ' ') == name) return rank;
    }
    return SIZE_MAX;
}

bool isOperand(std::string_view argument) {
    return rankOfArgument(argument) != SIZE_MAX;
}

/// What a name stands for. A constant gets its `value` only when a node first reads it as an input.
struct Binding {
    ValueId value = kNone;
    Message constant;
    std::optional<std::optional<Datum>> literal; ///< the result of `literalOf(constant)`, once that was called
};

struct Block {
    Block* outer = nullptr;
    std::unordered_map<std::string, Binding> names;

    Binding* find(const std::string& name) {
        const auto found = names.find(name);
        return found != names.end() ? &found->second : outer != nullptr ? outer->find(name) : nullptr;
    }
};

std::string_view nameOfBlock(std::string_view operation, bool isFirst) {
    if (operation == "cond") return isFirst ? "then" : "else";
    if (operation == "while_loop") return isFirst ? "cond" : "body";
    return "block";
}

class FunctionReader {
public:
    explicit FunctionReader(ReadContext& context) : m_context(context), m_builder(context.builder) {}

    GraphId read(std::string_view name, const Message& function, const Interface& declared) {
        const GraphId graph = m_builder.addGraph(name);
        const std::string operatorSet = function.text(OperatorSet);
        m_builder.graph(graph).properties.emplace_back(Label::of("Operator sets"), m_builder.intern(operatorSet));
        addColorSpaces(m_builder.graph(graph), declared, m_builder);
        Block top;
        std::vector<ValueId> inputs;
        std::vector<ValueId> state;
        for (const Message& input : function.children(FunctionInputs))
            (isState(input.child(2)) ? state : inputs).push_back(define(input, top));
        m_builder.graph(graph).inputs = inDeclaredOrder(inputs, declared.inputs);
        const auto blocks = function.entries(Specializations);
        const auto own = std::ranges::find(blocks, operatorSet, &std::pair<std::string, Message>::first);
        if (own == blocks.end()) throw Error(Text::tr("The file holds no graph."));
        if (blocks.size() > 1) m_builder.addUnparsed(name, OpaqueBytes(function.rawBytesOf(Specializations)));
        addBlock(graph, own->second, top);
        m_builder.graph(graph).outputs = inDeclaredOrder(m_builder.graph(graph).outputs, declared.outputs);
        if (!state.empty()) rules::setSignature(graph, state, m_builder);
        return graph;
    }

private:
    /// Sorts values as `features` lists them, with the unlisted ones last, and gives them the features' properties.
    std::vector<ValueId> inDeclaredOrder(std::vector<ValueId> values, const std::vector<Feature>& features) {
        std::unordered_map<std::string_view, std::size_t> positions;
        for (std::size_t index = 0; index < features.size(); ++index) positions.emplace(features[index].name, index);
        for (const ValueId id : values) {
            Value& value = m_builder.value(id);
            const std::size_t position = positions.try_emplace(value.name, features.size()).first->second;
            if (position < features.size()) value.properties = features[position].properties;
        }
        std::ranges::stable_sort(values, {}, [&](ValueId id) { return positions[m_builder.value(id).name]; });
        return values;
    }

    /// Adds the value that a `NamedValueType` message declares.
    ValueId define(const Message& named, Block& block) {
        const std::string name = named.text(1);
        const TypeId type = m_builder.addType(typeOfValue(named.child(2), m_builder));
        return bindNewValue(name, type, block);
    }

    ValueId bindNewValue(const std::string& name, TypeId type, Block& block) {
        const ValueId value = m_builder.addValue(m_names.take(name, m_builder), type);
        block.names[name] = {value};
        return value;
    }

    ValueId addWeight(const Message& constant, std::string_view name) {
        const Str own = m_names.take(name, m_builder);
        return m_builder.addWeight(own, addConstant(constant, own, m_context));
    }

    ValueId valueNamed(const std::string& name, Block& block) {
        Binding* binding = block.find(name);
        if (binding == nullptr) {
            rules::remarkNoProducer(name, m_builder);
            return bindNewValue(name, kNone, block);
        }
        if (binding->value == kNone) binding->value = addWeight(binding->constant, name);
        return binding->value;
    }

    void addBlock(GraphId graph, const Message& stored, Block& outer) {
        const NestingGuard guard(m_context);
        Block block{&outer};
        for (const Message& input : stored.children(BlockInputs))
            m_builder.graph(graph).inputs.push_back(define(input, block));
        for (const Message& operation : stored.children(Operations)) addOperation(graph, operation, block);
        for (const std::string& output : stored.texts(BlockOutputs))
            m_builder.graph(graph).outputs.push_back(valueNamed(output, block));
    }

    void addOperation(GraphId graph, const Message& operation, Block& block) {
        m_context.progress.checkCancelled();
        const std::string type = operation.text(OperationType);
        const std::vector<Message> results = operation.children(Results);
        const std::string first = results.empty() ? type : results[0].text(1);
        const auto attributes = operation.entries(OperationAttributes);
        const auto held = std::ranges::find(attributes, "val", &std::pair<std::string, Message>::first);
        if (type == "const" && results.size() == 1 && held != attributes.end()) {
            block.names[first] = {isInWeightsFile(held->second) ? addWeight(held->second, first) : kNone, held->second};
            return;
        }

        Node node{.name = m_builder.intern(first)};
        for (const auto& [name, argument] : operation.entries(Arguments))
            addArgument(node, name, argument.children(1), block);
        for (const auto& [name, value] : attributes) {
            if (name != "name") addInlineArgument(node, name, value);
        }
        if (type.starts_with("constexpr_") && results.size() == 1 && tryAddAsWeight(type, node, results[0], block))
            return;
        std::ranges::stable_sort(node.inputs, {}, [](const Port& port) { return rankOfArgument(port.name); });
        const std::size_t knownOperators = m_builder.model().operators.size();
        node.op = m_builder.addOperator(operatorInfo, type, {}, kProgramVersion);
        if (node.op >= knownOperators && !isDefinedOperation(type)) rules::remarkUndefined(type, m_builder);
        for (const Message& inner : operation.children(Blocks)) addInnerBlock(node, type, inner, block);
        std::vector<ValueId> outputs;
        outputs.reserve(results.size());
        for (const Message& result : results) outputs.push_back(define(result, block));
        node.outputs = glossary::positionalPorts("output", outputs, m_builder);
        m_builder.addNode(graph, std::move(node));
    }

    void addInnerBlock(Node& node, std::string_view type, const Message& stored, Block& block) {
        const GraphId inner = m_builder.addGraph(nameOfBlock(type, node.subgraphs.empty()));
        node.subgraphs.push_back(inner);
        addBlock(inner, stored, block);
        const std::vector<ValueId>& inputs = m_builder.graph(inner).inputs;
        if (node.inputs.size() != 1 || node.inputs[0].values.size() != inputs.size()) return;
        for (std::size_t index = 0; index < inputs.size(); ++index)
            m_builder.value(inputs[index]).boundTo = node.inputs[0].values[index];
    }

    /// Adds an argument as a port or an attribute. Each of its bindings is a name or an inline value.
    void addArgument(Node& node, const std::string& name, const std::vector<Message>& bindings, Block& block) {
        if (bindings.size() == 1 && bindings[0].has(InlineValue))
            return addInlineArgument(node, name, bindings[0].child(InlineValue));
        Binding* only = bindings.size() == 1 && !isOperand(name) ? block.find(bindings[0].text(BoundName)) : nullptr;
        if (only != nullptr && only->constant.exists()) {
            if (!only->literal) only->literal = literalOf(only->constant, m_builder);
            if (const std::optional<Datum>& literal = *only->literal) {
                const auto* list = literal->as<DatumList>();
                LoadBudget::spendOnObjects(list != nullptr ? list->size() * sizeof(Datum) : 0);
                node.attributes.emplace_back(m_builder.intern(name), *literal);
                return;
            }
        }
        Port port{m_builder.intern(name)};
        for (const Message& binding : bindings) {
            port.values.push_back(binding.has(InlineValue) ? addWeight(binding.child(InlineValue),
                                                                       fmt::format("{}.{}", node.name.substr(), name))
                                                           : valueNamed(binding.text(BoundName), block));
        }
        node.inputs.push_back(std::move(port));
    }

    void addInlineArgument(Node& node, const std::string& name, const Message& value) {
        std::optional<Datum> literal = isOperand(name) ? std::nullopt : literalOf(value, m_builder);
        if (literal) {
            node.attributes.emplace_back(m_builder.intern(name), std::move(*literal));
        } else {
            node.inputs.push_back(
                {m_builder.intern(name), {addWeight(value, fmt::format("{}.{}", node.name.substr(), name))}});
        }
    }

    /// If the operation only decompresses a weight, adds its result as that weight, in place of a node, and returns
    /// true.
    bool tryAddAsWeight(std::string_view type, const Node& node, const Message& result, Block& block) {
        std::map<std::string, TensorId> operands;
        for (const Port& port : node.inputs) {
            if (port.values.size() != 1 || m_builder.value(port.values[0]).tensor == kNone) return false;
            operands.emplace(port.name, m_builder.value(port.values[0]).tensor);
        }
        const TensorId weight =
            addExpanded(type, operands, node.attributes, typeOfValue(result.child(2), m_builder), node.name, m_builder);
        if (weight == kNone) return false;
        const ValueId value = define(result, block);
        m_builder.value(value).tensor = weight;
        return true;
    }

    ReadContext& m_context;
    ModelBuilder& m_builder;
    rules::UniqueNames m_names;
};

} // namespace

std::vector<std::pair<std::string, Message>> functionsOf(const Message& program) {
    return program.entries(2);
}

GraphId readFunction(std::string_view name, const Message& function, const Interface& declared, ReadContext& context) {
    return FunctionReader(context).read(name, function, declared);
}

} // namespace netlens::coreml
