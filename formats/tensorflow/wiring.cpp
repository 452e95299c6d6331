#include "formats/tensorflow/wiring.h"

#include "core/base/hash.h"
#include "core/base/load_budget.h"
#include "formats/common/rules/messages.h"
#include "formats/tensorflow/catalog.h"

#include <algorithm>

namespace netlens::tensorflow {
namespace {

constexpr std::size_t kMostOutputs = 65536;
/// Bounds both the length of a chain of reads and the control inputs of each.
constexpr int kLongestRead = 8;
/// Up to this version of GraphDef, an empty shape stood for any shape.
constexpr int kLastLooseVersion = 21;

bool isRead(const pb::Node& node) {
    return node.op() == "Identity" || node.op() == "ReadVariableOp";
}

bool isPlaceholder(const pb::Node& node) {
    return node.op() == "Placeholder" || node.op() == "PlaceholderV2";
}

/// How many values a declared port has on this node. An attribute gives the length or the types of a list.
std::size_t valueCountOf(const pb::Declaration::Argument& port, const pb::Node& node) {
    if (!port.number_attr().empty()) return attributeOf(node, port.number_attr()).i();
    if (!port.type_list_attr().empty()) return attributeOf(node, port.type_list_attr()).list().type_size();
    return 1;
}

Type typeOfPlaceholder(const pb::Node& node, const pb::Graph& graph) {
    const pb::Content& shape = attributeOf(node, "shape");
    const bool isTold =
        !shape.shape().dim().empty() || (shape.has_shape() && graph.versions().producer() > kLastLooseVersion);
    return {dtypeOf(attributeOf(node, "dtype").type()),
            isTold ? shapeOf(shape.shape()) : outputType(node, 0, false).shape};
}

} // namespace

bool isVariable(const pb::Node& node) {
    return node.op() == "VarHandleOp" || node.op() == "VariableV2" || node.op() == "Variable";
}

Wiring::Wiring(GraphFile& file, GraphId graph, std::span<const pb::Node* const> nodes, Given given, bool isFunction)
    : m_file(file), m_builder(file.builder), m_graph(graph), m_given(std::move(given)), m_isFunction(isFunction),
      m_entries(nodes.size()), m_byName(nodes.size()) {
    LoadBudget::spendOnObjects(nodes.size() * (sizeof(Entry) + sizeof(Value)));
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        m_entries[index].stored = nodes[index];
        m_byName.emplace(nodes[index]->name(), &m_entries[index]);
        addSource(m_entries[index]);
    }
    for (Entry& entry : m_entries) {
        if (entry.stored->op() == "NoOp" && (isFunction || ordersNothing(*entry.stored)))
            entry.kind = Entry::Kind::Dropped;
    }
    for (Entry& entry : m_entries) {
        const ValueId weight = entry.kind == Entry::Kind::Operator ? weightReadBy(*entry.stored, 0) : kNone;
        if (weight == kNone) continue;
        entry.kind = Entry::Kind::Value;
        entry.outputs = {weight};
    }
    for (Entry& entry : m_entries) connect(entry);
}

Wiring::Entry* Wiring::find(std::string_view node) {
    const auto found = m_byName.find(node);
    return found != m_byName.end() ? found->second : nullptr;
}

ValueId Wiring::findGiven(std::string_view reference) const {
    const auto found = m_given.find(m_isFunction ? reference : withoutZeroIndex(reference));
    return found != m_given.end() ? found->second : kNone;
}

void Wiring::addSource(Entry& entry) {
    const pb::Node& stored = *entry.stored;
    if (!m_isFunction && stored.op().starts_with("Placeholder") && m_given.contains(stored.name())) {
        entry.outputs = {m_given[stored.name()]};
    } else if (isPlaceholder(stored)) {
        entry.outputs = {m_builder.addValue(stored.name(), m_builder.addType(typeOfPlaceholder(stored, m_file.graph)))};
        if (!m_isFunction) m_builder.graph(m_graph).inputs.push_back(entry.outputs.front());
    } else if (stored.op() == "Const" || stored.op() == "HostConst" || isVariable(stored)) {
        entry.outputs = {m_builder.addWeight(stored.name(), tensorOf(stored))};
    } else {
        return;
    }
    entry.kind = Entry::Kind::Value;
}

TensorId Wiring::tensorOf(const pb::Node& stored) {
    const auto [known, isNew] = m_file.tensors.try_emplace(&stored, kNone);
    TensorId& id = known->second;
    if (!isNew) return id;
    if (isVariable(stored)) {
        // The variables that a checkpoint restores are known already.
        m_builder.warn(Text::tr("The file lacks the elements of some or all of its weights."));
        Tensor tensor = describeTensor(stored.name(), attributeOf(stored, "dtype").type(),
                                       attributeOf(stored, "shape").shape(), m_builder);
        tensor.role = roleOfVariable(tensor);
        id = m_builder.addTensor(std::move(tensor));
    } else {
        id = readTensor(stored.name(), attributeOf(stored, "value").tensor(), m_file.source, m_builder);
    }
    return id;
}

