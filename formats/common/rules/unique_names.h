#pragma once

#include "core/model/builder.h"

namespace netlens::rules {

/// Gives each value of a graph a name of its own: "x", "x#1", "x#2".
class UniqueNames {
public:
    [[nodiscard]] Str take(std::string_view wanted, ModelBuilder& builder) {
        Str name = builder.intern(wanted);
        const auto [entry, isNew] = m_repeats.try_emplace(name);
        if (isNew) return name;
        std::uint32_t& repeats = entry->second;
        do {
            name = builder.intern(fmt::format("{}#{}", wanted, ++repeats));
        } while (!m_repeats.try_emplace(name).second);
        return name;
    }

private:
    std::unordered_map<std::string_view, std::uint32_t> m_repeats;
};

} // namespace netlens::rules
