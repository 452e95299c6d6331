#pragma once

#include "core/model/builder.h"
#include "formats/common/protobuf/binary_reader.h"
#include "ge.pb.h"

namespace netlens::om {

using Entries = google::protobuf::RepeatedPtrField<pb::Entry>;

/// The tables into which current compilers move the names of attributes, and the strings among their values.
struct NameTables {
    std::vector<Str> names;
    std::vector<bool> holdsStrings;
    std::vector<Str> strings;
};

/// Empty for a model whose attributes are not compressed.
[[nodiscard]] NameTables readNameTables(const pb::Model& model, ModelBuilder& builder);

/// Reads the attributes of the messages that `source` parsed.
class AttributeReader {
public:
    AttributeReader(const NameTables& tables, protobuf::BinaryReader& source, ModelBuilder& builder)
        : m_tables(tables), m_source(source), m_builder(builder) {}

    [[nodiscard]] std::string_view nameOf(const pb::Entry& entry) const;
    /// Gives an empty entry if there is no such attribute.
    [[nodiscard]] const pb::Entry& find(const Entries& entries, std::string_view name) const;

    /// A graph reads as its name, and opaque bytes as their number.
    [[nodiscard]] Datum read(const pb::Entry& entry);
    /// Empty if the attribute is absent or no string.
    [[nodiscard]] Str text(const Entries& entries, std::string_view name);
    /// All but those in `except`, sorted by name, since the file's order is arbitrary.
    [[nodiscard]] Attributes readAll(const Entries& entries, std::initializer_list<std::string_view> except = {});
    /// The graphs in the attributes that were read since the last call.
    [[nodiscard]] std::vector<const pb::Graph*> takeGraphs() { return std::exchange(m_graphs, {}); }

    /// The content of a `bt` attribute or of a tensor's `data`, unread; missing if it is empty.
    [[nodiscard]] Bytes bytesOf(const pb::Attr& attribute) const;
    [[nodiscard]] Bytes bytesOf(const pb::Tensor& tensor) const;

private:
    [[nodiscard]] std::size_t tableIndex(std::string_view key) const;
    Datum readValue(const pb::Attr& value, std::string_view name);
    Datum readList(const pb::List& list, std::string_view name);
    Datum readNamed(const pb::Named& named);
    Datum readTensor(const pb::Tensor& stored, std::string_view name);
    Datum readDescriptor(const pb::Desc& desc);
    Datum readGraph(const pb::Graph& graph);

    const NameTables& m_tables;
    protobuf::BinaryReader& m_source;
    ModelBuilder& m_builder;
    std::vector<const pb::Graph*> m_graphs;
};

// Each gives nothing if the attribute is absent or of another kind.
[[nodiscard]] Str textOf(const Datum& datum);
[[nodiscard]] Str textIn(const Attributes& attributes, std::string_view name);
[[nodiscard]] std::optional<std::int64_t> integerIn(const Attributes& attributes, std::string_view name);
[[nodiscard]] std::span<const Datum> listIn(const Attributes& attributes, std::string_view name);

} // namespace netlens::om
