#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace netlens {

struct Channel;

/// A small connected graph whose links each go from one row to the next. Graphviz orders each row and finds each
/// slot's middle. Only numbers cross to it, never text from a file.
struct Piece {
    struct Slot {
        std::int32_t width = 0; ///< with the room that it wants around itself
    };
    struct Link {
        std::int32_t from = 0;
        std::int32_t to = 0;
        std::int32_t fromOffset = 0; ///< of the port from the slot's middle
        std::int32_t toOffset = 0;
        std::int32_t weight = 1; ///< how much it matters that the link is straight
    };

    std::vector<Slot> slots;
    std::vector<Link> links;
};

/// What passes between netlens and its layout program: a piece one way, the middles the other.
using Message = std::vector<std::int32_t>;

[[nodiscard]] Message encodePiece(const Piece& piece);
[[nodiscard]] Piece decodePiece(const Message& message);

/// False if the other end has gone.
bool sendMessage(const Channel& channel, std::span<const std::int32_t> message);
/// Nothing if the other end has gone.
[[nodiscard]] std::optional<Message> receiveMessage(const Channel& channel);

} // namespace netlens
