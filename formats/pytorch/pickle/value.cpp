#include "formats/pytorch/pickle/value.h"

#include "formats/pytorch/pickle/heap.h"

#include <algorithm>

namespace netlens::pickle {

Container* Value::container() const {
    return m_kind >= Kind::List && m_kind != Kind::Global ? m_container : nullptr;
}

std::optional<bool> Value::boolean() const {
    return m_kind == Kind::Bool ? std::optional(m_integer != 0) : std::nullopt;
}

std::optional<std::int64_t> Value::integer() const {
    return m_kind == Kind::Int ? std::optional(m_integer) : std::nullopt;
}

std::optional<double> Value::real() const {
    if (m_kind == Kind::Int) return static_cast<double>(m_integer);
    return m_kind == Kind::Float ? std::optional(m_real) : std::nullopt;
}

std::string_view Value::text() const {
    const bool hasText = m_kind == Kind::String || m_kind == Kind::Global || m_kind == Kind::BigInt;
    return hasText ? std::string_view(m_text, m_size) : std::string_view();
}

Bytes Value::bytes() const {
    if (m_kind == Kind::String) return Bytes::owning(std::string(text()));
    return m_kind == Kind::Bytes && !m_blob->latin1 ? m_blob->stored : Bytes();
}

Bytes Value::storedBytes() const {
    return m_kind == Kind::Bytes ? m_blob->stored : Bytes();
}

Bytes Value::bytes(std::uint64_t size) const {
    if (m_kind == Kind::Bytes && m_blob->latin1 && size <= m_blob->stored.size()) {
        return Bytes::deferred(size, [stored = m_blob->stored] { return latin1Of(stored.readAll()); });
    }
    const Bytes all = m_kind == Kind::String ? Bytes::owning(std::string(text().substr(0, size))) : bytes();
    return all.holds(0, size) ? all.slice(0, size) : Bytes();
}

std::span<const Value> Value::items() const {
    if (m_kind == Kind::Tuple) return {m_items, m_size};
    return container() != nullptr ? container()->items : std::span<const Value>();
}

std::span<const Entry> Value::entries() const {
    return container() != nullptr ? container()->entries : std::span<const Entry>();
}

Value Value::operator[](std::size_t index) const {
    return index < items().size() ? items()[index] : Value();
}

Value Value::find(std::string_view key) const {
    const std::span<const Entry> all = entries();
    const auto found = std::find_if(all.rbegin(), all.rend(), [&](const Entry& entry) {
        return entry.key.kind() == Kind::String && entry.key.text() == key;
    });
    return found != all.rend() ? found->value : Value();
}

std::optional<std::vector<std::int64_t>> Value::integers() const {
    if (m_kind != Kind::Tuple && m_kind != Kind::List) return std::nullopt;
    std::vector<std::int64_t> numbers;
    for (const Value item : items()) {
        if (item.m_kind != Kind::Int) return std::nullopt;
        numbers.push_back(item.m_integer);
    }
    return numbers;
}

std::string_view Value::className() const {
    return callee().kind() == Kind::Global ? callee().text() : std::string_view();
}

Value Value::callee() const {
    return container() != nullptr ? container()->callee : Value();
}

Value Value::arguments() const {
    return container() != nullptr ? container()->arguments : Value();
}

Value Value::state() const {
    return container() != nullptr ? container()->state : Value();
}

const void* Value::identity() const {
    return m_kind == Kind::Tuple ? static_cast<const void*>(m_items) : container();
}

} // namespace netlens::pickle
