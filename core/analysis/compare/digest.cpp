#include "core/analysis/compare/digest.h"

#include "core/analysis/tensor/element_reader.h"
#include "core/base/hash.h"

#include <algorithm>
#include <bit>
#include <cctype>

namespace netlens::compare {
namespace {

constexpr std::uint64_t kSampledElements = 64;

Key sampleOf(const Tensor& tensor) {
    if (!isWeight(tensor) || tensor.data.missing()) return 0;
    try {
        const ElementReader reader(unpacked(tensor));
        std::string elements(std::min(reader.count(), kSampledElements) * reader.width(), '\0');
        reader.read(0, elements);
        return hashCombine(hashBytes(elements), reader.count());
    } catch (const Error&) {
        // Comparing the values meets the same trouble, and tells of it.
        return 0;
    }
}

Key tensorTypeKey(const Tensor& tensor) {
    Key key = hashBytes(tensor.dtype.name);
    for (const std::int64_t size : tensor.shape) key = hashCombine(key, size);
    return key;
}

using SymbolNumbers = std::unordered_map<std::string_view, std::size_t>;

/// Hashes a symbolic size. A numbered symbol, such as "s77", counts by the order in which such symbols were first met.
Key expressionKey(std::string_view text, SymbolNumbers& numbers) {
    const auto lengthWhile = [&](auto holds) {
        return static_cast<std::size_t>(std::ranges::find_if_not(text, holds) - text.begin());
    };
    Key key = 0;
    while (!text.empty()) {
        const std::size_t length = lengthWhile([](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
        const std::string_view word = text.substr(0, std::max<std::size_t>(length, 1));
        const bool numbered = std::isalpha(static_cast<unsigned char>(word.front())) != 0 &&
                              std::isdigit(static_cast<unsigned char>(word.back())) != 0;
        key = hashCombine(key, numbered ? numbers.emplace(word, numbers.size()).first->second : hashBytes(word));
        text.remove_prefix(word.size());
    }
    return key;
}

/// Calls `visit` with each `Leaf` in the datum, at any depth.
template <typename Leaf, typename Visit>
void forEachLeaf(const Datum& datum, const Visit& visit) {
    if (const auto* leaf = datum.as<Leaf>()) visit(*leaf);
    if (const auto* list = datum.as<DatumList>()) {
        for (const Datum& item : *list) forEachLeaf<Leaf>(item, visit);
    }
    if (const auto* record = datum.as<Attributes>()) {
        for (const Attribute& field : *record) forEachLeaf<Leaf>(field.value, visit);
    }
}

void collectTensors(const Attributes& attributes, std::vector<TensorId>& found) {
    for (const Attribute& attribute : attributes)
        forEachLeaf<TensorRef>(attribute.value, [&](TensorRef tensor) { found.push_back(tensor.id); });
}

} // namespace

Digest::Digest(const Model& model, const Progress& progress)
    : m_model(model), m_progress(progress), m_labels(model.nodes.size()) {
    SymbolNumbers numbers;
    for (const Type& type : model.types) {
        Key key = type.shape ? 1 : 0;
        for (const Dim& dim : type.shape.value_or(Shape()))
            key = hashCombine(hashCombine(key, dim.size), expressionKey(dim.symbol, numbers));
        m_shapes.push_back(key);
    }
    for (const Tensor& tensor : model.tensors) {
        progress.checkCancelled();
        m_samples.push_back(sampleOf(tensor));
    }
    for (const GraphId root : model.roots) labelGraph(root);
}

Key Digest::shapeKey(ValueId value) const {
    const TypeId type = m_model.values[value].type;
    return type == kNone ? 0 : m_shapes[type];
}

Key Digest::typeKey(ValueId value) const {
    return hashCombine(shapeKey(value), hashBytes(m_model.typeOf(value).dtype.name));
}

Key Digest::contentKey(const Bytes& bytes) const {
    const auto [entry, added] = m_contents.try_emplace({bytes.store(), bytes.offsetInStore(), bytes.size()});
    if (added) entry->second = {bytes, hashContent(bytes, m_progress)};
    return entry->second.second;
}

void Digest::labelGraph(GraphId graph) {
    for (const NodeId node : m_model.graphs[graph].nodes) labelNode(node);
}

void Digest::labelNode(NodeId id) {
    const Node& node = m_model.nodes[id];
    const Operator& op = m_model.operatorOf(node);
    Labels& labels = m_labels[id];
    labels.op = hashBytes(op.name);
    labels.exact = hashCombine(hashCombine(labels.op, hashBytes(op.overload)),
                               AttributeHasher(*this, &node).hash(node.attributes));
    const std::vector<ValueId> results = valuesOf(node.outputs);
    for (const ValueId value : results) labels.exact = hashCombine(labels.exact, typeKey(value));
    if (op.info.category != Category::Other && !results.empty())
        labels.role = hashCombine(static_cast<Key>(op.info.category), typeKey(results.front()));
    for (const TensorId tensor : weightsOf(m_model, node)) {
        labels.weighted = true;
        labels.exact = hashCombine(labels.exact, tensorTypeKey(m_model.tensors[tensor]));
        labels.name = hashCombine(labels.name, hashBytes(m_model.tensors[tensor].name));
        if (m_samples[tensor] != 0) labels.content = hashCombine(labels.content, m_samples[tensor]);
    }
    for (const GraphId graph : node.subgraphs) {
        labelGraph(graph);
        Key inside = 0;
        for (const NodeId inner : m_model.graphs[graph].nodes) {
            inside += m_labels[inner].exact;
            labels.content += m_labels[inner].content;
        }
        labels.exact = hashCombine(labels.exact, inside);
    }
    // Exporters number nodes through the whole graph, so a module's path outlasts an edit and a node's name does not.
    if (!labels.weighted)
        labels.name =
            hashCombine(labels.op, hashBytes(node.scope == kNone ? node.name : m_model.scopes[node.scope].path));
}

Key AttributeHasher::hash(const Attributes& attributes) {
    Key sum = 0;
    for (const Attribute& attribute : attributes) {
        if (const Key key = hash(attribute.value); key != 0) sum += hashCombine(hashBytes(attribute.name), key);
    }
    return sum;
}

Key AttributeHasher::hash(const Datum& datum) {
    const Key kind = datum.index();
    if (const auto* flag = datum.as<bool>()) return hashCombine(kind, *flag ? 1 : 0);
    if (const auto* integer = datum.as<std::int64_t>()) return hashCombine(kind, *integer);
    if (const auto* real = datum.as<float>()) return hash(static_cast<double>(*real));
    if (const auto* real = datum.as<double>()) return hashCombine(kind, std::bit_cast<Key>(*real));
    if (const auto* text = datum.as<Str>()) return hashCombine(kind, hashText(*text));
    if (const auto* size = datum.as<ByteCount>()) return hashCombine(kind, size->bytes);
    if (const auto* bytes = datum.as<OpaqueBytes>()) return hashCombine(kind, m_digest.contentKey(*bytes->content));
    if (const auto* omitted = datum.as<Omitted>()) return hashCombine(kind, omitted->hash);
    if (const auto* record = datum.as<Attributes>()) return hashCombine(kind, hash(*record));
    if (const auto* tensor = datum.as<TensorRef>())
        return hashCombine(kind, tensorTypeKey(m_model.tensors[tensor->id]));
    const auto* list = datum.as<DatumList>();
    if (list == nullptr) return 0;
    Key key = kind;
    for (const Datum& item : *list) key = hashCombine(key, hash(item));
    return key;
}

Key AttributeHasher::hashText(std::string_view text) {
    if (m_node == nullptr) return hashBytes(text);
    for (std::size_t index = 0; index < m_node->subgraphs.size(); ++index) {
        if (m_model.graphs[m_node->subgraphs[index]].name == text) return hashCombine(1, index);
    }
    if (m_inputPositions.empty()) {
        for (const ValueId value : valuesOf(m_node->inputs))
            m_inputPositions.emplace(m_model.values[value].name, m_inputPositions.size());
    }
    const auto input = m_inputPositions.find(text);
    return input == m_inputPositions.end() ? hashBytes(text) : hashCombine(2, input->second);
}

TensorId tensorOf(const Model& model, ValueId value) {
    const TensorId own = model.values[value].tensor;
    return own != kNone ? own : model.values[model.resolve(value)].tensor;
}

std::vector<TensorId> tensorsIn(const Attributes& attributes) {
    std::vector<TensorId> found;
    collectTensors(attributes, found);
    return found;
}

std::vector<TensorId> weightsOf(const Model& model, const Node& node) {
    std::vector<TensorId> found;
    for (const Port& port : node.inputs) {
        for (const ValueId value : port.values) {
            if (const TensorId tensor = tensorOf(model, value); tensor != kNone) found.push_back(tensor);
        }
    }
    collectTensors(node.attributes, found);
    return found;
}

bool holdsUnknownContent(const Datum& datum) {
    bool found = false;
    forEachLeaf<ByteCount>(datum, [&](ByteCount size) { found = found || size.bytes > 0; });
    forEachLeaf<Omitted>(datum, [&](Omitted omitted) { found = found || omitted.hash == 0; });
    return found;
}

bool isWeight(const Tensor& tensor) {
    return tensor.role == Tensor::Role::Parameter || tensor.role == Tensor::Role::Buffer;
}

} // namespace netlens::compare
