#include "formats/tflite/records.h"

#include "core/base/words.h"
#include "formats/common/layers/text.h"
#include "formats/tflite/file.h"

#include <algorithm>
#include <charconv>

namespace netlens::tflite {
namespace {

using flatbuffers::Offset;
using flatbuffers::Table;
using flatbuffers::Vector;

/// One field of a table whose start is verified.
class FieldReader {
public:
    FieldReader(RecordReader& reader, const Table& table, int id)
        : m_reader(reader), m_table(table), m_verifier(reader.buffer.verifier()),
          m_field(flatbuffers::FieldIndexToOffset(static_cast<flatbuffers::voffset_t>(id))) {}

    [[nodiscard]] bool isSet() const { return m_table.CheckField(m_field); }

    template <typename T>
    T number(std::int64_t fallback = 0) {
        flat::Buffer::require(m_table.VerifyField<T>(m_verifier, m_field, sizeof(T)));
        return m_table.GetField<T>(m_field, static_cast<T>(fallback));
    }

    template <typename T>
    const T* pointer() {
        flat::Buffer::require(m_table.VerifyOffset(m_verifier, m_field));
        return m_table.GetPointer<const T*>(m_field);
    }

    /// Nothing for a string, a vector or a table that is left out.
    std::optional<Datum> content(std::string_view type, const NamedType* named, std::int64_t fallback) {
        if (type.starts_with('[')) return isSet() ? std::optional(list(type, named)) : std::nullopt;
        if (type.empty()) return std::int64_t{number<std::int32_t>(fallback)};
        if (type == "bool") return number<std::uint8_t>(fallback) != 0;
        if (type == "long") return number<std::int64_t>(fallback);
        if (type == "float") return number<float>(fallback);
        if (named != nullptr && named->kind == TypeKind::ByteEnum)
            return enumerator(*named, number<std::uint8_t>(fallback));
        if (named != nullptr && named->kind == TypeKind::IntEnum)
            return enumerator(*named, number<std::int32_t>(fallback));
        if (!isSet()) return std::nullopt;
        if (named != nullptr) return m_reader.read(pointer<Table>(), named->words);
        if (type == "string") return text(pointer<flatbuffers::String>());
        const Bytes bytes = m_reader.buffer.bytesOf(vector<std::uint8_t>());
        return type == "flexbuffer" ? flexbufferContent(bytes, m_reader.builder) : OpaqueBytes(bytes);
    }

private:
    template <typename T>
    const Vector<T>* vector() {
        const auto* stored = pointer<Vector<T>>();
        flat::Buffer::require(m_verifier.VerifyVector(stored));
        return stored;
    }

    template <typename T, typename Convert>
    Datum listOf(Convert convert) {
        DatumList items;
        for (const auto item : budgetedItems(vector<T>())) items.emplace_back(convert(item));
        return items;
    }

    Datum list(std::string_view type, const NamedType* named) {
        if (type == "[int]") return integerList(budgetedItems(vector<std::int32_t>()));
        if (type == "[long]") return integerList(budgetedItems(vector<std::int64_t>()));
        if (type == "[float]") return listOf<float>(std::identity());
        if (type == "[bool]") return listOf<std::uint8_t>([](std::uint8_t flag) { return flag != 0; });
        if (named == nullptr) return listOf<Offset<flatbuffers::String>>([&](const auto* item) { return text(item); });
        if (named->kind == TypeKind::IntEnum)
            return listOf<std::int32_t>([&](std::int32_t item) { return enumerator(*named, item); });
        return listOf<Offset<Table>>([&](const Table* item) { return m_reader.read(item, named->words); });
    }

    Datum text(const flatbuffers::String* stored) {
        flat::Buffer::require(m_verifier.VerifyString(stored));
        return m_reader.builder.intern(flat::text(stored));
    }

    Datum enumerator(const NamedType& type, std::int64_t value) {
        const std::string_view word = layers::wordAt(type.words, value);
        return word.empty() ? Datum(value) : Datum(m_reader.builder.intern(word));
    }

    RecordReader& m_reader;
    const Table& m_table;
    flatbuffers::Verifier m_verifier;
    flatbuffers::voffset_t m_field;
};

const NamedType* typeNamed(std::span<const NamedType> types, std::string_view name) {
    if (name.starts_with('[')) name = name.substr(1, name.size() - 2);
    const auto found = std::ranges::find(types, name, &NamedType::name);
    return found != types.end() ? &*found : nullptr;
}

} // namespace

Attributes RecordReader::read(const void* stored, std::string_view fields) {
    Attributes record;
    if (stored == nullptr) return record;
    static_cast<void>(buffer.tableAs<fb::AnyTable>(stored));
    const Table& table = *static_cast<const Table*>(stored);
    int id = 0;
    for (; !fields.empty(); ++id) {
        LoadBudget::spendOnObjects(sizeof(Attribute));
        std::string_view digits = takeUntil(fields, ' ');
        std::string_view type = takeUntil(digits, '=');
        std::string_view name = takeUntil(type, ':');
        if (name == "-") continue;
        std::int64_t fallback = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), fallback);
        const NamedType* named = typeNamed(types, type);
        if (named != nullptr && named->kind == TypeKind::Union) {
            // A union takes two fields: its kind, and then the table. The attribute is named after the kind.
            const auto kind = FieldReader(*this, table, id++).number<std::uint8_t>();
            name = layers::wordAt(named->words, kind - 1);
            named = typeNamed(types, name);
            metUnknown = metUnknown || (kind != 0 && named == nullptr);
            if (named == nullptr) continue;
        }
        FieldReader field(*this, table, id);
        if (std::optional<Datum> content = field.content(type, named, fallback))
            record.emplace_back(builder.intern(name), std::move(*content)).isImplied = !field.isSet();
    }
    LoadBudget::spendWork(flat::fieldCount(stored));
    for (; id < flat::fieldCount(stored); ++id) metUnknown = metUnknown || FieldReader(*this, table, id).isSet();
    return record;
}

} // namespace netlens::tflite
