#include "formats/pytorch/pickle/heap.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/load_budget.h"

namespace netlens::pickle {

void throwDamaged() {
    throw Error(Text::tr("The file is damaged: its pickle cannot be read."));
}

std::string latin1Of(std::string_view utf8) {
    std::string bytes;
    bytes.reserve(utf8.size());
    for (std::size_t at = 0; at < utf8.size(); ++at) {
        const auto lead = static_cast<unsigned char>(utf8[at]);
        const bool isTwoBytes = lead >= 0x80 && at + 1 < utf8.size();
        if (isTwoBytes) ++at;
        bytes += static_cast<char>(isTwoBytes ? lead << 6U | (utf8[at] & 0x3F) : lead);
    }
    return bytes;
}

Value Heap::boolean(bool flag) {
    Value value = integer(flag ? 1 : 0);
    value.m_kind = Kind::Bool;
    return value;
}

Value Heap::integer(std::int64_t number) {
    Value value;
    value.m_kind = Kind::Int;
    value.m_integer = number;
    return value;
}

Value Heap::real(double number) {
    Value value;
    value.m_kind = Kind::Float;
    value.m_real = number;
    return value;
}

Value Heap::text(Kind kind, std::string_view text) {
    spend(text.size());
    auto* copy = static_cast<char*>(m_arena.allocate(text.size() + 1, 1));
    Value value;
    value.m_kind = kind;
    value.m_size = static_cast<std::uint32_t>(text.copy(copy, text.size()));
    value.m_text = copy;
    return value;
}

Value Heap::blob(Bytes stored) {
    spend(sizeof(Blob));
    Value value;
    value.m_kind = Kind::Bytes;
    value.m_blob = &m_blobs.emplace_back(Blob{std::move(stored)});
    return value;
}

Value Heap::latin1(Value string) {
    spend(string.text().size());
    if (string.kind() != Kind::Bytes) return blob(Bytes::owning(latin1Of(string.text())));
    const Value value = blob(string.m_blob->stored);
    m_blobs.back().latin1 = true;
    return value;
}

Value Heap::tuple(std::span<const Value> items) {
    spend(items.size_bytes());
    Value* copy = nullptr;
    if (!items.empty()) copy = static_cast<Value*>(m_arena.allocate(items.size_bytes(), alignof(Value)));
    std::uninitialized_copy(items.begin(), items.end(), copy);
    Value value;
    value.m_kind = Kind::Tuple;
    value.m_size = static_cast<std::uint32_t>(items.size());
    value.m_items = copy;
    return value;
}

Value Heap::container(Kind kind, Value callee, Value arguments) {
    spend(sizeof(Container));
    Value value;
    value.m_kind = kind;
    value.m_container = &m_containers.emplace_back(Container{.callee = callee, .arguments = arguments});
    return value;
}

Container& Heap::change(Value value) {
    Container* container = value.container();
    if (container == nullptr) throwDamaged();
    return *container;
}

void Heap::spend(std::uint64_t bytes) {
    LoadBudget::spendOnObjects(bytes);
    m_spent += bytes;
    if (m_spent > limits::kStructureBytes) {
        throw Error(Text::tr("The pickle takes more than {} of memory, which is the limit.",
                             formatBytes(limits::kStructureBytes)));
    }
}

} // namespace netlens::pickle
