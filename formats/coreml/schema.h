#pragma once

#include <cstdint>
#include <span>
#include <string_view>

// Core ML's messages, in words. A message is its fields, each `NUMBER=NAME[:TYPE]`. A type is `int` (if left out),
// `bool`, `float`, `double`, `string`, `bytes`, `weights`, `network`, the name of a `NamedType`, or one of them in
// brackets for a repeated field. An enumeration is its values, each `NUMBER=NAME`.
namespace netlens::coreml {

struct NamedType {
    std::string_view name;
    std::string_view words;
    bool isEnum = false;
};

/// A member of the `oneof` that says what a layer or a model is.
struct Kind {
    std::uint32_t number = 0;
    std::string_view name;
    std::string_view fields;
};

[[nodiscard]] std::span<const NamedType> namedTypes();
[[nodiscard]] std::span<const Kind> layerKinds();
/// Pipelines and programs are listed without their fields.
[[nodiscard]] std::span<const Kind> modelKinds();

} // namespace netlens::coreml
