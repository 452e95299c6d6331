#include "formats/gguf/header.h"

#include "core/base/limits.h"
#include "core/base/load_budget.h"
#include "core/base/saturate.h"
#include "formats/gguf/cursor.h"
#include "formats/gguf/tensor_types.h"

namespace netlens::gguf {
namespace {

enum class ValueType : std::uint32_t { U8, I8, U16, I16, U32, I32, F32, Bool, String, Array, U64, I64, F64 };

/// The most items of an array that are kept. That is enough for a setting for each layer; only a vocabulary has more.
constexpr std::uint64_t kMostKeptItems = 1000;

class MetadataReader {
public:
    MetadataReader(Cursor& cursor, ModelBuilder& builder) : m_cursor(cursor), m_builder(builder) {}

    Attribute entry() {
        const Str key = m_builder.intern(m_cursor.text());
        return {key, value(type(), 0)};
    }

private:
    ValueType type() {
        const auto number = m_cursor.number<std::uint32_t>();
        if (number > static_cast<std::uint32_t>(ValueType::F64))
            throw Error(Text::tr("The file is damaged: its metadata has a value of the unknown type {}.", number));
        return static_cast<ValueType>(number);
    }

    template <typename T>
    Datum integer() {
        return static_cast<std::int64_t>(m_cursor.number<T>());
    }

    Datum value(ValueType type, int depth) {
        LoadBudget::spendOnObjects(sizeof(Datum));
        switch (type) {
        case ValueType::U8: return integer<std::uint8_t>();
        case ValueType::I8: return integer<std::int8_t>();
        case ValueType::U16: return integer<std::uint16_t>();
        case ValueType::I16: return integer<std::int16_t>();
        case ValueType::U32: return integer<std::uint32_t>();
        case ValueType::I32: return integer<std::int32_t>();
        case ValueType::I64: return integer<std::int64_t>();
        case ValueType::F32: return m_cursor.number<float>();
        case ValueType::F64: return m_cursor.number<double>();
        case ValueType::Bool: return m_cursor.number<std::uint8_t>() != 0;
        case ValueType::String: return m_builder.intern(m_cursor.text());
        case ValueType::Array: return array(depth, kMostKeptItems);
        case ValueType::U64: break;
        }
        const auto number = m_cursor.number<std::uint64_t>();
        if (number > INT64_MAX) return m_builder.intern(std::to_string(number));
        return static_cast<std::int64_t>(number);
    }

    Datum array(int depth, std::uint64_t mostKept) {
        // A long array becomes a record that holds a list, which is two levels of nesting.
        if (2 * depth >= limits::kNesting)
            throw Error(Text::tr("Arrays are nested more than {} deep, which is the limit.", limits::kNesting / 2));
        const ValueType itemType = type();
        const std::uint64_t length = m_cursor.count();
        const std::uint64_t start = m_cursor.position();
        DatumList items;
        while (items.size() < std::min(length, mostKept)) items.push_back(value(itemType, depth + 1));
        if (items.size() == length) return items;
        skipItems(itemType, length - items.size(), depth + 1);
        return Attributes{{Label::of("Length"), static_cast<std::int64_t>(length)},
                          {Label::of("First items"), std::move(items)},
                          {Label::of("All items"), OpaqueBytes(m_cursor.since(start))}};
    }

    void skipItems(ValueType type, std::uint64_t count, int depth) {
        // The bytes of each `ValueType`; 0 if that varies.
        constexpr std::array<std::uint64_t, 13> kWidths{1, 1, 2, 2, 4, 4, 4, 1, 0, 0, 8, 8, 8};
        if (const std::uint64_t width = kWidths[static_cast<std::size_t>(type)]; width != 0)
            return m_cursor.skip(saturatingMultiply(count, width));
        for (; count > 0; --count) {
            if (type == ValueType::String) {
                m_cursor.skip(m_cursor.size());
            } else {
                array(depth, 0);
            }
        }
    }

    Cursor& m_cursor;
    ModelBuilder& m_builder;
};

struct TensorEntry {
    Tensor tensor;
    std::uint32_t type = 0;
    std::uint64_t offset = 0;
};

TensorEntry readTensorEntry(Cursor& cursor, ModelBuilder& builder) {
    LoadBudget::spendOnObjects(sizeof(TensorEntry));
    Tensor tensor{.name = builder.intern(cursor.text()), .bigEndian = cursor.isBigEndian()};
    const auto rank = cursor.number<std::uint32_t>();
    if (rank > limits::kRank)
        throw Error(Text::tr("A tensor has more than {} dimensions, which is the limit.", limits::kRank));
    for (std::uint32_t axis = 0; axis < rank; ++axis)
        tensor.shape.insert(tensor.shape.begin(), std::min<std::uint64_t>(cursor.size(), INT64_MAX));
    return {std::move(tensor), cursor.number<std::uint32_t>(), cursor.number<std::uint64_t>()};
}

Bytes dataAfter(std::uint64_t end, const Bytes& file, const Attributes& metadata) {
    const std::int64_t alignment = valueOfKey<std::int64_t>(metadata, "general.alignment").value_or(32);
    if (alignment <= 0) throw Error(Text::tr("The file is damaged: its alignment is {}.", alignment));
    return file.from(end + (alignment - end % alignment) % alignment);
}

} // namespace

Header readHeader(const Bytes& file, const Progress& progress, ModelBuilder& builder) {
    Cursor cursor(file, progress);
    Header header{cursor.version(), cursor.isBigEndian()};
    const std::uint64_t tensorCount = cursor.count();
    const std::uint64_t keyCount = cursor.count();
    MetadataReader metadata(cursor, builder);
    while (header.metadata.size() < keyCount) header.metadata.push_back(metadata.entry());
    if (tensorCount == 0) return header;

    std::vector<TensorEntry> entries;
    while (entries.size() < tensorCount) entries.push_back(readTensorEntry(cursor, builder));
    const Bytes data = dataAfter(cursor.position(), file, header.metadata);
    std::vector<std::uint64_t> starts(entries.size());
    std::ranges::transform(entries, starts.begin(), &TensorEntry::offset);
    std::ranges::sort(starts);
    for (auto& [tensor, type, offset] : entries) {
        const auto next = std::ranges::upper_bound(starts, offset);
        const Bytes rest = data.from(offset);
        setTypeAndData(tensor, type, rest, next != starts.end() ? *next - offset : rest.size(), builder);
        header.tensors.push_back(std::move(tensor));
    }
    return header;
}

} // namespace netlens::gguf
