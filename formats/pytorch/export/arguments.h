#pragma once

#include "formats/pytorch/export/values.h"

namespace netlens::pytorch {

/// Reads `Argument` unions of every kind but graphs.
class ArgumentReader {
public:
    enum class Mention : std::uint8_t { Use, Definition };

    ArgumentReader(ValueTable& values, ModelBuilder& builder) : m_values(values), m_builder(builder) {}

    /// Appends to `slots` the values that the argument names, and `kNone` for each number or None beside them. Returns
    /// the argument as a literal, in which each value is written as its name.
    Datum read(JsonMember choice, Mention mention, std::vector<ValueId>& slots);

private:
    Datum convert(std::string_view kind, Json content, int depth);
    Datum convertList(std::string_view kind, Json list, int depth);
    std::optional<Datum> convertNamed(std::string_view kind, Json content);
    Datum mentionValue(std::string_view name);

    ValueTable& m_values;
    ModelBuilder& m_builder;
    Mention m_mention = Mention::Use;
    std::vector<ValueId>* m_slots = nullptr;
};

} // namespace netlens::pytorch
