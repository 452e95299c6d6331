#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace netlens {

struct Channel;

/// One placement problem for Graphviz: columns whose order is known, of which it finds each one's x. It gets only
/// numbers, never text from a file.
struct Piece {
    /// `right` must be at least `distance` to the right of `left`.
    struct Gap {
        std::int32_t left = 0;
        std::int32_t right = 0;
        std::int32_t distance = 0;
    };
    /// `to` should be `distance` to the right of `from`. Each unit by which it is not costs `weight`.
    struct Pull {
        std::int32_t from = 0;
        std::int32_t to = 0;
        std::int32_t distance = 0;
        std::int32_t weight = 1;
    };

    std::int32_t columns = 0;
    std::vector<Gap> gaps;
    std::vector<Pull> pulls;
};

/// What passes between netlens and its layout program: a piece one way, the x of its columns the other.
using Message = std::vector<std::int32_t>;

[[nodiscard]] Message encodePiece(const Piece& piece);
[[nodiscard]] Piece decodePiece(const Message& message);

/// False if the other end has gone.
bool sendMessage(const Channel& channel, std::span<const std::int32_t> message);
/// Nothing if the other end has gone.
[[nodiscard]] std::optional<Message> receiveMessage(const Channel& channel);

} // namespace netlens
