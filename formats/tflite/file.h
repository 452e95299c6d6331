#pragma once

#include "core/base/load_budget.h"
#include "core/io/load_context.h"
#include "core/model/builder.h"
#include "formats/common/flatbuffer/flatbuffer.h"
#include "tflite_generated.h"

namespace netlens::tflite {

/// A .tflite file: its verified tables, and where the bytes that they point to are. Everything throws `Error` if the
/// file is damaged.
class File {
public:
    explicit File(const Bytes& bytes);

    [[nodiscard]] const fb::Model& root() const { return m_root; }
    [[nodiscard]] const flat::Buffer& buffer() const { return m_buffer; }
    [[nodiscard]] const Bytes& bytes() const { return m_bytes; }

    /// Empty if the buffer holds nothing, and missing if the file was cut before its end.
    [[nodiscard]] Bytes contentOf(std::uint32_t buffer) const;
    [[nodiscard]] Bytes customOptionsOf(const fb::Operator& op) const;
    [[nodiscard]] const fb::ExternalBuffer& externalBuffer(std::uint32_t id) const;
    /// Missing, with a warning, if the other file is not there.
    [[nodiscard]] Bytes externalContentOf(std::uint32_t id, LoadContext& context, ModelBuilder& builder) const;

private:
    Bytes m_bytes;
    flat::Buffer m_buffer;
    const fb::Model& m_root;
    std::unordered_map<std::uint32_t, const fb::ExternalBuffer*> m_external;
};

/// The items of a vector, charged to the `LoadBudget`: any number of tables may share one vector, so reading it can
/// cost more than its size in the file.
template <typename T>
[[nodiscard]] flat::Items<T> budgetedItems(const flatbuffers::Vector<T>* vector) {
    const flat::Items items(vector);
    LoadBudget::spendOnObjects(items.size() * sizeof(Attribute));
    return items;
}

} // namespace netlens::tflite
