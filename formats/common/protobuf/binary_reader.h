#pragma once

#include "formats/common/protobuf/parse.h"
#include "formats/common/protobuf/wire.h"

#include <google/protobuf/repeated_field.h>

#include <array>
#include <vector>

namespace netlens::protobuf {

/// A stretch of the bytes that a `BinaryReader` was given.
struct Range {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

using RangeField = google::protobuf::RepeatedField<std::uint64_t>;

[[nodiscard]] std::vector<Range> rangesIn(const RangeField& field);

/// Parses messages of any size without reading their bulk. A schema says what stays in the file by declaring *range
/// fields*, of type `repeated fixed64`:
///
/// - Field 10000 + N takes the place of field N, with a range for the payload of each occurrence.
/// - Field 10000 takes the place of the first repeated field that is not a message, and of all that follows it. That
///   serves numbers that are not packed, which cannot be stepped over.
///
/// This holds for messages over `kSmallMessage` bytes. Smaller ones are parsed as they are, so callers handle both.
class BinaryReader {
public:
    static constexpr std::uint64_t kSmallMessage = 1024;

    struct Field {
        FieldHeader header;
        Range whole;
        Range payload;
    };

    BinaryReader(Bytes bytes, Progress& progress)
        : m_bytes(std::move(bytes)), m_progress(progress), m_unread(m_bytes.size()) {}

    // These throw `Error`, and `parse` merges into `message`. All calls of `parse` and `read` together copy no more
    // bytes than the input has, so a file that contains range fields itself cannot make the reader copy one part many
    // times.
    void parse(Message& message) { parse({0, m_bytes.size()}, message); }
    void parse(Range range, Message& message);
    [[nodiscard]] std::string read(Range range);

    // These have no such limit, and may go over the same bytes again.
    [[nodiscard]] std::vector<Field> fieldsOf(Range message);
    [[nodiscard]] std::string content(Range range);
    /// Calls `visit` with the number in a varint field, or with each number in a packed one.
    template <typename Visit>
    void forEachVarint(const Field& field, Visit visit) {
        // A single varint counts as part of its field's header, where it follows the tag.
        const std::string bytes = content(field.header.delimited ? field.payload : field.whole);
        std::string_view rest = bytes;
        if (!field.header.delimited) static_cast<void>(takeVarint(rest));
        while (const std::optional<std::uint64_t> number = takeVarint(rest)) visit(*number);
    }

    /// A hash of the fields that `type` and the messages in it do not declare, and of their positions; 0 if there are
    /// none.
    [[nodiscard]] std::uint64_t hashUnknownFields(const google::protobuf::Descriptor& type) {
        return hashUnknownFields({0, m_bytes.size()}, type, 0);
    }

    [[nodiscard]] const Bytes& bytes() const { return m_bytes; }
    [[nodiscard]] Bytes slice(Range range) const { return m_bytes.slice(range.offset, range.size); }
    /// The content of a bytes field, from itself or from its range field; missing if it is empty.
    [[nodiscard]] Bytes bytesOf(const std::string& field, const RangeField& ranges) const;
    [[nodiscard]] Progress& progress() const { return m_progress; }

private:
    struct Window {
        std::uint64_t offset = 0;
        std::string bytes;
    };

    /// The field at the start of `rest`, which moves past it.
    Field takeField(Range& rest);
    std::uint64_t hashUnknownFields(Range range, const google::protobuf::Descriptor& type, int depth);
    /// Appends the message to `out`, with range fields in place of its bulk.
    void copyMessage(Range range, const google::protobuf::Descriptor& type, int depth, std::string& out);
    void copyNested(std::uint32_t number, Range payload, const google::protobuf::Descriptor& type, int depth,
                    std::string& out);
    void copyBytes(Range range, std::string& out);
    /// Valid until the next call.
    std::string_view peek(Range range);

    Bytes m_bytes;
    Progress& m_progress;
    std::uint64_t m_unread; ///< how many more bytes `parse` and `read` may copy
    /// The stretches that were read last, the latest first. A message's fields lie before and after its bulk.
    std::array<Window, 4> m_windows;
};

} // namespace netlens::protobuf
