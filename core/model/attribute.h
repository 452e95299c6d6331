#pragma once

#include "core/base/bytes.h"
#include "core/base/text.h"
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

/// Bytes that are shown by their size and compared by their content. They are not read until then.
struct OpaqueBytes {
    explicit OpaqueBytes(Bytes bytes) : content(std::make_shared<const Bytes>(std::move(bytes))) {}

    std::shared_ptr<const Bytes> content;
};

/// Stands for content that is too long or too deep to keep, and is shown as an ellipsis.
struct Omitted {
    std::uint64_t hash = 0; ///< of that content; 0 if it is not known, which leaves a comparison incomplete
};

/// The content of an attribute or property. `float` is kept distinct from `double` so that 1e-5f prints as 1e-05.
/// Readers keep nesting within `limits::kNesting`.
struct Datum : std::variant<std::monostate, bool, std::int64_t, float, double, Str, ByteCount, OpaqueBytes, Omitted,
                            TensorRef, DatumList, Attributes> {
    using variant::variant;

    /// The content if it is a `T`, else null.
    template <typename T>
    [[nodiscard]] const T* as() const {
        return std::get_if<T>(this);
    }
};

/// The key of a property that netlens names. It is the English label, the same in every language, and is translated
/// only for display. Qt Linguist collects the argument of every `Label::of`.
struct Label {
    [[nodiscard]] static constexpr Label of(Str english) { return {english}; }
    [[nodiscard]] std::string translated() const { return Text::translated(key.data()); }

    Str key;
};

/// A named datum. Its name is either the file's, as that of an operator's argument is, or the key of a `Label`.
struct Attribute {
    Attribute() = default;
    Attribute(Str nameInFile, Datum content) : name(nameInFile), value(std::move(content)) {}
    Attribute(Label label, Datum content) : name(label.key), value(std::move(content)), isLabel(true) {}

    /// For people. It may still need `printable`.
    [[nodiscard]] std::string displayName() const { return isLabel ? Label{name}.translated() : std::string(name); }

    Str name;
    [[no_unique_address]] Datum value; ///< the flags below fit into its padding
    bool isLabel = false;
    /// The value is the default of the node's class, or only repeats what the edges show. The diagram's boxes leave
    /// such an attribute out; panels and comparisons do not.
    bool isImplied = false;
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

/// Null if there is no attribute of that name, or if it is not a `T`.
template <typename T>
[[nodiscard]] const T* attributeAs(const Attributes& attributes, std::string_view name) {
    const Datum* found = findAttribute(attributes, name);
    return found != nullptr ? found->as<T>() : nullptr;
}

} // namespace netlens
