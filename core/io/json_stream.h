#pragma once

#include "core/base/progress.h"
#include "core/io/json.h"

namespace netlens {

/// Reads a large JSON document from start to end, holding only a part of it at a time: the text is cut between values
/// and each part is parsed by itself. Each method takes the value that the stream stands at, and throws `Error` if the
/// text is not what it expects.
class JsonStream {
public:
    JsonStream(Bytes bytes, Progress& progress);

    /// Takes an object. `visit` gets each key, with the stream standing at its value, and must take that.
    void members(const std::function<void(std::string_view key)>& visit);
    /// Takes an array or an object. `visit` gets its content in batches: shorter arrays or objects, each valid only
    /// during that call.
    /// In a large document the next one is parsed on another thread meanwhile, so `visit` must not use the stream.
    void batches(const std::function<void(Json batch)>& visit);
    /// Takes any value inside an object, whole.
    [[nodiscard]] JsonDocument value();

private:
    [[nodiscard]] std::string_view unread() const { return {m_buffer.get() + m_start, m_end - m_start}; }
    /// Reads on, keeping the unread text, one spare byte before it and padding after it.
    void readMore();
    /// Skips white space, and returns the next character.
    char peek();
    /// How many bytes lie before the closing bracket of the present level, or before the first `separator` of that
    /// level that comes after `least` bytes.
    std::size_t measure(char separator, std::size_t least);
    /// The next character must be in the buffer already.
    void takeCharacter(char expected);
    JsonDocument takeUntil(char separator);
    /// Takes the bracket or comma that the stream stands at, and parses the items in about `size` bytes after it into
    /// `batch`. Returns whether more items follow.
    bool takeBatch(char opener, std::size_t size, JsonDocument& batch);

    Bytes m_bytes;
    Progress& m_progress;
    std::uint64_t m_read = 0;
    std::unique_ptr<char[]> m_buffer;
    std::size_t m_capacity = 0;
    // The range of the unread text in the buffer.
    std::size_t m_start = 1;
    std::size_t m_end = 1;
};

} // namespace netlens
