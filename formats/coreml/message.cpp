#include "formats/coreml/message.h"

#include "core/base/load_budget.h"

#include <algorithm>

namespace netlens::coreml {

Message::Message(protobuf::BinaryReader& reader, protobuf::Range range)
    : m_reader(&reader), m_fields(reader.fieldsOf(range)) {
    LoadBudget::spendWork(m_fields.size() * sizeof(Field));
}

const Message::Field* Message::last(std::uint32_t number) const {
    const auto found = std::find_if(m_fields.rbegin(), m_fields.rend(),
                                    [&](const Field& field) { return field.header.number == number; });
    return found != m_fields.rend() ? &*found : nullptr;
}

std::uint32_t Message::kindFrom(std::uint32_t least) const {
    std::uint32_t kind = 0;
    for (const Field& field : m_fields) {
        if (field.header.number >= least && field.header.delimited) kind = field.header.number;
    }
    return kind;
}

Message Message::child(std::uint32_t number) const {
    const Field* field = last(number);
    return field != nullptr && field->header.delimited ? Message(*m_reader, field->payload) : Message();
}

std::vector<Message> Message::children(std::uint32_t number) const {
    std::vector<Message> found;
    for (const Field& field : m_fields) {
        if (field.header.number == number && field.header.delimited) found.emplace_back(*m_reader, field.payload);
    }
    return found;
}

std::vector<std::pair<std::string, Message>> Message::entries(std::uint32_t number) const {
    std::vector<std::pair<std::string, Message>> found;
    for (const Message& entry : children(number)) found.emplace_back(entry.text(1), entry.child(2));
    std::ranges::sort(found, {}, &std::pair<std::string, Message>::first);
    return found;
}

std::string Message::text(std::uint32_t number) const {
    const Field* field = last(number);
    return field != nullptr ? m_reader->content(field->payload) : std::string();
}

std::vector<std::string> Message::texts(std::uint32_t number) const {
    std::vector<std::string> found;
    for (const Field& field : m_fields) {
        if (field.header.number == number) found.push_back(m_reader->content(field.payload));
    }
    return found;
}

std::int64_t Message::integer(std::uint32_t number) const {
    const std::vector<std::int64_t> all = integers(number);
    return all.empty() ? 0 : all.back();
}

std::vector<std::int64_t> Message::integers(std::uint32_t number) const {
    std::vector<std::int64_t> found;
    for (const Field& field : m_fields) {
        if (field.header.number != number) continue;
        m_reader->forEachVarint(field, [&](std::uint64_t item) { found.push_back(static_cast<std::int64_t>(item)); });
    }
    return found;
}

Bytes Message::bytes(std::uint32_t number) const {
    const auto isIt = [&](const Field& field) { return field.header.number == number; };
    if (std::ranges::count_if(m_fields, isIt) == 1) return m_reader->slice(last(number)->payload);
    std::string joined;
    for (const std::string& piece : texts(number)) joined += piece;
    return Bytes::owning(std::move(joined));
}

Bytes Message::rawBytesOf(std::uint32_t number) const {
    const auto first =
        std::ranges::find_if(m_fields, [&](const Field& field) { return field.header.number == number; });
    if (first == m_fields.end()) return Bytes::owning({});
    const protobuf::Range end = last(number)->whole;
    return m_reader->slice({first->whole.offset, end.offset + end.size - first->whole.offset});
}

} // namespace netlens::coreml