bool Wiring::ordersNothing(const pb::Node& noOp) {
    return std::ranges::all_of(noOp.input(), [&](const std::string& input) {
        const Entry* before = find(Reference(input).node);
        return before == nullptr || before->kind != Entry::Kind::Operator || isRead(*before->stored);
    });
}

ValueId Wiring::weightReadBy(const pb::Node& stored, int depth) {
    if (!isRead(stored) || stored.input().empty() || depth == kLongestRead) return kNone;
    for (int index = 1; index < stored.input_size(); ++index) {
        const Entry* before = find(Reference(stored.input(index)).node);
        if (index == kLongestRead || (before != nullptr && before->kind == Entry::Kind::Operator)) return kNone;
    }
    ValueId value = findGiven(stored.input(0));
    if (const Entry* from = value == kNone ? find(Reference(stored.input(0)).node) : nullptr)
        value = from->kind == Entry::Kind::Value ? from->outputs.front() : weightReadBy(*from->stored, depth + 1);
    return value != kNone && m_builder.value(value).tensor != kNone ? value : kNone;
}

void Wiring::connect(Entry& entry) {
    const bool isOperator = entry.kind == Entry::Kind::Operator;
    if (isOperator) addOutputs(entry, leastOutputCount(*entry.stored));
    for (const std::string& input : entry.stored->input()) {
        if (!input.starts_with('^')) {
            if (isOperator) entry.inputs.push_back(valueOf(input));
            continue;
        }
        Entry* before = find(Reference(input).node);
        if (isOperator && before != nullptr && before->kind == Entry::Kind::Operator) {
            before->isUsed = true;
            entry.controlInputs.push_back(before);
        } else {
            m_file.hashOfDroppedControlInputs += hashCombine(hashBytes(entry.stored->name()), hashBytes(input));
        }
    }
}

ValueId Wiring::valueOf(std::string_view reference) {
    if (const ValueId given = findGiven(reference); given != kNone) return given;
    const Reference parts(reference);
    Entry* entry = find(parts.node);
    if (entry == nullptr || entry->kind == Entry::Kind::Dropped || parts.index >= kMostOutputs) {
        rules::remarkNoProducer(reference, m_builder);
        const ValueId value = m_builder.addValue(reference);
        m_given[m_isFunction ? reference : withoutZeroIndex(reference)] = value;
        return value;
    }
    if (entry->kind == Entry::Kind::Value) return entry->outputs.front();
    entry->isUsed = true;
    const std::size_t position = std::min(offsetOfPort(*entry, parts.port) + parts.index, kMostOutputs - 1);
    addOutputs(*entry, position + 1);
    return entry->outputs[position];
}

ValueId Wiring::valueOfResult(std::string_view reference) {
    Entry* entry = findGiven(reference) == kNone ? find(Reference(reference).node) : nullptr;
    if (entry != nullptr && entry->stored->op() == "Identity" && !entry->isUsed && entry->inputs.size() == 1) {
        entry->kind = Entry::Kind::Value;
        entry->outputs = entry->inputs;
        entry->controlInputs.clear();
    }
    return valueOf(reference);
}

/// The index of a port's first value among the node's outputs. Without a declaration or a row of the manual, ports are
/// taken to be in the order of their first use.
std::size_t Wiring::offsetOfPort(Entry& entry, std::string_view port) const {
    if (port.empty()) return 0;
    const pb::Node& stored = *entry.stored;
    if (const auto declared = m_file.operators.find(stored.op()); declared != m_file.operators.end()) {
        std::size_t offset = 0;
        for (const pb::Declaration::Argument& result : declared->second->output_arg()) {
            LoadBudget::spendWork(stored.attr_size() + 1);
            if (result.name() == port) return std::min(offset, kMostOutputs);
            offset += valueCountOf(result, stored);
        }
    }
    LoadBudget::spendWork(entry.portOffsets.size());
    for (const auto& [name, offset] : entry.portOffsets) {
        if (name == port) return offset;
    }
    const std::size_t next = entry.portOffsets.empty() ? 0 : entry.outputs.size();
    return entry.portOffsets.emplace_back(port, positionOfOutput(stored.op(), port).value_or(next)).second;
}

void Wiring::addOutputs(Entry& entry, std::size_t count) {
    const std::string& name = entry.stored->name();
    for (std::size_t index = entry.outputs.size(); index < std::min(count, kMostOutputs); ++index) {
        LoadBudget::spendOnObjects(sizeof(Value));
        entry.outputs.push_back(index == 0 ? m_builder.addValue(name)
                                           : m_builder.addValue(fmt::format("{}:{}", name, index)));
    }
}

} // namespace netlens::tensorflow
