#include "core/model/builder.h"

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/limits.h"
#include "core/base/load_budget.h"
#include "core/model/link.h"

#include <algorithm>

namespace netlens {
namespace {

constexpr std::size_t kMostWarnings = 200;

template <typename T>
std::uint32_t appendTo(std::vector<T>& items, T item) {
    items.push_back(std::move(item));
    return static_cast<std::uint32_t>(items.size() - 1);
}

/// Grows only if that at least doubles the room, so that many small graphs take linear time.
template <typename T>
void reserveMore(std::vector<T>& items, std::size_t more) {
    const std::size_t wanted = items.size() + std::min<std::size_t>(more, limits::kNodes);
    if (wanted > 2 * items.capacity()) items.reserve(wanted + wanted / 16);
}

std::uint64_t hashOfType(const Type& type) {
    std::uint64_t hash =
        hashCombine(hashBytes(type.dtype.name), hashCombine(hashBytes(type.other), hashBytes(type.layout)));
    if (type.shape) {
        for (const Dim& dim : *type.shape)
            hash = hashCombine(hash, dim.symbol.empty() ? dim.size : hashBytes(dim.symbol));
    }
    return hash;
}

} // namespace

ModelBuilder::ModelBuilder() {
    m_model.strings = std::make_shared<StringPool>();
}

void ModelBuilder::setFormat(Str format, std::string_view description) {
    m_model.format = format;
    m_model.description = intern(description);
}

void ModelBuilder::addSection(std::string_view title, Attributes properties, bool closed) {
    if (!properties.empty()) m_model.sections.push_back({intern(title), std::move(properties), closed});
}

void ModelBuilder::warn(std::string sentence) {
    m_model.partial = true;
    remark(std::move(sentence));
}

void ModelBuilder::remark(std::string sentence) {
    LoadBudget::spendWork(sentence.size());
    if (m_warned.contains(sentence)) return;
    if (m_warned.size() == kMostWarnings) {
        ++m_droppedWarnings;
        return;
    }
    m_warned.insert(sentence);
    m_model.warnings.push_back(std::move(sentence));
}

void ModelBuilder::addUnparsed(std::string_view name, Datum content) {
    m_model.unparsed.push_back({intern(name), std::move(content)});
}

TypeId ModelBuilder::addType(Type type) {
    if (type.shape && type.shape->size() > limits::kRank) {
        warn(Text::tr("A shape is not shown: it has more than {} dimensions, which is the limit.", limits::kRank));
        type.shape.reset();
    }
    const std::uint64_t hash = hashOfType(type);
    for (auto [each, end] = m_typesByHash.equal_range(hash); each != end; ++each) {
        if (m_model.types[each->second] == type) return each->second;
    }
    return m_typesByHash.emplace(hash, appendTo(m_model.types, std::move(type)))->second;
}

OperatorId ModelBuilder::addOperator(OperatorCatalog catalog, std::string_view name, std::string_view overload,
                                     std::int64_t version) {
    const std::uint64_t hash = hashCombine(hashBytes(name), hashBytes(overload));
    for (auto [each, end] = m_operatorsByHash.equal_range(hash); each != end; ++each) {
        const Operator& known = m_model.operators[each->second];
        if (known.name == name && known.overload == overload && known.version == version) return each->second;
    }
    Operator added{intern(name), intern(overload), version, catalog(name, version)};
    return m_operatorsByHash.emplace(hash, appendTo(m_model.operators, std::move(added)))->second;
}

ScopeId ModelBuilder::scopeAt(std::string_view path, char separator) {
    if (const ScopeId* known = m_scopesByPath.find(path)) return *known;
    ScopeId parent = kNone;
    int depth = 0;
    for (std::size_t start = 0, end = 0; start < path.size(); start = end + 1) {
        // What lies past the nesting limit stays one name.
        end = depth + 1 < limits::kNesting ? std::min(path.find(separator, start), path.size()) : path.size();
        if (end == start) continue;
        ++depth;
        const Str prefix = intern(path.substr(0, end));
        const auto [scope, added] = m_scopesByPath.tryEmplace(prefix);
        if (added) scope = addScope({.name = intern(prefix.substr(start)), .path = prefix, .parent = parent});
        parent = scope;
    }
    return parent;
}

ScopeId ModelBuilder::scopeOfName(std::string_view name) {
    const std::size_t slash = name.rfind('/');
    return slash == std::string_view::npos ? kNone : scopeAt(name.substr(0, slash), '/');
}

ScopeId ModelBuilder::addScope(Scope scope) {
    return appendTo(m_model.scopes, std::move(scope));
}

void ModelBuilder::reserve(std::size_t nodes, std::size_t values) {
    reserveMore(m_model.nodes.edit(), nodes);
    reserveMore(m_model.values, values);
    m_model.strings->reserve(std::min<std::size_t>(values, limits::kNodes));
}

GraphId ModelBuilder::addGraph(std::string_view name) {
    return appendTo(m_model.graphs, {.name = intern(name)});
}

NodeId ModelBuilder::addNode(GraphId graph, Node node) {
    if (m_model.nodes.size() >= limits::kNodes) {
        throw Error(Text::tr("The model has more than {} nodes, which is the limit.", limits::kNodes));
    }
    node.graph = graph;
    return m_model.graphs[graph].nodes.emplace_back(appendTo(m_model.nodes.edit(), std::move(node)));
}

ValueId ModelBuilder::addValue(std::string_view name, TypeId type) {
    return appendTo(m_model.values, {.name = intern(name), .type = type});
}

TensorId ModelBuilder::addTensor(Tensor tensor) {
    if (tensor.shape.size() > limits::kRank) {
        throw Error(Text::tr("A tensor has more than {} dimensions, which is the limit.", limits::kRank));
    }
    return appendTo(m_model.tensors, std::move(tensor));
}

ValueId ModelBuilder::addWeight(std::string_view name, TensorId tensor) {
    const Tensor& stored = m_model.tensors[tensor];
    const ValueId id = addValue(name, addType({stored.dtype, shapeOf(stored.shape)}));
    m_model.values[id].tensor = tensor;
    return id;
}

std::shared_ptr<const Model> ModelBuilder::finish() && {
    if (m_droppedWarnings > 0) m_model.warnings.push_back(Text::tr("Further warnings: {}", m_droppedWarnings));
    linkModel(m_model);
    return std::make_shared<const Model>(std::move(m_model));
}

} // namespace netlens
