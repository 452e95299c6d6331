#include "core/layout/graphviz/piece.h"

#include "core/system/helper_program.h"

namespace netlens {
namespace {

bool sendNumbers(const Channel& channel, std::span<const std::int32_t> numbers) {
    return sendAll(channel, std::as_bytes(numbers));
}

bool receiveNumbers(const Channel& channel, std::span<std::int32_t> numbers) {
    return receiveAll(channel, std::as_writable_bytes(numbers));
}

} // namespace

Message encodePiece(const Piece& piece) {
    Message message{piece.columns, static_cast<std::int32_t>(piece.gaps.size())};
    for (const Piece::Gap& gap : piece.gaps) message.insert(message.end(), {gap.left, gap.right, gap.distance});
    for (const Piece::Pull& pull : piece.pulls)
        message.insert(message.end(), {pull.from, pull.to, pull.distance, pull.weight});
    return message;
}

Piece decodePiece(const Message& message) {
    Piece piece{message[0]};
    std::size_t at = 2;
    for (; std::ssize(piece.gaps) < message[1]; at += 3)
        piece.gaps.push_back({message[at], message[at + 1], message[at + 2]});
    for (; at + 4 <= message.size(); at += 4)
        piece.pulls.push_back({message[at], message[at + 1], message[at + 2], message[at + 3]});
    return piece;
}

bool sendMessage(const Channel& channel, std::span<const std::int32_t> message) {
    const auto size = static_cast<std::int32_t>(message.size());
    return sendNumbers(channel, {&size, 1}) && sendNumbers(channel, message);
}

std::optional<Message> receiveMessage(const Channel& channel) {
    std::int32_t size = 0;
    if (!receiveNumbers(channel, {&size, 1}) || size < 0) return std::nullopt;
    Message message(size);
    return receiveNumbers(channel, message) ? std::optional(std::move(message)) : std::nullopt;
}

} // namespace netlens
