#include "formats/common/protobuf/binary_writer.h"

#include <google/protobuf/io/coded_stream.h>

#include <array>

namespace netlens::protobuf {

void BinaryWriter::addStored(BinaryReader& source, Range fields) {
    if (fields.size <= BinaryReader::kSmallMessage) {
        append(source.content(fields));
    } else {
        append(source.slice(fields));
    }
}

void BinaryWriter::addNumber(std::uint32_t number, std::uint64_t value) {
    appendVarint(std::uint64_t{number} << 3U);
    appendVarint(value);
}

void BinaryWriter::addText(std::uint32_t number, std::string_view text) {
    beginDelimited(number, text.size());
    append(text);
}

void BinaryWriter::addBytes(std::uint32_t number, const Bytes& content) {
    beginDelimited(number, content.size());
    append(content);
}

void BinaryWriter::addMessage(std::uint32_t number, const BinaryWriter& message) {
    beginDelimited(number, message.size());
    for (const Piece& piece : message.m_pieces) {
        append(piece.text);
        append(piece.after);
    }
}

void BinaryWriter::append(const Bytes& content) {
    if (content.size() == 0) return;
    m_pieces.back().after = content;
    m_pieces.emplace_back();
    m_size += content.size();
}

void BinaryWriter::append(std::string_view text) {
    m_pieces.back().text += text;
    m_size += text.size();
}

void BinaryWriter::appendVarint(std::uint64_t value) {
    std::array<std::uint8_t, 10> bytes{};
    const std::uint8_t* end = google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(value, bytes.data());
    append(std::string_view(reinterpret_cast<const char*>(bytes.data()), end - bytes.data()));
}

void BinaryWriter::beginDelimited(std::uint32_t number, std::uint64_t size) {
    appendVarint(std::uint64_t{number} << 3U | 2U);
    appendVarint(size);
}

void BinaryWriter::writeTo(OutputFile& file, Progress& progress) const {
    constexpr std::uint64_t kCopiedAtOnce = 1U << 20U;
    std::uint64_t written = 0;
    for (const Piece& piece : m_pieces) {
        file.write(piece.text);
        written += piece.text.size();
        for (std::uint64_t offset = 0; offset < piece.after.size(); offset += kCopiedAtOnce) {
            progress.report(written + offset, m_size);
            file.write(piece.after.from(offset).head(kCopiedAtOnce));
        }
        written += piece.after.size();
    }
}

} // namespace netlens::protobuf
