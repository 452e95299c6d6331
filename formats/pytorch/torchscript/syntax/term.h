#pragma once

#include "core/model/builder.h"

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

// What a variable holds while a method is followed without being run.
namespace netlens::torchscript {

using CellId = std::uint32_t;
using ProxyId = std::uint32_t;
struct Object;
struct Sequence;

/// Never assigned.
struct Unset {
    bool operator==(const Unset&) const = default;
};

/// `uninitialized(T)`: stands in on a path that will not read it.
struct Placeholder {
    bool operator==(const Placeholder&) const = default;
};

/// A constant that is shown as text.
struct TextConstant {
    enum class Kind : std::uint8_t { String, Device, Complex, Global };
    Kind kind = Kind::String;
    std::string_view text;
    std::uint64_t hash = 0; ///< of the whole text, if `text` is only its start
    bool operator==(const TextConstant&) const = default;
};

/// A stored tensor.
struct Weight {
    TensorId id = kNone;
    bool operator==(const Weight&) const = default;
};

/// Stands for a value that is known only at run time, as a torch.fx Proxy does. It becomes an edge of the graph.
struct Proxy {
    ProxyId id = kNone;
    bool operator==(const Proxy&) const = default;
};

/// A list or dict, which may change under all its names at once. The cell holds a `Sequence` or a `Proxy`.
struct Mutable {
    CellId cell = kNone;
    bool operator==(const Mutable&) const = default;
};

/// `nullptr` is None. Sequences are compared by identity, so two with equal items need not be equal.
struct Term : std::variant<Unset, std::nullptr_t, Placeholder, bool, std::int64_t, double, TextConstant, Weight, Proxy,
                           Mutable, std::shared_ptr<const Sequence>, Object*> {
    using variant::variant;

    template <typename T>
    [[nodiscard]] bool is() const {
        return std::holds_alternative<T>(*this);
    }
    /// These give null if the term is something else.
    template <typename T>
    [[nodiscard]] const T* as() const {
        return std::get_if<T>(this);
    }
    [[nodiscard]] const Sequence* sequence() const {
        return is<std::shared_ptr<const Sequence>>() ? as<std::shared_ptr<const Sequence>>()->get() : nullptr;
    }
    [[nodiscard]] Object* object() const { return is<Object*>() ? *as<Object*>() : nullptr; }
    [[nodiscard]] bool isNone() const { return is<std::nullptr_t>(); }
    /// Whether it is a stored tensor, or a container or object, which may have one inside.
    [[nodiscard]] bool mayHoldWeight() const {
        return is<Weight>() || is<Mutable>() || object() != nullptr || sequence() != nullptr;
    }
    /// The text of a `TextConstant`; empty for any other term.
    [[nodiscard]] std::string_view text() const {
        return is<TextConstant>() ? as<TextConstant>()->text : std::string_view();
    }
};

using Terms = std::vector<Term>;

struct Sequence {
    enum class Kind : std::uint8_t { Tuple, List, Dict };
    Kind kind = Kind::Tuple;
    Terms items;           ///< of a dict, keys and values in turn
    std::string_view type; ///< where the source states it
    int depth = 1;
};

/// Throws `Error` if sequences nest too deeply.
[[nodiscard]] Term makeSequence(Sequence::Kind kind, Terms items, std::string_view type = {});
[[nodiscard]] Term makeTuple(Terms items);
/// Keeps only the start of a very long string, such as a delegate's compiled code. `text` must outlive the term.
[[nodiscard]] Term makeString(std::string_view text);
/// Like `makeString`, for any kind of constant. The text is interned, so `text` need not last.
[[nodiscard]] Term makeTextConstant(TextConstant::Kind kind, std::string_view text, ModelBuilder& builder);
/// "1.5-2j"
[[nodiscard]] std::string complexText(double real, double imaginary);

} // namespace netlens::torchscript
