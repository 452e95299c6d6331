#include "formats/coreml/scope.h"

#include "formats/common/rules/messages.h"

namespace netlens::coreml {

NameScope NameScope::inner() const {
    NameScope scope(m_builder);
    scope.m_names = m_names;
    scope.m_outer = this;
    return scope;
}

ValueId NameScope::write(const std::string& name, TypeId type) {
    return m_values[name] = m_builder.addValue(m_names->take(name, m_builder), type);
}

ValueId NameScope::write(const Feature& feature) {
    const ValueId id = write(feature.name, m_builder.addType(feature.type));
    m_builder.value(id).properties = feature.properties;
    return id;
}

ValueId NameScope::find(const std::string& name) const {
    for (const NameScope* scope = this; scope != nullptr; scope = scope->m_outer) {
        if (const auto found = scope->m_values.find(name); found != scope->m_values.end()) return found->second;
    }
    return kNone;
}

ValueId NameScope::read(const std::string& name) {
    if (const ValueId id = find(name); id != kNone) return id;
    rules::remarkNoProducer(name, m_builder);
    return write(name);
}

} // namespace netlens::coreml
