#include "core/base/limits.h"
#include "core/base/load_budget.h"
#include "formats/tflite/records.h"

#include <flatbuffers/flexbuffers.h>

namespace netlens::tflite {
namespace {

/// Longer options hold compiled code or tables.
constexpr std::uint64_t kLongestFlexbuffer = 1U << 20U;

/// Reads a verified FlexBuffer, whose parts may still be shared, or contain themselves.
class FlexReader {
public:
    FlexReader(const Bytes& bytes, const std::string& content, ModelBuilder& builder)
        : m_bytes(bytes), m_start(content.data()), m_builder(builder), m_itemsLeft(content.size()) {}

    Datum read(const flexbuffers::Reference& stored, int depth) {
        if (m_itemsLeft == 0 || depth >= limits::kNesting / 2) m_fits = false;
        --m_itemsLeft;
        if (!m_fits || stored.IsNull()) return {};
        LoadBudget::spendOnObjects(sizeof(Attribute));
        if (stored.IsBool()) return stored.AsBool();
        if (stored.IsIntOrUint()) return stored.AsInt64();
        if (stored.IsFloat())
            return stored.AsFloat() == stored.AsDouble() ? Datum(stored.AsFloat()) : Datum(stored.AsDouble());
        if (stored.IsKey()) return m_builder.intern(stored.AsKey());
        if (stored.IsString()) return text({stored.AsString().c_str(), stored.AsString().size()});
        if (stored.IsBlob())
            return opaque({reinterpret_cast<const char*>(stored.AsBlob().data()), stored.AsBlob().size()});
        if (stored.IsMap()) return record(stored.AsMap(), depth);
        if (stored.IsTypedVector()) return list(stored.AsTypedVector(), depth);
        if (stored.IsFixedTypedVector()) return list(stored.AsFixedTypedVector(), depth);
        return list(stored.AsVector(), depth);
    }

    /// False if the content nests too deeply, has more items than bytes, or has a malformed map.
    [[nodiscard]] bool fits() const { return m_fits; }

private:
    Datum text(std::string_view content) {
        LoadBudget::spendWork(content.size());
        return printableLines(content) == content ? Datum(m_builder.intern(content)) : opaque(content);
    }

    [[nodiscard]] Datum opaque(std::string_view content) const {
        return OpaqueBytes(m_bytes.slice(content.data() - m_start, content.size()));
    }

    Datum record(const flexbuffers::Map& map, int depth) {
        Attributes entries;
        m_fits = map.Keys().size() == map.size();
        for (std::size_t index = 0; m_fits && index < map.size(); ++index)
            entries.emplace_back(m_builder.intern(map.Keys()[index].AsKey()), read(map.Values()[index], depth + 1));
        return entries;
    }

    template <typename Items>
    Datum list(const Items& items, int depth) {
        DatumList content;
        for (std::size_t index = 0; m_fits && index < items.size(); ++index)
            content.push_back(read(items[index], depth + 1));
        return content;
    }

    const Bytes& m_bytes;
    const char* m_start;
    ModelBuilder& m_builder;
    std::size_t m_itemsLeft;
    bool m_fits = true;
};

} // namespace

Datum flexbufferContent(const Bytes& bytes, ModelBuilder& builder) {
    if (bytes.size() > kLongestFlexbuffer) return OpaqueBytes(bytes);
    LoadBudget::spendOnObjects(bytes.size());
    const std::string content = bytes.readAll();
    const auto* start = reinterpret_cast<const std::uint8_t*>(content.data());
    std::vector<std::uint8_t> verified;
    if (!flexbuffers::VerifyBuffer(start, content.size(), &verified)) return OpaqueBytes(bytes);
    // A bare C struct that ends in zeros can pass for a single number.
    const flexbuffers::Reference root = flexbuffers::GetRoot(start, content.size());
    if (!root.IsAnyVector()) return OpaqueBytes(bytes);
    FlexReader reader(bytes, content, builder);
    Datum datum = reader.read(root, 0);
    if (!reader.fits()) return OpaqueBytes(bytes);
    return datum;
}

} // namespace netlens::tflite
