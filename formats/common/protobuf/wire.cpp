#include "formats/common/protobuf/wire.h"

#include <algorithm>
#include <span>

namespace netlens::protobuf {
namespace {

enum class LastField : std::uint8_t { Delimited, Name, Number };

class PathSearch {
public:
    PathSearch(const Source& source, LastField last) : m_source(source), m_last(last) {}

    /// A field that is cut short counts with what there is of it, so that a truncated file is still recognised.
    bool follows(std::uint64_t start, std::uint64_t end, std::span<const std::uint32_t> path) {
        if (path.empty()) return m_last == LastField::Delimited || (m_last == LastField::Name && isName(start, end));
        while (start < end && m_fieldsLeft > 0) {
            --m_fieldsLeft;
            const std::string peeked = peek(start, std::min<std::uint64_t>(end - start, FieldHeader::kLongest));
            std::string_view rest = peeked;
            const std::optional<FieldHeader> field = takeFieldHeader(rest);
            if (!field) return false;
            const std::uint64_t payload = start + peeked.size() - rest.size();
            start = payload + std::min(field->payloadSize, end - payload);
            if (field->number != path.front()) continue;
            if (field->delimited && follows(payload, start, path.subspan(1))) return true;
            if (!field->delimited && path.size() == 1 && m_last == LastField::Number) return true;
        }
        return false;
    }

private:
    [[nodiscard]] std::string peek(std::uint64_t offset, std::uint64_t size) const {
        if (offset + size <= m_source.head().size()) return std::string(m_source.head().substr(offset, size));
        return m_source.bytes().slice(offset, size).readAll();
    }

    [[nodiscard]] bool isName(std::uint64_t start, std::uint64_t end) const {
        constexpr std::uint64_t kLongestName = 256;
        return end > start && end - start <= kLongestName &&
               std::ranges::all_of(peek(start, end - start), [](char c) { return c >= ' ' && c <= '~'; });
    }

    const Source& m_source;
    LastField m_last;
    int m_fieldsLeft = 50'000;
};

} // namespace

std::optional<std::uint64_t> takeVarint(std::string_view& bytes) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
        const auto byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        value |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) return value;
    }
    return std::nullopt;
}

std::optional<FieldHeader> takeFieldHeader(std::string_view& bytes) {
    enum WireType { Varint = 0, Fixed64 = 1, Delimited = 2, Fixed32 = 5 };
    const std::optional<std::uint64_t> tag = takeVarint(bytes);
    if (!tag || *tag < 8 || *tag > UINT32_MAX) return std::nullopt;
    const auto number = static_cast<std::uint32_t>(*tag >> 3U);
    switch (*tag & 7U) {
    case Fixed32: return FieldHeader{number, false, 4};
    case Fixed64: return FieldHeader{number, false, 8};
    case Varint: return takeVarint(bytes) ? std::optional(FieldHeader{number}) : std::nullopt;
    case Delimited:
        if (const std::optional<std::uint64_t> size = takeVarint(bytes)) return FieldHeader{number, true, *size};
        [[fallthrough]];
    default: return std::nullopt;
    }
}

bool hasFieldPath(const Source& source, std::initializer_list<std::uint32_t> path) {
    return PathSearch(source, LastField::Delimited).follows(0, source.bytes().size(), path);
}

bool hasNameAt(const Source& source, std::initializer_list<std::uint32_t> path) {
    return PathSearch(source, LastField::Name).follows(0, source.bytes().size(), path);
}

bool hasNumberAt(const Source& source, std::initializer_list<std::uint32_t> path) {
    return PathSearch(source, LastField::Number).follows(0, source.bytes().size(), path);
}

} // namespace netlens::protobuf
