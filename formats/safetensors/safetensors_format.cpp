#include "formats/safetensors/safetensors_format.h"

#include "core/io/json_datum.h"
#include "formats/common/modules/module_tree.h"
#include "formats/safetensors/header.h"

#include <algorithm>
#include <cstring>

namespace netlens::safetensors {
namespace {

/// A tensor, or a name whose tensor the index promises in a shard that does not give it.
struct Listed {
    std::string name;
    std::optional<Tensor> tensor;
    Str shard;
};

void listTensors(Header& header, std::vector<Listed>& listed) {
    for (Tensor& tensor : header.tensors) listed.push_back({std::string(tensor.name), std::move(tensor)});
}

std::vector<Listed> readShards(const Bytes& index, LoadContext& context, ModelBuilder& builder) {
    const JsonDocument document(index);
    std::map<std::string_view, std::vector<std::string_view>> namesByShard;
    for (const auto [name, shard] : document.root()["weight_map"].members())
        namesByShard[shard.string()].push_back(name);
    if (namesByShard.empty()) throw Error(Text::tr("This JSON file holds no model in a supported format."));

    std::vector<Listed> listed;
    Attributes shards;
    for (const auto& [shard, names] : namesByShard) {
        const Bytes file = context.openSibling(shard);
        const Str shardName = builder.intern(shard);
        if (!file.missing()) shards.push_back({shardName, ByteCount{file.size()}});
        Header header;
        try {
            if (file.missing()) throw Error(Text::tr("It is not in the model's folder."));
            header = readHeader(file, context.progress(), builder);
        } catch (const Error& error) {
            builder.warn(Text::tr("{0} is not shown. {1}", shard, error.what()));
        }
        std::unordered_set<std::string_view> found;
        for (const Tensor& tensor : header.tensors) found.insert(tensor.name);
        for (const std::string_view name : names) {
            if (found.contains(name)) continue;
            listed.push_back({std::string(name), std::nullopt, shardName});
            if (!found.empty()) builder.warn(Text::tr("The data of tensor {} is not in the file.", name));
        }
        listTensors(header, listed);
    }
    builder.addSection(Text::tr("Metadata"), attributesOf(document.root()["metadata"], builder));
    builder.addSection(Text::tr("Shards"), std::move(shards));
    return listed;
}

} // namespace

Match SafetensorsFormat::match(const Source& source) const {
    const bool isIndex = source.jsonHead().find("\"weight_map\"") != std::string_view::npos;
    return isIndex || startsWithHeader(source.head()) ? Match::Certain : Match::No;
}

void SafetensorsFormat::read(const Source& source, LoadContext& context, ModelBuilder& builder) const {
    std::vector<Listed> listed;
    if (startsWithHeader(source.head())) {
        builder.setFormat("safetensors", Text::tr("safetensors weights"));
        Header header = readHeader(source.bytes(), context.progress(), builder);
        builder.addSection(Text::tr("Metadata"), std::move(header.metadata));
        listTensors(header, listed);
    } else {
        builder.setFormat("safetensors", Text::tr("safetensors weights in shards"));
        listed = readShards(source.bytes(), context, builder);
    }

    // The file's order is by type and spelling, which puts layer 10 before layer 2.
    std::ranges::stable_sort(
        listed, [](const Listed& a, const Listed& b) { return ::strverscmp(a.name.c_str(), b.name.c_str()) < 0; });
    modules::ModuleTree tree(builder);
    for (auto& [name, tensor, shard] : listed) {
        if (!tensor) {
            tree.addAttribute(name, shard);
            continue;
        }
        tensor->role = modules::likelyRole(*tensor);
        tree.addTensor(builder.addTensor(std::move(*tensor)));
    }
    std::move(tree).finish();
}

} // namespace netlens::safetensors
