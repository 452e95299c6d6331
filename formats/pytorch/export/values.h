#pragma once

#include "core/base/flat_map.h"
#include "core/io/json.h"
#include "core/model/builder.h"

namespace netlens::pytorch {

/// The values of one graph, by name. They are made at their first mention, so the parts of a graph may come in any
/// order.
class ValueTable {
public:
    explicit ValueTable(ModelBuilder& builder) : m_builder(builder) {}

    [[nodiscard]] ValueId use(std::string_view name) { return slot(name).value; }
    /// For an input or a node's result. A name that is defined again means a new value from then on.
    [[nodiscard]] ValueId define(std::string_view name);

    /// Reads members of a graph's `tensor_values`.
    void readTensorTypes(Json metas);
    /// Reads members of `sym_int_values`, `sym_bool_values` or `sym_float_values`, and gives each value the type
    /// `typeName`.
    void readSymbols(Json symbols, Str typeName);
    /// Reads members of `custom_obj_values`.
    void readObjectTypes(Json objects);

    /// The value's type with the sizes that it was traced with, as far as the file tells them.
    [[nodiscard]] TypeId exampleType(ValueId value) const;

private:
    struct Slot {
        ValueId value = kNone;
        bool defined = false;
    };
    /// The reference lasts until the next call.
    Slot& slot(std::string_view name);
    ValueId valueOfNextType(std::string_view name);
    Str expression(Json symbolic);
    Dim dimOf(Json size);
    void readTensorType(ValueId value, Json meta);

    ModelBuilder& m_builder;
    FlatMap<std::string_view, Slot> m_slots;
    std::unordered_map<const char*, Str> m_expressions; ///< by the interned text in the file
    std::unordered_map<ValueId, TypeId> m_exampleTypes;
    std::vector<ValueId> m_inOrder; ///< the values in the order of their first mention
    std::size_t m_nextTyped = 0;    ///< where in `m_inOrder` the next entry of `tensor_values` is expected
};

} // namespace netlens::pytorch
