#pragma once

#include "core/base/bytes.h"

#include <optional>
#include <string_view>

namespace netlens {

struct JsonMember;
template <typename Item>
class JsonRange;

/// A value in a `JsonDocument`, valid as long as that is. Nothing here throws: what is absent reads as null, and a
/// value of another kind as empty.
class Json {
public:
    enum class Kind : std::uint8_t { Null, Bool, Integer, Real, String, Array, Object };
    /// A position in the parser's output.
    struct Handle {
        const void* document;
        std::size_t index;
        bool operator==(const Handle&) const = default;
    };

    Json() = default;
    explicit Json(Handle handle) : m_handle(handle) {}

    [[nodiscard]] Kind kind() const;
    [[nodiscard]] bool isNull() const { return kind() == Kind::Null; }

    /// A member, by linear search.
    [[nodiscard]] Json operator[](std::string_view key) const;
    [[nodiscard]] JsonRange<Json> items() const;
    [[nodiscard]] JsonRange<JsonMember> members() const;
    /// The number of items or members; 0 for other kinds.
    [[nodiscard]] std::size_t size() const;

    [[nodiscard]] std::string_view string() const;
    [[nodiscard]] std::optional<bool> boolean() const;
    /// Also from 7.0, and from protobuf's strings of digits. One above 2^63 wraps, so that a cast gives it back.
    [[nodiscard]] std::optional<std::int64_t> integer() const;
    /// Also from an integer, and from a string that spells a number, "NaN", "Infinity" or "-Infinity".
    [[nodiscard]] std::optional<double> real() const;

private:
    Handle m_handle{};
};

struct JsonMember {
    std::string_view key;
    Json value;
};

/// The items of an array or the members of an object, in the file's order.
template <typename Item>
class JsonRange {
public:
    struct Iterator {
        Json::Handle handle;
        Item operator*() const;
        Iterator& operator++();
        bool operator==(const Iterator&) const = default;
    };

    JsonRange() = default;
    JsonRange(Json::Handle begin, Json::Handle end) : m_begin{begin}, m_end{end} {}
    [[nodiscard]] Iterator begin() const { return m_begin; }
    [[nodiscard]] Iterator end() const { return m_end; }
    [[nodiscard]] bool empty() const { return m_begin == m_end; }

private:
    Iterator m_begin{};
    Iterator m_end{};
};

template <>
Json JsonRange<Json>::Iterator::operator*() const;
template <>
JsonRange<Json>::Iterator& JsonRange<Json>::Iterator::operator++();
template <>
JsonMember JsonRange<JsonMember>::Iterator::operator*() const;
template <>
JsonRange<JsonMember>::Iterator& JsonRange<JsonMember>::Iterator::operator++();

/// Parsed JSON, as Python writes it: a bare `NaN` or `Infinity`, or a number too large for 64 bits, becomes a string.
/// Values nest up to 1,024 deep. For a document of many megabytes see `JsonStream`.
class JsonDocument {
public:
    /// How many bytes after its text `parsePadded` may read.
    static constexpr std::size_t kPadding = 64;

    JsonDocument();
    /// Both throw `Error` if the text is not JSON.
    explicit JsonDocument(std::string text);
    explicit JsonDocument(const Bytes& bytes) : JsonDocument(bytes.readAll()) {}
    JsonDocument(JsonDocument&&) noexcept;
    JsonDocument& operator=(JsonDocument&&) noexcept;
    ~JsonDocument();

    /// Replaces the content, reusing its memory. `text` is not needed afterwards.
    void parsePadded(std::string_view text);
    [[nodiscard]] Json root() const { return m_root; }

private:
    struct Parser;
    std::unique_ptr<Parser> m_parser;
    Json m_root;
};

/// `text` without the byte order mark and white space at its start.
[[nodiscard]] std::string_view skipJsonLead(std::string_view text);

} // namespace netlens
