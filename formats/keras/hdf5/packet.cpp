#include "formats/keras/hdf5/packet.h"

#include "core/base/limits.h"
#include "core/system/helper_program.h"

#include <cstring>

namespace netlens::keras {

void PacketStream::put(const Packet& packet) {
    const auto putNumber = [&](std::uint64_t number) {
        m_unsent.append(reinterpret_cast<const char*>(&number), sizeof number);
    };
    // The batch's size goes first.
    if (m_unsent.empty()) putNumber(0);
    putNumber(static_cast<std::uint64_t>(packet.kind));
    putNumber(packet.numbers.size());
    putNumber(packet.texts.size());
    for (const std::uint64_t number : packet.numbers) putNumber(number);
    for (const std::string& text : packet.texts) {
        putNumber(text.size());
        m_unsent += text;
    }
    if (constexpr std::size_t kFullBatch = 1U << 20U; m_unsent.size() > kFullBatch) flush();
}

bool PacketStream::flush() {
    if (m_unsent.empty()) return true;
    const std::uint64_t size = m_unsent.size() - sizeof size;
    std::memcpy(m_unsent.data(), &size, sizeof size);
    const bool isSent = sendAll(m_channel, std::as_bytes(std::span(m_unsent)));
    m_unsent.clear();
    return isSent;
}

std::optional<std::uint64_t> PacketStream::takeNumber() {
    std::uint64_t number = 0;
    if (m_received.size() - m_next < sizeof number) return std::nullopt;
    std::memcpy(&number, &m_received[m_next], sizeof number);
    m_next += sizeof number;
    return number;
}

std::optional<Packet> PacketStream::take() {
    if (!hasMore()) {
        std::uint64_t size = 0;
        if (!receiveAll(m_channel, std::as_writable_bytes(std::span(&size, 1))) || size > limits::kStructureBytes)
            return std::nullopt;
        m_received.resize(size);
        m_next = 0;
        if (!receiveAll(m_channel, std::as_writable_bytes(std::span(m_received)))) return std::nullopt;
    }
    const auto kind = takeNumber();
    const auto numbers = takeNumber();
    const auto texts = takeNumber();
    if (!texts) return std::nullopt;
    Packet packet{static_cast<Packet::Kind>(*kind)};
    while (packet.numbers.size() < *numbers) {
        const auto number = takeNumber();
        if (!number) return std::nullopt;
        packet.numbers.push_back(*number);
    }
    while (packet.texts.size() < *texts) {
        const auto size = takeNumber();
        if (!size || *size > m_received.size() - m_next) return std::nullopt;
        packet.texts.push_back(m_received.substr(m_next, *size));
        m_next += *size;
    }
    return packet;
}

} // namespace netlens::keras
