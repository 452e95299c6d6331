#include "formats/common/protobuf/fields.h"

#include "formats/common/protobuf/wire.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>

namespace netlens::protobuf {
namespace {

using google::protobuf::FieldDescriptor;

/// `index` is that of an item if the field is repeated.
Datum datumOfField(const google::protobuf::Message& message, const FieldDescriptor& field, int index,
                   ModelBuilder& builder) {
    using Access = google::protobuf::Reflection;
    const Access& access = *message.GetReflection();
    const auto get = [&](auto single, auto repeated) {
        return field.is_repeated() ? (access.*repeated)(message, &field, index) : (access.*single)(message, &field);
    };
    switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_BOOL: return get(&Access::GetBool, &Access::GetRepeatedBool);
    case FieldDescriptor::CPPTYPE_INT32: return std::int64_t{get(&Access::GetInt32, &Access::GetRepeatedInt32)};
    case FieldDescriptor::CPPTYPE_INT64: return std::int64_t{get(&Access::GetInt64, &Access::GetRepeatedInt64)};
    case FieldDescriptor::CPPTYPE_STRING: return builder.intern(get(&Access::GetString, &Access::GetRepeatedString));
    case FieldDescriptor::CPPTYPE_MESSAGE:
        return recordOf(field.is_repeated() ? access.GetRepeatedMessage(message, &field, index)
                                            : access.GetMessage(message, &field),
                        builder);
    default: return Omitted();
    }
}

} // namespace

void appendVarintElements(std::string_view varints, std::size_t width, std::string& elements) {
    while (const std::optional<std::uint64_t> number = takeVarint(varints))
        elements.append(reinterpret_cast<const char*>(&*number), width);
}

Bytes decodedVarints(const Bytes& varints, std::uint64_t size, std::size_t width) {
    if (size / width > varints.size()) return {};
    return Bytes::deferred(size, [varints, size, width] {
        std::string elements;
        elements.reserve(size);
        appendVarintElements(varints.readAll(), width, elements);
        return elements;
    });
}

Attributes recordOf(const google::protobuf::Message& message, ModelBuilder& builder) {
    std::vector<const FieldDescriptor*> fields;
    message.GetReflection()->ListFields(message, &fields);
    Attributes record;
    for (const FieldDescriptor* field : fields) {
        DatumList items;
        for (int index = 0; field->is_repeated() && index < message.GetReflection()->FieldSize(message, field); ++index)
            items.push_back(datumOfField(message, *field, index, builder));
        addDatum(record, field->name(),
                 field->is_repeated() ? Datum(std::move(items)) : datumOfField(message, *field, 0, builder), builder);
    }
    return record;
}

void addDatum(Attributes& attributes, std::string_view name, Datum value, ModelBuilder& builder) {
    attributes.push_back({builder.intern(name), std::move(value)});
}

void addText(Attributes& attributes, std::string_view name, std::string_view text, ModelBuilder& builder) {
    if (text.empty()) return;
    attributes.emplace_back().name = builder.intern(name);
    attributes.back().value.emplace<Str>(builder.intern(text));
}

void addText(Attributes& attributes, Label label, std::string_view text, ModelBuilder& builder) {
    if (!text.empty()) attributes.emplace_back(label, builder.intern(text));
}

} // namespace netlens::protobuf
