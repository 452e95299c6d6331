#include "formats/common/layers/blobs.h"

#include "formats/common/rules/messages.h"

namespace netlens::layers {

ValueId Blobs::read(std::string_view name) {
    if (!m_latest.contains(name)) {
        rules::remarkNoProducer(name, m_builder);
        addInput(name, kNone);
    }
    Write& latest = m_writes[m_latest.at(name)];
    latest.isLive = false;
    return latest.value;
}

ValueId Blobs::write(std::string_view name, TypeId type) {
    const ValueId value = m_builder.addValue(m_names.take(name, m_builder), type);
    alias(name, value);
    return value;
}

ValueId Blobs::addInput(std::string_view name, TypeId type) {
    const ValueId value = write(name, type);
    m_writes.back().isLive = false;
    m_builder.graph(m_graph).inputs.push_back(value);
    return value;
}

void Blobs::alias(std::string_view name, ValueId value) {
    const auto [latest, isNew] = m_latest.try_emplace(m_builder.intern(name));
    if (!isNew) m_writes[latest->second].isLive = false;
    latest->second = m_writes.size();
    // A constant that nothing reads is not an output.
    m_writes.push_back({.value = value, .isLive = m_builder.value(value).tensor == kNone});
}

void Blobs::finish() {
    std::unordered_set<ValueId> listed;
    for (const auto& [value, isLive] : m_writes) {
        if (isLive && listed.insert(value).second) m_builder.graph(m_graph).outputs.push_back(value);
    }
}

} // namespace netlens::layers
