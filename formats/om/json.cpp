#include "formats/om/json.h"

#include "core/base/limits.h"
#include "core/io/json.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/tokenizer.h>

#include <cmath>

namespace netlens::om {
namespace {

using Field = google::protobuf::FieldDescriptor;

/// ATC writes an attribute's single string with C escapes, and all other text plainly.
std::string jsonText(Json value, const Field& field) {
    std::string text;
    if (field.is_repeated() || (field.name() != "s" && field.name() != "expression"))
        return text.append(value.string());
    google::protobuf::io::Tokenizer::ParseString(fmt::format("\"{}\"", value.string()), &text);
    return text;
}

/// Tools that keep all numbers as reals write 2 back as 2.0.
std::int64_t jsonInteger(Json value) {
    if (const std::optional<std::int64_t> number = value.integer()) return *number;
    const double real = value.real().value_or(0);
    return std::abs(real) < 0x1p63 ? static_cast<std::int64_t>(real) : 0;
}

int jsonEnumerator(Json value, const Field& field) {
    const auto* named = field.enum_type()->FindValueByName(std::string(value.string()));
    return named != nullptr ? named->number() : static_cast<int>(jsonInteger(value));
}

void fillMessage(Json object, protobuf::Message& message, int depth, const Progress& progress);

void storeJson(Json value, const Field& field, protobuf::Message& message, int depth, const Progress& progress) {
    using Access = google::protobuf::Reflection;
    const Access& access = *message.GetReflection();
    const auto store = [&](auto set, auto add, auto content) {
        (access.*(field.is_repeated() ? add : set))(&message, &field, std::move(content));
    };
    switch (field.cpp_type()) {
    case Field::CPPTYPE_INT64: return store(&Access::SetInt64, &Access::AddInt64, jsonInteger(value));
    case Field::CPPTYPE_BOOL: return store(&Access::SetBool, &Access::AddBool, value.boolean().value_or(false));
    case Field::CPPTYPE_STRING:
        if (field.is_repeated()) return access.AddString(&message, &field, jsonText(value, field));
        return access.SetString(&message, &field, jsonText(value, field));
    case Field::CPPTYPE_ENUM: return store(&Access::SetEnumValue, &Access::AddEnumValue, jsonEnumerator(value, field));
    case Field::CPPTYPE_FLOAT:
        return store(&Access::SetFloat, &Access::AddFloat, static_cast<float>(value.real().value_or(NAN)));
    case Field::CPPTYPE_MESSAGE:
        return fillMessage(
            value,
            *(field.is_repeated() ? access.AddMessage(&message, &field) : access.MutableMessage(&message, &field)),
            depth + 1, progress);
    default: return;
    }
}

void fillMessage(Json object, protobuf::Message& message, int depth, const Progress& progress) {
    if (depth > limits::kNesting) protobuf::throwTooDeep();
    progress.checkCancelled();
    protobuf::checkMemory(message);
    for (const auto& [key, value] : object.members()) {
        const Field* field = message.GetDescriptor()->FindFieldByName(std::string(key));
        if (field == nullptr || value.isNull()) continue;
        if (!field->is_repeated()) storeJson(value, *field, message, depth, progress);
        for (const Json item : field->is_repeated() ? value.items() : JsonRange<Json>())
            storeJson(item, *field, message, depth, progress);
    }
}

} // namespace

bool startsLikeAtcJson(std::string_view head) {
    const auto has = [&](std::string_view text) { return head.find(text) != std::string_view::npos; };
    // The keys are sorted, so a large model's own attributes may fill the head.
    return has("\"VT_LIST_") || has("\"atc_cmdline\"") || has("\"task_index_op_name\"") ||
           (has("\"graph\"") && has("\"op\"") && has("\"output_desc\""));
}

void parseAtcJson(const Bytes& file, protobuf::Message& message, Progress& progress) {
    fillMessage(JsonDocument(file).root(), message, 0, progress);
}

} // namespace netlens::om
