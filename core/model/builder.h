#pragma once

#include "core/base/flat_map.h"
#include "core/model/model.h"

#include <unordered_map>
#include <unordered_set>

namespace netlens {

/// What a reader fills. References that it returns last until the next `add` of that kind.
class ModelBuilder {
public:
    ModelBuilder();

    [[nodiscard]] Str intern(std::string_view text) { return m_model.strings->intern(text); }

    void setFormat(Str format, std::string_view description);
    /// See `Model::notice`.
    void setNotice(std::string_view sentence) { m_model.notice = intern(sentence); }
    /// Does nothing if there are no properties.
    void addSection(std::string_view title, Attributes properties, bool closed = false);
    /// Says what is not shown, which leaves any comparison incomplete. A repeated sentence is kept once, and past a few
    /// hundred they are only counted.
    void warn(std::string sentence);
    /// A warning about something that is shown in full, or that is compared through `addUnparsed` or `OpaqueBytes`.
    void remark(std::string sentence);
    /// See `Model::unparsed`. The name is for people.
    void addUnparsed(std::string_view name, Datum content);
    void addUnparsedSearch(std::function<Attributes()> search) {
        m_model.unparsedSearches.push_back(std::move(search));
    }
    void setPartWriter(std::shared_ptr<const PartWriter> writer) { m_model.partWriter = std::move(writer); }
    void addChoice(Choice choice) { m_model.choices.push_back(std::move(choice)); }

    // Equal arguments give the same id.
    [[nodiscard]] TypeId addType(Type type);
    [[nodiscard]] OperatorId addOperator(OperatorCatalog catalog, std::string_view name, std::string_view overload = {},
                                         std::int64_t version = 0);
    /// The scope at `path`, split at `separator`, with its ancestors; `kNone` for an empty path.
    ScopeId scopeAt(std::string_view path, char separator);
    /// The scope that a node's name implies: the path before its last slash, or `kNone`.
    ScopeId scopeOfName(std::string_view name);

    /// Always a new scope: two calls of one module in a row stay two groups if each has its own.
    ScopeId addScope(Scope scope);
    /// Makes room for about this many more, which saves a large graph from being moved as it grows.
    void reserve(std::size_t nodes, std::size_t values);
    GraphId addGraph(std::string_view name);
    NodeId addNode(GraphId graph, Node node);
    ValueId addValue(std::string_view name, TypeId type = kNone);
    TensorId addTensor(Tensor tensor);
    /// A value that is `tensor`, and has its type.
    ValueId addWeight(std::string_view name, TensorId tensor);

    [[nodiscard]] Graph& graph(GraphId id) { return m_model.graphs[id]; }
    [[nodiscard]] Node& node(NodeId id) { return m_model.nodes.edit()[id]; }
    [[nodiscard]] Value& value(ValueId id) { return m_model.values[id]; }
    [[nodiscard]] Tensor& tensor(TensorId id) { return m_model.tensors[id]; }
    [[nodiscard]] Scope& scope(ScopeId id) { return m_model.scopes[id]; }
    [[nodiscard]] Operator& op(OperatorId id) { return m_model.operators[id]; }
    /// The model so far, without what `finish` fills in.
    [[nodiscard]] const Model& model() const { return m_model; }

    /// Links producers, consumers and owners. Throws `Error` if subgraphs or bindings form a cycle or nest too deeply,
    /// so that nothing downstream has to check.
    [[nodiscard]] std::shared_ptr<const Model> finish() &&;

private:
    Model m_model;
    std::unordered_multimap<std::uint64_t, TypeId> m_typesByHash;
    std::unordered_multimap<std::uint64_t, OperatorId> m_operatorsByHash;
    FlatMap<std::string_view, ScopeId> m_scopesByPath;
    std::unordered_set<std::string> m_warned;
    std::size_t m_droppedWarnings = 0;
};

} // namespace netlens
