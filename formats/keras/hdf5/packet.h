#pragma once

#include "core/system/child_process.h"

#include <optional>
#include <string>

// What netlens and netlens-hdf5 say to each other. netlens starts with the file's size and, if it wants the elements of
// one dataset rather than the list of objects, that one's path. It then answers each `Read` until `Done`.
namespace netlens::keras {

struct Packet {
    enum class Kind : std::uint8_t {
        Start,     ///< numbers: the file's size; texts: none, or a dataset's path
        Read,      ///< numbers: an offset and a size
        Content,   ///< texts: the bytes that were asked for
        Group,     ///< texts: its path
        Dataset,   ///< numbers: a `Storage`, an offset, whether it is big-endian, its shape; texts: its path, its dtype
        Attribute, ///< of the last group or dataset; texts: its name, its strings
        Link,      ///< one that is not followed; texts: its path
        Done,
    };
    enum Storage : std::uint8_t {
        Contiguous,
        Scattered, ///< in chunks, compressed, or in the header, so that only the library can read it
        Elsewhere, ///< in other files
        Filtered,  ///< by a filter that needs a plugin
    };

    Kind kind = Kind::Done;
    std::vector<std::uint64_t> numbers;
    std::vector<std::string> texts;
};

/// Packets go in batches, since each sending wakes the other process.
class PacketStream {
public:
    explicit PacketStream(Channel channel) : m_channel(channel) {}

    void put(const Packet& packet);
    /// Sends what was put. False if the other end has gone.
    bool flush();
    /// Whether `take` would not wait.
    [[nodiscard]] bool hasMore() const { return m_next < m_received.size(); }
    /// Nothing if the other end has gone, or makes no sense.
    [[nodiscard]] std::optional<Packet> take();

private:
    [[nodiscard]] std::optional<std::uint64_t> takeNumber();

    Channel m_channel;
    std::string m_unsent;
    std::string m_received;
    std::size_t m_next = 0;
};

} // namespace netlens::keras
