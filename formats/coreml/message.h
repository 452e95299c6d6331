#pragma once

#include "formats/common/protobuf/binary_reader.h"

namespace netlens::coreml {

/// A protobuf message that is read by its fields' numbers. Core ML has some three hundred kinds, which tables describe
/// in far less code than would be generated. Making one steps over its fields and reads none; what is absent reads as
/// zero or empty. Everything throws `Error` if the message is malformed.
class Message {
public:
    using Field = protobuf::BinaryReader::Field;

    /// An absent one.
    Message() = default;
    Message(protobuf::BinaryReader& reader, protobuf::Range range);

    [[nodiscard]] bool exists() const { return m_reader != nullptr; }
    [[nodiscard]] bool has(std::uint32_t number) const { return last(number) != nullptr; }
    [[nodiscard]] const std::vector<Field>& fields() const { return m_fields; }
    /// The number of the last length-delimited field that is at least `least`, or 0. Core ML gives the members of a
    /// `oneof` the highest numbers, so this tells which of them is set.
    [[nodiscard]] std::uint32_t kindFrom(std::uint32_t least) const;

    [[nodiscard]] Message child(std::uint32_t number) const;
    [[nodiscard]] std::vector<Message> children(std::uint32_t number) const;
    /// The entries of a map from strings to messages, sorted by key.
    [[nodiscard]] std::vector<std::pair<std::string, Message>> entries(std::uint32_t number) const;
    [[nodiscard]] std::string text(std::uint32_t number) const;
    [[nodiscard]] std::vector<std::string> texts(std::uint32_t number) const;
    [[nodiscard]] std::int64_t integer(std::uint32_t number) const;
    [[nodiscard]] std::vector<std::int64_t> integers(std::uint32_t number) const;
    /// The payloads of a field, one after the other: its bytes, or its floats whether packed or not. They are not read.
    [[nodiscard]] Bytes bytes(std::uint32_t number) const;
    /// The encoded bytes from the first occurrence of a field to the end of its last, headers included.
    [[nodiscard]] Bytes rawBytesOf(std::uint32_t number) const;

private:
    [[nodiscard]] const Field* last(std::uint32_t number) const;

    protobuf::BinaryReader* m_reader = nullptr;
    std::vector<Field> m_fields;
};

} // namespace netlens::coreml
