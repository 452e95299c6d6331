#include "formats/common/flatbuffer/unknown_fields.h"

#include "formats/common/flatbuffer/flatbuffer.h"

namespace netlens::flat {
namespace {

using flatbuffers::Table;
using flatbuffers::TypeTable;

flatbuffers::voffset_t offsetOfField(std::size_t id) {
    return flatbuffers::FieldIndexToOffset(static_cast<flatbuffers::voffset_t>(id));
}

/// A union is two fields: `id - 1` says which kind of table it holds, and `id` points to that table.
bool unionHasUnknownFields(const Table& table, std::size_t id, const TypeTable& type) {
    const auto kind = table.GetField<std::uint8_t>(offsetOfField(id - 1), 0);
    if (kind >= type.num_elems) return true;
    const flatbuffers::TypeCode code = type.type_codes[kind];
    return code.sequence_ref >= 0 &&
           hasUnknownFields(table.GetPointer<const void*>(offsetOfField(id)), *type.type_refs[code.sequence_ref]());
}

} // namespace

bool hasUnknownFields(const void* stored, const flatbuffers::TypeTable& type) {
    if (type.st != flatbuffers::ST_TABLE) return false;
    const Table& table = *static_cast<const Table*>(stored);
    for (std::size_t id = 0; id < static_cast<std::size_t>(fieldCount(stored)); ++id) {
        if (!table.CheckField(offsetOfField(id))) continue;
        if (id >= type.num_elems) return true;
        const flatbuffers::TypeCode code = type.type_codes[id];
        if (code.base_type != flatbuffers::ET_SEQUENCE) continue;
        const TypeTable& inner = *type.type_refs[code.sequence_ref]();
        if (inner.st == flatbuffers::ST_UNION) {
            if (unionHasUnknownFields(table, id, inner)) return true;
        } else if (inner.st != flatbuffers::ST_TABLE) {
            continue;
        } else if (code.is_repeating != 0) {
            for (const Table* item :
                 *table.GetPointer<const flatbuffers::Vector<flatbuffers::Offset<Table>>*>(offsetOfField(id))) {
                if (hasUnknownFields(item, inner)) return true;
            }
        } else if (hasUnknownFields(table.GetPointer<const void*>(offsetOfField(id)), inner)) {
            return true;
        }
    }
    return false;
}

} // namespace netlens::flat
