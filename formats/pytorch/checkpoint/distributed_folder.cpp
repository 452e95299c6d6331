#include "formats/pytorch/checkpoint/distributed_folder.h"

#include "core/base/limits.h"
#include "core/base/load_budget.h"
#include "core/base/words.h"
#include "core/io/optional_part.h"
#include "formats/pytorch/checkpoint/chunked_tensor.h"
#include "formats/pytorch/checkpoint/contents.h"
#include "formats/pytorch/checkpoint/globals.h"
#include "formats/pytorch/checkpoint/modules.h"

#include <algorithm>

namespace netlens::pytorch {
namespace {

/// The classes that every such checkpoint names, and that are no reason for a warning.
bool isOfMetadata(const pickle::Global& global) {
    if (global.module == "torch.distributed.checkpoint.metadata")
        return matchesAnyWord("Metadata MetadataIndex StorageMeta TensorProperties TensorStorageMetadata "
                              "BytesStorageMetadata ChunkStorageMetadata _MEM_FORMAT_ENCODING",
                              global.name);
    return matchesAnyWord(
        "torch.distributed.checkpoint.filesystem._StorageInfo pathlib.PosixPath pathlib._local.PosixPath",
        global.module + '.' + global.name);
}

class DistributedReader {
public:
    DistributedReader(LoadContext& context, ModelBuilder& builder)
        : m_context(context), m_builder(builder), m_tree(builder) {}

    void read(const pickle::Pickle& metadata) && {
        std::ranges::remove_copy_if(metadata.globals(), std::inserter(m_globals, m_globals.end()), isOfMetadata);
        const pickle::Value state = metadata.root().state();
        for (const auto& [index, place] : state.find("storage_data").entries())
            m_places[{index.state().find("fqn").text(), sizesOf(index.state().find("offset"))}] =
                bytesAt(place.state());
        for (const pickle::Entry& item : state.find("state_dict_metadata").entries()) {
            m_context.progress().checkCancelled();
            if (item.value.className().ends_with("TensorStorageMetadata")) {
                addTensor(item.key.text(), item.value.state());
            } else {
                readOptionalPart(item.key.text(), m_builder, [&] { addObject(item.key.text()); });
            }
        }
        Attributes files;
        for (const auto& [name, bytes] : m_files) {
            if (!bytes.missing()) files.push_back({m_builder.intern(name), ByteCount{bytes.size()}});
        }
        m_builder.addSection(Text::tr("Shards"), std::move(files));
        finishModuleTree(std::move(m_tree), m_builder);
        addGlobalsSection(m_globals, m_builder);
    }

private:
    static std::vector<std::int64_t> sizesOf(pickle::Value list) {
        LoadBudget::spendOnObjects(sizeof(TensorChunk) + list.items().size() * sizeof(std::int64_t));
        return list.integers().value_or(std::vector<std::int64_t>());
    }

    /// Missing, with a warning, if the file is not there or is too short.
    Bytes bytesAt(pickle::Value place) {
        const std::string_view name = place.find("relative_path").text();
        if (!m_files.contains(name)) m_files[name] = openWeightsFile(name, m_context, m_builder);
        const Bytes& file = m_files[name];
        Bytes bytes;
        if (file.missing()) return bytes;
        readOptionalPart(name, m_builder, [&] {
            bytes =
                file.slice(place.find("offset").integer().value_or(-1), place.find("length").integer().value_or(-1));
        });
        return bytes;
    }

    void addTensor(std::string_view name, pickle::Value description) {
        // The properties are a tuple, and in early versions a dictionary.
        const pickle::Value properties = description.find("properties").state();
        const std::string_view type = (properties.items().empty() ? properties.find("dtype") : properties[0]).text();
        Tensor tensor{.name = m_builder.intern(name),
                      .dtype = dtypeNamed(m_builder.intern(type.substr(type.rfind('.') + 1))),
                      .shape = sizesOf(description.find("size"))};
        if (tensor.shape.size() > limits::kRank) return m_builder.warn(tooManyDimensions(name));
        std::vector<TensorChunk> chunks;
        for (const pickle::Value chunk : description.find("chunks").items()) {
            const std::vector<std::int64_t> offsets = sizesOf(chunk.state().find("offsets"));
            chunks.push_back({offsets, sizesOf(chunk.state().find("sizes")), m_places[{name, offsets}]});
        }
        const bool lacksFile =
            std::ranges::any_of(chunks, [](const TensorChunk& each) { return each.saved.missing(); });
        tensor.properties.emplace_back(Label::of("Saved in parts"), std::ssize(chunks));
        tensor.data = joinChunks(tensor, std::move(chunks));
        if (tensor.data.missing() && !(lacksFile && m_builder.model().partial))
            m_builder.warn(Text::tr("The data of tensor {} is not in the file.", name));
        m_tree.addTensor(m_builder.addTensor(std::move(tensor)), false);
    }

    /// Whatever is no tensor, such as a step or a learning rate, is saved whole by one rank.
    void addObject(std::string_view name) {
        const Bytes bytes = m_places[{name, {}}];
        if (bytes.missing() && m_builder.model().partial) return;
        const std::optional<Archive> archive = Archive::open(bytes);
        if (!archive) throw Error(Text::tr("It is not stored as the checkpoint's .metadata says."));
        const pickle::Pickle content(archive->require("data.pkl"), m_context.progress());
        m_globals.insert(content.globals().begin(), content.globals().end());
        addContents(content, pickle::storagesIn(*archive, "data/"), std::string(name), m_tree, m_context.progress(),
                    m_builder);
    }

    LoadContext& m_context;
    ModelBuilder& m_builder;
    modules::ModuleTree m_tree;
    std::set<pickle::Global> m_globals;
    std::map<std::string_view, Bytes> m_files;
    /// The bytes of each saved part, by its item's name and, for a chunk of a tensor, its offsets in the tensor.
    std::map<std::pair<std::string_view, std::vector<std::int64_t>>, Bytes> m_places;
};

} // namespace

bool isDistributedMetadata(std::string_view head) {
    const auto startHas = [&](std::string_view text) {
        return head.substr(0, 128).find(text) != std::string_view::npos;
    };
    return head.starts_with('\x80') && startHas("checkpoint.metadata") && startHas("state_dict_metadata");
}

void readDistributedCheckpoint(const Bytes& metadata, LoadContext& context, ModelBuilder& builder) {
    builder.setFormat("pytorch-checkpoint", Text::tr("torch.distributed checkpoint"));
    DistributedReader(context, builder).read(pickle::Pickle(metadata, context.progress()));
}

} // namespace netlens::pytorch
