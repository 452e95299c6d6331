#pragma once

#include "core/model/builder.h"

namespace netlens::darknet {

/// A section of a .cfg file. The first describes the network, and each later one is a layer.
struct Section {
    Str type; ///< with short forms spelt out
    Attributes options;
    std::size_t line = 0;
};

/// Whether the text starts with `[net]` and goes on to a layer.
[[nodiscard]] bool isConfiguration(std::string_view head);
[[nodiscard]] std::vector<Section> readSections(std::string_view text, ModelBuilder& builder);

} // namespace netlens::darknet
