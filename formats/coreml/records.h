#pragma once

#include "core/model/builder.h"
#include "formats/coreml/message.h"
#include "formats/coreml/schema.h"

namespace netlens::coreml {

/// A message as attributes. Weights, inner networks and long lists of real numbers, at any depth, are kept apart.
struct Record {
    struct Part {
        Str name;
        Message message;
    };

    Attributes attributes;
    std::vector<Part> weights;
    std::vector<Part> networks;
    std::vector<Port> tables; ///< long lists of real numbers, as weights
};

/// `fields` describes the message, in the notation of schema.h. A field that it does not list is kept as bytes under
/// its number, unless that is below `firstField`. `owner` starts the names of the tables.
[[nodiscard]] Record recordOf(const Message& message, std::string_view fields, std::string_view owner,
                              ModelBuilder& builder, std::uint32_t firstField = 1);

[[nodiscard]] std::string_view fieldsOfType(std::string_view name);

/// The kind with this number. If `kinds` has none, it gets a name made of the number, and a warning.
[[nodiscard]] Kind kindNumbered(std::span<const Kind> kinds, std::uint32_t number, ModelBuilder& builder);

} // namespace netlens::coreml
