#pragma once

#include "core/model/builder.h"
#include "formats/coreml/message.h"
#include "formats/coreml/schema.h"

namespace netlens::coreml {

/// A message as attributes, and apart from them the fields, at any depth, that are more than that.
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

/// `fields` are in the words of schema.h. One that they do not list is kept as bytes, under its number, unless it lies
/// below `firstField`. `owner` starts the names of the tables.
[[nodiscard]] Record recordOf(const Message& message, std::string_view fields, std::string_view owner,
                              ModelBuilder& builder, std::uint32_t firstField = 1);

[[nodiscard]] std::string_view fieldsOfType(std::string_view name);

/// One that is not listed has a name made of its number.
[[nodiscard]] Kind kindNumbered(std::span<const Kind> kinds, std::uint32_t number, ModelBuilder& builder);

/// The datum at the end of a path through records, or null.
[[nodiscard]] const Datum* datumAt(const Datum* record, std::initializer_list<std::string_view> path);

} // namespace netlens::coreml
