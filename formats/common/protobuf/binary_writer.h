#pragma once

#include "core/io/output_file.h"
#include "formats/common/protobuf/binary_reader.h"

namespace netlens::protobuf {

/// A binary message that is put together from new fields and those of another file. Long content is not read until
/// the message is written, so it may be of any size.
class BinaryWriter {
public:
    /// Copies whole fields as they are stored.
    void addStored(BinaryReader& source, Range fields);
    void addNumber(std::uint32_t number, std::uint64_t value);
    void addText(std::uint32_t number, std::string_view text);
    void addBytes(std::uint32_t number, const Bytes& content);
    void addMessage(std::uint32_t number, const BinaryWriter& message);
    /// Adds bytes with no field around them.
    void append(const Bytes& content);

    [[nodiscard]] std::uint64_t size() const { return m_size; }
    /// Throws `Error`, `OutputError` or `Cancelled`.
    void writeTo(OutputFile& file, Progress& progress) const;

private:
    /// Bytes in memory, followed by bytes that are read only when the message is written.
    struct Piece {
        std::string text;
        Bytes after;
    };

    void append(std::string_view text);
    void appendVarint(std::uint64_t value);
    void beginDelimited(std::uint32_t number, std::uint64_t size);

    std::vector<Piece> m_pieces{1};
    std::uint64_t m_size = 0;
};

} // namespace netlens::protobuf
