#pragma once

#include "core/base/bytes.h"

#include <optional>

// Steps through a flatbuffer by position, before it is loaded. Every read is checked, and throws `Error`.
namespace netlens::flat {

/// The same bytes, with recently read pages kept in memory. Following an offset reads several numbers that lie close
/// together, and each would otherwise be a system call. Not thread-safe.
[[nodiscard]] Bytes withPageCache(const Bytes& bytes);

/// The position that the offset stored at `place` points to. The offset at 0 points to the root table.
[[nodiscard]] inline std::uint64_t follow(const Bytes& bytes, std::uint64_t place) {
    return place + bytes.number<std::uint32_t>(place);
}

/// Where a table keeps a field; nothing if it leaves it out.
[[nodiscard]] inline std::optional<std::uint64_t> placeOfField(const Bytes& bytes, std::uint64_t table, int field) {
    const std::uint64_t vtable = table - static_cast<std::uint64_t>(bytes.number<std::int32_t>(table));
    const std::uint64_t entry = 4 + 2 * field;
    if (entry >= bytes.number<std::uint16_t>(vtable)) return std::nullopt;
    const auto offset = bytes.number<std::uint16_t>(vtable + entry);
    return offset != 0 ? std::optional(table + offset) : std::nullopt;
}

/// Where the vector in a table's field starts.
[[nodiscard]] inline std::optional<std::uint64_t> vectorOf(const Bytes& bytes, std::uint64_t table, int field) {
    const std::optional<std::uint64_t> place = placeOfField(bytes, table, field);
    return place ? std::optional(follow(bytes, *place)) : std::nullopt;
}

} // namespace netlens::flat
