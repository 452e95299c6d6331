#pragma once

#include "core/base/bytes.h"

#include <optional>
#include <string_view>
#include <vector>

namespace netlens::pickle {

enum class Kind : std::uint8_t {
    None,
    Bool,
    Int,
    BigInt, ///< beyond 64 bits: `text` has its digits
    Float,
    String,
    Bytes, ///< bytes, a bytearray, or a string of more than a megabyte, which is left in the file
    Tuple, ///< also torch.Size
    List,
    Set,
    Dict,       ///< also OrderedDict, defaultdict and Counter
    Global,     ///< a class, function or constant: `text` is "module.name"
    Object,     ///< a call that was not made: an instance, or a function's result
    Persistent, ///< a reference to something outside the pickle; `arguments` is its id
};

struct Entry;
struct Container;
struct Blob;

/// An inert Python value, valid as long as its `Pickle`. Cheap to copy. Values may be shared and may contain
/// themselves. Nothing here throws: what is absent reads as None, and a value of another kind as empty.
class Value {
public:
    Value() = default;

    [[nodiscard]] Kind kind() const { return m_kind; }
    [[nodiscard]] bool isNone() const { return m_kind == Kind::None; }

    [[nodiscard]] std::optional<bool> boolean() const;
    [[nodiscard]] std::optional<std::int64_t> integer() const;
    /// The number of a Float, or of an Int.
    [[nodiscard]] std::optional<double> real() const;
    /// The text of a String, Global or BigInt.
    [[nodiscard]] std::string_view text() const;

    /// The content of Bytes or a String. Missing for long bytes of protocol 2, whose size is not known until they are
    /// decoded.
    [[nodiscard]] Bytes bytes() const;
    /// The content of Bytes as it lies in the file: long bytes of protocol 2 are not decoded.
    [[nodiscard]] Bytes storedBytes() const;
    /// The first `size` bytes, decoded if need be when they are first read; missing if there are fewer.
    [[nodiscard]] Bytes bytes(std::uint64_t size) const;

    /// The items of a Tuple, List or Set, or those that were appended to an Object.
    [[nodiscard]] std::span<const Value> items() const;
    /// The entries of a Dict, or those that were set on an Object, in the file's order.
    [[nodiscard]] std::span<const Entry> entries() const;
    [[nodiscard]] Value operator[](std::size_t index) const;
    /// Looks `key` up in `entries`, by linear search. An object's attributes are in its `state`.
    [[nodiscard]] Value find(std::string_view key) const;
    /// The items, if all are integers.
    [[nodiscard]] std::optional<std::vector<std::int64_t>> integers() const;

    /// "module.name" of the global that was called for an Object or a special Dict; else empty.
    [[nodiscard]] std::string_view className() const;
    /// What was called: a Global, as a rule.
    [[nodiscard]] Value callee() const;
    /// The arguments of the call. They are a Tuple, except that a TorchScript enum has its member's value here.
    [[nodiscard]] Value arguments() const;
    /// What BUILD gave it: a Dict of attributes, or whatever `__getstate__` returned.
    [[nodiscard]] Value state() const;

    /// The same for two references to one container, object or non-empty tuple; null for other values.
    [[nodiscard]] const void* identity() const;

private:
    friend class Heap;
    [[nodiscard]] Container* container() const;

    Kind m_kind = Kind::None;
    std::uint32_t m_size = 0; ///< of a text or a tuple
    union {
        std::int64_t m_integer = 0;
        double m_real;
        const char* m_text;
        const Value* m_items;
        const Blob* m_blob;
        Container* m_container;
    };
};

struct Entry {
    Value key;
    Value value;
};

} // namespace netlens::pickle
