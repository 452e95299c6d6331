#pragma once

#include "core/model/attribute.h"

#include <optional>

// Reads a module's settings, which are among its attributes.
namespace netlens::pytorch {

/// Nothing if there is no attribute of that name, or if it is not a bool.
[[nodiscard]] inline std::optional<bool> boolSetting(const Attributes& attributes, std::string_view name) {
    const auto* flag = attributeAs<bool>(attributes, name);
    return flag != nullptr ? std::optional(*flag) : std::nullopt;
}

} // namespace netlens::pytorch
