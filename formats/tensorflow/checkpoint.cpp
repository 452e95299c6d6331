#include "formats/tensorflow/checkpoint.h"

#include "core/base/load_budget.h"
#include "core/base/natural_order.h"
#include "core/io/optional_part.h"
#include "core/io/unparsed.h"
#include "formats/common/modules/module_tree.h"
#include "formats/tensorflow/table.h"
#include "formats/tensorflow/tensors.h"
#include "tf_saved.pb.h"

#include <algorithm>
#include <utility>

namespace netlens::tensorflow {
namespace {

/// Ranges of files, one after the other.
class JoinedStore : public ByteStore {
public:
    void append(const Bytes& piece) {
        m_size += piece.size();
        if (piece.size() > 0) m_piecesByEnd.emplace(m_size, piece);
    }
    [[nodiscard]] std::uint64_t size() const { return m_size; }

    void read(std::uint64_t offset, std::span<char> out) const override {
        for (auto each = m_piecesByEnd.upper_bound(offset); !out.empty(); ++each) {
            const auto& [end, piece] = *each;
            const std::size_t count = std::min<std::uint64_t>(out.size(), end - offset);
            piece.read(offset - (end - piece.size()), out.first(count));
            out = out.subspan(count);
            offset += count;
        }
    }

private:
    std::map<std::uint64_t, Bytes> m_piecesByEnd;
    std::uint64_t m_size = 0;
};

class IndexReader {
public:
    IndexReader(std::string_view prefix, LoadContext& context, ModelBuilder& builder)
        : m_prefix(prefix), m_context(context), m_builder(builder) {}

    TensorsByKey read(const Bytes& index) && {
        readTable(index, [this](std::string_view key, std::string_view value) {
            if (key.empty()) return readHeader(value);
            LoadBudget::spendOnObjects(sizeof(Tensor) + sizeof(Value));
            pb::CheckpointEntry entry;
            protobuf::parseBinary(value, entry, m_context.progress());
            readEntry(key, entry);
        });
        return std::move(m_tensors);
    }

private:
    void readHeader(std::string_view value) {
        // A version 1 checkpoint starts with a list of its tensors, where version 2 has the number of shards.
        if (value.starts_with('\x0A'))
            throw Error(
                Text::tr("netlens does not read this format: {}.", Text::tr("TensorFlow checkpoint, version 1")));
        protobuf::parseBinary(value, m_header, m_context.progress());
    }

    void readEntry(std::string_view key, const pb::CheckpointEntry& entry) {
        if (key == "_CHECKPOINTABLE_OBJECT_GRAPH") {
            if (const Bytes data = dataOf(key, entry); !data.missing()) addUnparsedStructure(key, data, m_builder);
            return;
        }
        // The key of a piece of a partitioned variable is a zero byte, the variable's key, a zero byte, and the piece's
        // position. Keys are sorted, so the pieces come before the variable, and in their order.
        const bool isPiece = key.front() == '\0';
        if (isPiece) key = key.substr(1, key.find('\0', 1) - 1);
        Tensor tensor = describeTensor(key, entry.dtype(), entry.shape(), m_builder);
        tensor.data = entry.slices().empty() ? dataOf(key, entry) : joinedPieces(tensor);
        tensor.bigEndian = m_header.endianness() == 1;
        tensor.role = roleOfVariable(tensor);
        const Str name = tensor.name;
        if (isPiece) {
            m_pieces[name].push_back(std::move(tensor));
        } else {
            m_tensors.emplace(name, m_builder.addTensor(std::move(tensor)));
        }
    }

    Bytes dataOf(std::string_view key, const pb::CheckpointEntry& entry) {
        const auto [shard, isNew] = m_shards.try_emplace(entry.shard_id());
        if (isNew) {
            const std::string name =
                fmt::format("{}.data-{:05}-of-{:05}", m_prefix, entry.shard_id(), m_header.num_shards());
            shard->second = openWeightsFile(name, m_context, m_builder);
        }
        const Bytes& file = shard->second;
        if (file.missing()) return {};
        if (file.holds(entry.offset(), entry.size())) return file.slice(entry.offset(), entry.size());
        m_builder.warn(Text::tr("The data of tensor {} is not in the file.", key));
        return {};
    }

    /// Partitioners cut along the first axis, so that the pieces are runs of whole rows.
    Bytes joinedPieces(const Tensor& whole) {
        const auto store = std::make_shared<JoinedStore>();
        for (const Tensor& piece : std::exchange(m_pieces[whole.name], {})) {
            const bool isRows = !whole.shape.empty() && piece.shape.size() == whole.shape.size() &&
                                std::equal(piece.shape.begin() + 1, piece.shape.end(), whole.shape.begin() + 1);
            if (isRows) store->append(piece.data);
        }
        if (store->size() == whole.byteCount()) return {store, store->size()};
        m_builder.warn(Text::tr("The data of tensor {} is not in the file.", std::string_view(whole.name)));
        return {};
    }

    std::string_view m_prefix;
    LoadContext& m_context;
    ModelBuilder& m_builder;
    pb::CheckpointHeader m_header;
    std::map<int, Bytes> m_shards;
    std::map<std::string_view, std::vector<Tensor>> m_pieces;
    TensorsByKey m_tensors;
};

} // namespace

TensorsByKey readCheckpoint(const Bytes& index, std::string_view prefix, LoadContext& context, ModelBuilder& builder) {
    return IndexReader(prefix, context, builder).read(index);
}

void addCheckpointTree(const TensorsByKey& tensors, ModelBuilder& builder) {
    std::multimap<std::string, TensorId> sorted;
    for (const auto& [key, tensor] : tensors) sorted.emplace(naturalKey(key), tensor);
    modules::ModuleTree tree(builder);
    for (const auto& entry : sorted) {
        const Str key = builder.tensor(entry.second).name;
        std::string path(key.substr(0, key.rfind("/.ATTRIBUTES/VARIABLE_VALUE")));
        std::erase(path, '.');
        std::ranges::replace(path, '/', '.');
        const auto [owner, name] = modules::splitPath(path);
        tree.at(owner).weights.push_back({builder.intern(name), {builder.addWeight(key, entry.second)}});
    }
    std::move(tree).finish();
}

} // namespace netlens::tensorflow
