#pragma once

#include "formats/common/pickle/tensors.h"

namespace netlens::pickle {

/// Turns pickled values into data to show. However they are shared, the result stays small: what is very long, very
/// deep or inside itself ends in an ellipsis.
class Describer {
public:
    explicit Describer(TensorReader& tensors) : m_tensors(tensors), m_builder(tensors.builder()) {}

    /// An object is its class and content. A tensor that the reader has not added yet is added as a buffer of `name`.
    [[nodiscard]] Datum describe(Value value, std::string_view name);
    /// A dictionary's key as a part of a name.
    [[nodiscard]] std::string keyText(Value key);

private:
    Datum convert(Value value);
    Datum convertObject(Value object);
    Datum convertBytes(Value bytes);
    DatumList convertItems(std::span<const Value> items);
    void appendEntries(std::span<const Entry> entries, Attributes& record);
    std::string textOf(Value key);
    [[nodiscard]] bool exhausted() const { return m_left <= 0; }

    TensorReader& m_tensors;
    ModelBuilder& m_builder;
    std::string_view m_name;
    std::vector<const void*> m_open;
    std::int64_t m_left = 0;              ///< values that the present call may still convert
    std::int64_t m_leftInAll = 4'000'000; ///< past this, each call gets only a few
};

} // namespace netlens::pickle
