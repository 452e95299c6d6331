#include "formats/common/protobuf/binary_reader.h"

#include "core/base/hash.h"
#include "core/base/limits.h"

#include <google/protobuf/descriptor.h>

#include <algorithm>
#include <utility>

namespace netlens::protobuf {
namespace {

constexpr std::uint32_t kFirstRangeField = 10000;
constexpr std::uint64_t kWindowSize = 16384;
/// What is read after a jump over bulk, where more bulk is likely to follow soon.
constexpr std::uint64_t kFirstWindowSize = 1024;
constexpr std::size_t kPaddedSize = 5;

/// A varint of fixed width, so that a length can be filled in after its content.
void writePadded(std::uint64_t value, char* out) {
    for (std::size_t index = 0; index < kPaddedSize; ++index, value >>= 7U)
        out[index] = static_cast<char>((value & 0x7FU) | (index + 1 < kPaddedSize ? 0x80U : 0));
}

/// Returns where the length goes.
std::size_t beginDelimited(std::uint32_t number, std::string& out) {
    out.append(2 * kPaddedSize, '\0');
    writePadded(std::uint64_t{number} << 3U | 2U, &out[out.size() - 2 * kPaddedSize]);
    return out.size() - kPaddedSize;
}

void endDelimited(std::size_t lengthAt, std::string& out) {
    writePadded(out.size() - lengthAt - kPaddedSize, &out[lengthAt]);
}

void appendRange(std::uint32_t number, Range range, std::string& out) {
    const std::size_t lengthAt = beginDelimited(number, out);
    out.append(reinterpret_cast<const char*>(&range), sizeof range);
    endDelimited(lengthAt, out);
}

} // namespace

std::vector<Range> rangesIn(const RangeField& field) {
    std::vector<Range> ranges;
    for (int index = 0; index + 1 < field.size(); index += 2) ranges.push_back({field[index], field[index + 1]});
    return ranges;
}

void BinaryReader::parse(Range range, Message& message) {
    if (!m_bytes.holds(range.offset, range.size)) throwMalformed();
    std::string structure;
    copyMessage(range, *message.GetDescriptor(), 0, structure);
    parseBinary(structure, message, m_progress);
}

std::string BinaryReader::read(Range range) {
    std::string content;
    copyBytes(range, content);
    return content;
}

std::vector<BinaryReader::Field> BinaryReader::fieldsOf(Range message) {
    std::vector<Field> fields;
    while (message.size > 0) fields.push_back(takeField(message));
    return fields;
}

std::string BinaryReader::content(Range range) {
    return range.size <= kWindowSize ? std::string(peek(range)) : slice(range).readAll();
}

Bytes BinaryReader::bytesOf(const std::string& field, const RangeField& ranges) const {
    if (!field.empty()) return Bytes::owning(field);
    const std::vector<Range> found = rangesIn(ranges);
    return found.empty() || found.back().size == 0 ? Bytes() : slice(found.back());
}

BinaryReader::Field BinaryReader::takeField(Range& rest) {
    std::string_view bytes = peek({rest.offset, std::min<std::uint64_t>(rest.size, FieldHeader::kLongest)});
    const std::size_t peeked = bytes.size();
    const std::optional<FieldHeader> header = takeFieldHeader(bytes);
    const std::uint64_t headerSize = peeked - bytes.size();
    if (!header || header->payloadSize > rest.size - headerSize) throwMalformed();
    const Range whole{rest.offset, headerSize + header->payloadSize};
    rest = {rest.offset + whole.size, rest.size - whole.size};
    return {*header, whole, {whole.offset + headerSize, header->payloadSize}};
}

std::uint64_t BinaryReader::hashUnknownFields(Range range, const google::protobuf::Descriptor& type, int depth) {
    if (depth > limits::kNesting) throwTooDeep();
    std::uint64_t hash = 0;
    for (std::uint64_t position = 0; range.size > 0; ++position) {
        const auto [header, whole, payload] = takeField(range);
        const auto* field = type.FindFieldByNumber(static_cast<int>(header.number));
        std::uint64_t own = 0;
        if (field == nullptr || header.number >= kFirstRangeField) {
            own = hashContent(slice(whole), m_progress);
        } else if (header.delimited && field->message_type() != nullptr) {
            own = hashUnknownFields(payload, *field->message_type(), depth + 1);
        }
        if (own != 0) hash = hashCombine(hashCombine(hash, position), own);
    }
    return hash;
}

void BinaryReader::copyMessage(Range range, const google::protobuf::Descriptor& type, int depth, std::string& out) {
    if (range.size <= kSmallMessage) return copyBytes(range, out);
    if (depth > limits::kNesting) throwTooDeep();
    const auto declared = [&](std::uint32_t number) { return type.FindFieldByNumber(static_cast<int>(number)); };
    // Range fields have the highest numbers, and schemas list them last.
    const bool hasRanges = type.field(type.field_count() - 1)->number() >= static_cast<int>(kFirstRangeField);
    const std::uint64_t end = range.offset + range.size;
    while (range.size > 0) {
        const auto [header, whole, payload] = takeField(range);
        const auto* field = header.number < kFirstRangeField ? declared(header.number) : nullptr;
        if (field == nullptr) continue;
        if (hasRanges && header.delimited && declared(kFirstRangeField + header.number) != nullptr) {
            appendRange(kFirstRangeField + header.number, payload, out);
        } else if (header.delimited && payload.size > kSmallMessage && field->message_type() != nullptr) {
            copyNested(header.number, payload, *field->message_type(), depth + 1, out);
        } else if (hasRanges && field->is_repeated() && field->message_type() == nullptr &&
                   declared(kFirstRangeField) != nullptr) {
            return appendRange(kFirstRangeField, {whole.offset, end - whole.offset}, out);
        } else {
            copyBytes(whole, out);
        }
    }
}

void BinaryReader::copyNested(std::uint32_t number, Range payload, const google::protobuf::Descriptor& type, int depth,
                              std::string& out) {
    const std::size_t lengthAt = beginDelimited(number, out);
    copyMessage(payload, type, depth, out);
    endDelimited(lengthAt, out);
}

void BinaryReader::copyBytes(Range range, std::string& out) {
    if (range.size > m_unread) throwMalformed();
    m_unread -= range.size;
    if (range.size <= kWindowSize) {
        out += peek(range);
    } else {
        out += slice(range).readAll();
    }
    if (out.size() > limits::kStructureBytes) throwTooLarge();
}

std::string_view BinaryReader::peek(Range range) {
    for (const Window& window : m_windows) {
        const std::uint64_t skip = range.offset - window.offset;
        if (range.offset >= window.offset && skip <= window.bytes.size() && range.size <= window.bytes.size() - skip)
            return std::string_view(window.bytes).substr(skip, range.size);
    }
    m_progress.checkCancelled();
    if (!m_bytes.holds(range.offset, range.size)) throwMalformed();
    const bool goesOn = range.offset - m_windows[0].offset <= m_windows[0].bytes.size() + kFirstWindowSize;
    const std::uint64_t size = std::max(range.size, goesOn ? kWindowSize : kFirstWindowSize);
    std::rotate(m_windows.begin(), m_windows.end() - 1, m_windows.end());
    // The window stays empty if reading throws.
    std::string bytes = std::exchange(m_windows[0].bytes, {});
    bytes.resize(std::min(size, m_bytes.size() - range.offset));
    m_bytes.read(range.offset, bytes);
    m_windows[0] = {range.offset, std::move(bytes)};
    return std::string_view(m_windows[0].bytes).substr(0, range.size);
}

} // namespace netlens::protobuf
