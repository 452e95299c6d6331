#pragma once

#include <cstdint>
#include <string_view>

namespace netlens::ncnn {

struct LayerType {
    struct Parameter {
        std::string_view name; ///< empty if it is not known
        bool isReal = false;
    };

    std::string_view name;
    /// A word `ID:NAME` for each parameter, which ends in `~` if its numbers are real.
    std::string_view parameters;

    [[nodiscard]] Parameter parameter(std::int64_t id) const;
};

// Both give null for a type that is not built into ncnn.
[[nodiscard]] const LayerType* layerTypeNamed(std::string_view name);
/// By the number that the binary form has for it.
[[nodiscard]] const LayerType* layerTypeAt(std::int64_t index);

} // namespace netlens::ncnn
