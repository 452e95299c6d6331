#include "core/io/json_datum.h"

#include "core/base/limits.h"

namespace netlens {
namespace {

Datum datumAtDepth(Json json, ModelBuilder& builder, int depth);

/// An integer that only an unsigned type holds is kept as its digits, as still larger ones are.
Datum integerDatum(Json json, ModelBuilder& builder) {
    const std::int64_t number = json.integer().value_or(0);
    const bool hasWrapped = number < 0 && json.real().value_or(0) > 0;
    if (hasWrapped) return builder.intern(std::to_string(static_cast<std::uint64_t>(number)));
    return number;
}

Attributes attributesAtDepth(Json object, ModelBuilder& builder, int depth) {
    Attributes record;
    for (const auto [key, value] : object.members()) {
        record.push_back({builder.intern(key), datumAtDepth(value, builder, depth + 1)});
    }
    return record;
}

Datum datumAtDepth(Json json, ModelBuilder& builder, int depth) {
    if (depth >= limits::kNesting) return Omitted();
    switch (json.kind()) {
    case Json::Kind::Null: return {};
    case Json::Kind::Bool: return json.boolean().value_or(false);
    case Json::Kind::Integer: return integerDatum(json, builder);
    case Json::Kind::Real: return json.real().value_or(0);
    case Json::Kind::String: return builder.intern(json.string());
    case Json::Kind::Object: return attributesAtDepth(json, builder, depth);
    case Json::Kind::Array: break;
    }
    DatumList list;
    list.reserve(json.size());
    for (const Json item : json.items()) list.push_back(datumAtDepth(item, builder, depth + 1));
    return list;
}

} // namespace

Datum datumOf(Json json, ModelBuilder& builder) {
    return datumAtDepth(json, builder, 0);
}

Attributes attributesOf(Json object, ModelBuilder& builder) {
    return attributesAtDepth(object, builder, 0);
}

} // namespace netlens
