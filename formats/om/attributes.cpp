#include "formats/om/attributes.h"

#include "core/base/load_budget.h"
#include "core/model/describe.h"
#include "formats/common/protobuf/fields.h"
#include "formats/om/types.h"

#include <google/protobuf/unknown_field_set.h>

namespace netlens::om {
namespace {

using protobuf::listOf;

Datum floatRows(const pb::FloatRows& rows) {
    return listOf(rows.list_list_f(), [](const auto& row) { return protobuf::numberList(row.list_f()); });
}

/// Kirin's schema has nested floats under the number that is otherwise `dt`.
Datum kirinFloatRows(const pb::Attr& value, Progress& progress) {
    const google::protobuf::UnknownFieldSet& unknown = value.GetReflection()->GetUnknownFields(value);
    for (int index = 0; index < unknown.field_count(); ++index) {
        const google::protobuf::UnknownField& field = unknown.field(index);
        if (field.number() != pb::Attr::kDtFieldNumber || field.type() != field.TYPE_LENGTH_DELIMITED) continue;
        const protobuf::Parsed<pb::FloatRows> rows;
        protobuf::parseBinary(field.length_delimited(), *rows, progress);
        return floatRows(*rows);
    }
    return {};
}

} // namespace

NameTables readNameTables(const pb::Model& model, ModelBuilder& builder) {
    NameTables tables;
    for (const pb::Entry& entry : model.attr()) {
        const pb::List& list = entry.value().list();
        if (entry.key() == "attrs_use_string_value") tables.holdsStrings.assign(list.b().begin(), list.b().end());
        if (entry.key() != "attr_name_enum" && entry.key() != "attr_value_enum") continue;
        std::vector<Str>& table = entry.key() == "attr_name_enum" ? tables.names : tables.strings;
        for (const std::string& text : list.s()) table.push_back(builder.intern(text));
    }
    tables.holdsStrings.resize(tables.names.size());
    return tables;
}

/// The index in `NameTables::names` that a compressed key stands for, or `SIZE_MAX` for a plain name. Such a key is a
/// NUL and then digits in base 127, lowest first, each stored with 1 added.
std::size_t AttributeReader::tableIndex(std::string_view key) const {
    constexpr std::size_t kMostDigits = 8;
    if (!key.starts_with('\0') || key.size() == 1 || key.size() > 1 + kMostDigits) return SIZE_MAX;
    std::size_t index = 0;
    for (std::size_t at = key.size() - 1; at > 0; --at) index = index * 127 + static_cast<unsigned char>(key[at]) - 1;
    return index < m_tables.names.size() ? index : SIZE_MAX;
}

std::string_view AttributeReader::nameOf(const pb::Entry& entry) const {
    const std::size_t index = tableIndex(entry.key());
    return index != SIZE_MAX ? std::string_view(m_tables.names[index]) : std::string_view(entry.key());
}

const pb::Entry& AttributeReader::find(const Entries& entries, std::string_view name) const {
    for (const pb::Entry& entry : entries) {
        if (nameOf(entry) == name) return entry;
    }
    return pb::Entry::default_instance();
}

Datum AttributeReader::read(const pb::Entry& entry) {
    const pb::Attr& value = entry.value();
    if (const std::size_t index = tableIndex(entry.key()); index != SIZE_MAX && m_tables.holdsStrings[index]) {
        const auto stringAt = [&](std::int64_t number) {
            return number >= 0 && number < std::ssize(m_tables.strings) ? m_tables.strings[number] : Str();
        };
        if (value.has_i()) return stringAt(value.i());
        if (!value.list().i().empty()) return listOf(value.list().i(), stringAt);
    }
    return readValue(value, nameOf(entry));
}

Str AttributeReader::text(const Entries& entries, std::string_view name) {
    const pb::Entry& entry = find(entries, name);
    return entry.value().has_s() || entry.value().has_i() ? textOf(read(entry)) : Str();
}

Attributes AttributeReader::readAll(const Entries& entries, std::initializer_list<std::string_view> except) {
    std::vector<std::pair<Str, const pb::Entry*>> named;
    named.reserve(entries.size());
    for (const pb::Entry& entry : entries) {
        const std::size_t index = tableIndex(entry.key());
        const Str name = index != SIZE_MAX ? m_tables.names[index] : m_builder.intern(entry.key());
        LoadBudget::spendWork(name.size()); // any number of keys may stand for one long name
        if (std::ranges::find(except, name) == except.end()) named.emplace_back(name, &entry);
    }
    std::sort(named.begin(), named.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    Attributes attributes(named.size());
    for (std::size_t index = 0; index < named.size(); ++index)
        attributes[index] = {named[index].first, read(*named[index].second)};
    return attributes;
}

Datum AttributeReader::readValue(const pb::Attr& value, std::string_view name) {
    if (value.has_i()) return value.i();
    if (value.has_b()) return value.b();
    if (value.has_s()) return m_builder.intern(value.s());
    if (value.has_f()) return value.f();
    if (value.has_list()) return readList(value.list(), name);
    if (value.has_dt()) return attributeTypeName(value.dt(), m_builder);
    if (value.has_bt() || !value.bt_range().empty()) return OpaqueBytes(bytesOf(value));
    if (value.has_func()) return readNamed(value.func());
    if (value.has_td()) return readDescriptor(value.td());
    if (value.has_t()) return readTensor(value.t(), name);
    if (value.has_g()) return readGraph(value.g());
    if (value.has_expression()) return m_builder.intern(value.expression());
    if (value.has_list_list_float()) return floatRows(value.list_list_float());
    if (value.has_list_list_int()) {
        return listOf(value.list_list_int().list_list_i(),
                      [](const auto& row) { return protobuf::numberList(row.list_i()); });
    }
    return kirinFloatRows(value, m_source.progress());
}

/// Goes by content, because a filled list may lack its `val_type`.
Datum AttributeReader::readList(const pb::List& list, std::string_view name) {
    if (!list.i().empty()) return protobuf::numberList(list.i());
    if (!list.s().empty()) return protobuf::stringList(list.s(), m_builder);
    if (!list.b().empty()) return protobuf::numberList(list.b());
    if (!list.f().empty()) return protobuf::numberList(list.f());
    if (!list.dt().empty()) return listOf(list.dt(), [&](auto type) { return attributeTypeName(type, m_builder); });
    if (!list.na().empty()) return listOf(list.na(), [&](const auto& named) { return readNamed(named); });
    if (!list.t().empty()) return listOf(list.t(), [&](const auto& tensor) { return readTensor(tensor, name); });
    if (!list.g().empty()) return listOf(list.g(), [&](const auto& graph) { return readGraph(graph); });
    if (!list.bt().empty()) return listOf(list.bt(), [](const auto& blob) { return OpaqueBytes(Bytes::owning(blob)); });
    if (!list.bt_range().empty())
        return listOf(protobuf::rangesIn(list.bt_range()),
                      [&](auto range) { return OpaqueBytes(m_source.slice(range)); });
    return listOf(list.td().empty() ? list.tf() : list.td(), [&](const auto& desc) { return readDescriptor(desc); });
}

Datum AttributeReader::readNamed(const pb::Named& named) {
    Attributes content = readAll(named.attr());
    if (named.name().empty()) return content;
    Attributes wrapped;
    protobuf::addDatum(wrapped, named.name(), std::move(content), m_builder);
    return wrapped;
}

Datum AttributeReader::readTensor(const pb::Tensor& stored, std::string_view name) {
    Tensor tensor = tensorOf(stored.desc(), name, m_builder);
    tensor.role = Tensor::Role::Buffer;
    if (Bytes data = bytesOf(stored); data.size() == tensor.byteCount()) tensor.data = std::move(data);
    return TensorRef{m_builder.addTensor(std::move(tensor))};
}

Datum AttributeReader::readDescriptor(const pb::Desc& desc) {
    return m_builder.intern(describeType(typeOf(desc, m_builder)));
}

Datum AttributeReader::readGraph(const pb::Graph& graph) {
    m_graphs.push_back(&graph);
    return m_builder.intern(graph.name());
}

Bytes AttributeReader::bytesOf(const pb::Attr& attribute) const {
    return m_source.bytesOf(attribute.bt(), attribute.bt_range());
}

Bytes AttributeReader::bytesOf(const pb::Tensor& tensor) const {
    return m_source.bytesOf(tensor.data(), tensor.data_range());
}

Str textOf(const Datum& datum) {
    const Str* text = datum.as<Str>();
    return text != nullptr ? *text : Str();
}

Str textIn(const Attributes& attributes, std::string_view name) {
    const Str* text = attributeAs<Str>(attributes, name);
    return text != nullptr ? *text : Str();
}

std::optional<std::int64_t> integerIn(const Attributes& attributes, std::string_view name) {
    const auto* number = attributeAs<std::int64_t>(attributes, name);
    return number != nullptr ? std::optional(*number) : std::nullopt;
}

std::span<const Datum> listIn(const Attributes& attributes, std::string_view name) {
    const auto* list = attributeAs<DatumList>(attributes, name);
    return list != nullptr ? *list : std::span<const Datum>();
}

} // namespace netlens::om
