#pragma once

#include "core/model/ids.h"
#include "core/model/str.h"

#include <string>
#include <variant>
#include <vector>

namespace netlens {

struct Attribute;
struct Datum;
using DatumList = std::vector<Datum>;
using Attributes = std::vector<Attribute>;

struct TensorRef {
    TensorId id = kNone;
};

/// A size in bytes: a number in JSON, "1.5 MiB" for people.
struct ByteCount {
    std::uint64_t bytes = 0;
};

/// The content of an attribute or property. `float` is apart from `double` so that 1e-5f prints as 1e-05.
/// Readers keep nesting within `limits::kNesting`.
struct Datum : std::variant<std::monostate, bool, std::int64_t, float, double, Str, ByteCount, TensorRef, DatumList,
                            Attributes> {
    using variant::variant;

    /// The content if it is a `T`, else null.
    template <typename T>
    [[nodiscard]] const T* as() const {
        return std::get_if<T>(this);
    }
};

/// A named datum. As an operator's *attribute* its name is the file's; as a *property* it is a translated label.
struct Attribute {
    Str name;
    Datum value;
};

/// Properties under a heading.
struct Section {
    Str title;
    Attributes properties;
    bool closed = false; ///< bulky or rarely wanted: starts folded, and `netlens info` leaves it to the JSON form
};

/// A list of integers from any range of them.
template <typename Range>
[[nodiscard]] Datum integerList(const Range& numbers) {
    DatumList list;
    for (const auto number : numbers) list.emplace_back(static_cast<std::int64_t>(number));
    return list;
}

[[nodiscard]] const Datum* findAttribute(const Attributes& attributes, std::string_view name);

} // namespace netlens
