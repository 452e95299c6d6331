#pragma once

#include "formats/common/rules/unique_names.h"
#include "formats/coreml/features.h"

#include <map>

namespace netlens::coreml {

/// The values that names stand for in a network or a pipeline. A name may be written again, and an inner network sees
/// those around it.
class NameScope {
public:
    explicit NameScope(ModelBuilder& builder) : m_builder(builder), m_names(std::make_shared<rules::UniqueNames>()) {}

    [[nodiscard]] NameScope inner() const;

    ValueId write(const std::string& name, TypeId type = kNone);
    /// With the feature's type and properties.
    ValueId write(const Feature& feature);
    /// `kNone` if nothing has written it.
    [[nodiscard]] ValueId find(const std::string& name) const;
    /// The value of this name. If nothing has written it, a new value, with a warning.
    ValueId read(const std::string& name);

    /// What was written in this scope itself.
    [[nodiscard]] const std::map<std::string, ValueId>& written() const { return m_values; }

private:
    ModelBuilder& m_builder;
    std::shared_ptr<rules::UniqueNames> m_names;
    const NameScope* m_outer = nullptr;
    std::map<std::string, ValueId> m_values;
};

} // namespace netlens::coreml
