#pragma once

#include "core/model/attribute.h"

#include <span>

// Reading attributes that a file may leave out, or give another type than the expected one.
namespace netlens::layers {

/// `fallback` unless the attribute is a whole number.
[[nodiscard]] std::int64_t integerOf(const Attributes& attributes, std::string_view name, std::int64_t fallback = 0);
/// Whether the attribute is a number other than zero.
[[nodiscard]] bool isSet(const Attributes& attributes, std::string_view name);
/// Empty unless the attribute is text.
[[nodiscard]] Str textOf(const Attributes& attributes, std::string_view name);

/// The items of a list. Anything else counts as a list of one, and a missing attribute as an empty list.
[[nodiscard]] std::span<const Datum> itemsOf(const Datum& datum);
[[nodiscard]] std::span<const Datum> itemsOf(const Attributes& attributes, std::string_view name);

/// The same items as whole numbers. An item of another type gives 0.
[[nodiscard]] std::vector<std::int64_t> integersIn(const Datum& datum);
[[nodiscard]] std::vector<std::int64_t> integersIn(const Attributes& attributes, std::string_view name);

/// The datum at the end of a path through nested records; null if there is none, or if `record` is null.
[[nodiscard]] const Datum* datumAt(const Datum* record, std::initializer_list<std::string_view> path);

} // namespace netlens::layers
