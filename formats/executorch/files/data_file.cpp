#include "formats/executorch/files/data_file.h"

#include "core/base/saturate.h"
#include "et_data_generated.h"
#include "formats/common/modules/module_tree.h"
#include "formats/executorch/budget.h"
#include "formats/executorch/files/segments.h"
#include "formats/executorch/tensors.h"

namespace netlens::executorch {
namespace {

constexpr std::uint64_t kFlatbufferOffsetAt = 16;
constexpr std::uint64_t kFlatbufferSizeAt = 24;
constexpr std::uint64_t kDataBaseAt = 32;
constexpr int kFieldsOfNewRoot = 3;

class EntryReader {
public:
    // The header lies inside the flatbuffer, after its identifier, so the flatbuffer starts at byte 0.
    explicit EntryReader(const Bytes& file)
        : m_file(file), m_buffer(file.slice(0, saturatingAdd(file.number<std::uint64_t>(kFlatbufferOffsetAt),
                                                             file.number<std::uint64_t>(kFlatbufferSizeAt)))) {
        LoadBudget::spendOnObjects(m_buffer.loadedSize());
    }

    std::vector<DataEntry> read() && {
        if (flat::fieldCount(&m_buffer.root<ptd::AnyRoot>()) <= kFieldsOfNewRoot) {
            addEntries(m_buffer.root<ptd::Root>());
        } else {
            const auto& root = m_buffer.root<ptd::OldRoot>();
            addEntries(root);
            for (const ptd::OldTensor* old : flat::Items(root.tensors())) {
                addTyped(old->name(), describeTensor(*old), m_segments.at(old->segment()).from(old->offset()));
            }
        }
        return std::move(m_entries);
    }

private:
    template <typename Root>
    void addEntries(const Root& root) {
        m_segments = Segments(m_file, m_file.number<std::uint64_t>(kDataBaseAt), root.segments());
        for (const ptd::Entry* entry : flat::Items(root.entries())) {
            const Bytes bytes = m_segments.at(entry->segment());
            if (entry->layout() != nullptr) {
                addTyped(entry->key(), describeTensor(*entry->layout()), bytes);
            } else {
                const auto size = static_cast<std::int64_t>(bytes.size());
                add(entry->key(),
                    {.dtype = dtypeNamed("uint8"), .shape = {size}, .data = bytes, .role = Tensor::Role::Buffer});
            }
        }
    }

    void addTyped(const flatbuffers::String* key, Tensor tensor, const Bytes& bytes) {
        tensor.data = bytes.slice(0, tensor.byteCount());
        add(key, std::move(tensor)).typed = true;
    }

    DataEntry& add(const flatbuffers::String* key, Tensor tensor) {
        chargeItems(kObjectItems + tensor.shape.size());
        m_entries.push_back({std::string(charged(flat::text(key))), std::move(tensor)});
        return m_entries.back();
    }

    const Bytes& m_file;
    flat::Buffer m_buffer;
    Segments m_segments;
    std::vector<DataEntry> m_entries;
};

} // namespace

std::vector<DataEntry> readDataEntries(const Bytes& file) {
    if (!file.head(12).ends_with("FT01FH01")) {
        throw Error(Text::tr("The file is truncated or damaged: it lacks the header of ExecuTorch data."));
    }
    return EntryReader(file).read();
}

void readDataFile(const Bytes& file, ModelBuilder& builder) {
    builder.setFormat("executorch-data", Text::tr("ExecuTorch data"));
    modules::ModuleTree tree(builder);
    for (DataEntry& entry : readDataEntries(file)) {
        if (!entry.typed) {
            builder.remark(
                Text::tr("Some entries are shown as plain bytes: only the program knows their type and shape."));
        }
        entry.tensor.name = builder.intern(entry.key);
        tree.addTensor(builder.addTensor(std::move(entry.tensor)));
    }
    std::move(tree).finish();
    builder.setNotice(Text::tr("This file holds weights only. Open the .pte file that uses them to see the graph."));
}

} // namespace netlens::executorch
