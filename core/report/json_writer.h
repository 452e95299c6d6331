#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace netlens {

/// Takes output piece by piece.
using TextSink = std::function<void(std::string_view)>;

/// Writes strict JSON as it goes, so that a large document never sits in memory. Inside an object, `key` comes before
/// each value. The sink has everything once the outermost value is closed.
class JsonWriter {
public:
    enum class Layout : std::uint8_t { OneLine, LinePerItem };

    explicit JsonWriter(TextSink sink) : m_sink(std::move(sink)) {}

    /// `fill` writes the members.
    void object(const std::function<void()>& fill, Layout layout = Layout::OneLine) { nest('{', fill, '}', layout); }
    void array(const std::function<void()>& fill, Layout layout = Layout::OneLine) { nest('[', fill, ']', layout); }
    /// An array for which `write` gets each of `items`.
    template <typename Items, typename Write>
    void arrayOf(const Items& items, Write write, Layout layout = Layout::OneLine) {
        array(
            [&] {
                for (const auto& item : items) write(item);
            },
            layout);
    }
    /// An array with an object for each of `items`, whose members `writeMembers` writes. Each object is on one line.
    template <typename Items, typename Write>
    void arrayOfObjects(const Items& items, Write writeMembers, Layout layout = Layout::OneLine) {
        const auto write = [&](const auto& item) { object([&] { writeMembers(item); }); };
        arrayOf(items, write, layout);
    }
    JsonWriter& key(std::string_view name);
    /// Writes a key and its string, unless that is empty.
    void optionalString(std::string_view name, std::string_view text);

    void null() { literal("null"); }
    void boolean(bool flag) { literal(flag ? "true" : "false"); }
    /// Bytes that are not UTF-8 are written as `validUtf8` does.
    void string(std::string_view text);
    void number(std::integral auto integer) { literal(std::to_string(integer)); }
    /// What is not finite becomes the string "nan", "inf" or "-inf".
    void number(double real);
    void number(float real);

private:
    void nest(char open, const std::function<void()>& fill, char close, Layout layout);
    void literal(std::string_view text);
    void realNumber(double value, const std::string& digits);
    void separate();
    void startLine();

    TextSink m_sink;
    std::string m_buffer;
    Layout m_layout = Layout::OneLine;
    std::size_t m_depth = 0;
    std::size_t m_indent = 0;
    bool m_first = true;
    bool m_afterKey = false;
};

constexpr JsonWriter::Layout kLinePerItem = JsonWriter::Layout::LinePerItem;

} // namespace netlens
