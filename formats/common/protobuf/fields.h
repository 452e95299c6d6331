#pragma once

#include "core/model/builder.h"

#include <algorithm>
#include <cstring>

namespace google::protobuf {
class Message;
}

// Fields as parts of a model.
namespace netlens::protobuf {

/// A list of `convert(item)`.
template <typename Items, typename Convert>
[[nodiscard]] Datum listOf(const Items& items, Convert convert) {
    DatumList list;
    list.reserve(items.size());
    for (const auto& item : items) list.emplace_back(convert(item));
    return list;
}

/// For floats, booleans and 64-bit integers.
template <typename Items>
[[nodiscard]] Datum numberList(const Items& items) {
    return DatumList(items.begin(), items.end());
}

template <typename Items>
[[nodiscard]] Datum stringList(const Items& items, ModelBuilder& builder) {
    return listOf(items, [&](std::string_view item) { return builder.intern(item); });
}

/// A tensor's elements: the lowest `width` bytes of each number.
template <typename Items>
[[nodiscard]] std::string elementBytes(const Items& items, std::size_t width) {
    std::string bytes(items.size() * width, '\0');
    char* out = bytes.data();
    for (const auto item : items) {
        std::memcpy(out, &item, std::min(width, sizeof item));
        out += width;
    }
    return bytes;
}

/// The same for packed varints, with a `width` of at most 8. The bytes are appended to `elements`.
void appendVarintElements(std::string_view varints, std::size_t width, std::string& elements);

/// The `size` bytes of a tensor whose elements are packed varints, each of which gives `width` bytes. They are decoded
/// when they are first read.
[[nodiscard]] Bytes decodedVarints(const Bytes& varints, std::uint64_t size, std::size_t width);

/// The fields of a small message that are set, under their names.
[[nodiscard]] Attributes recordOf(const google::protobuf::Message& message, ModelBuilder& builder);

void addDatum(Attributes& attributes, std::string_view name, Datum value, ModelBuilder& builder);
/// Both add nothing if the text is empty, as that of an absent field is.
void addText(Attributes& attributes, std::string_view name, std::string_view text, ModelBuilder& builder);
void addText(Attributes& attributes, Label label, std::string_view text, ModelBuilder& builder);

} // namespace netlens::protobuf
