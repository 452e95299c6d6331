#include "formats/common/modules/shards.h"

#include "core/io/json_datum.h"
#include "core/io/optional_part.h"

namespace netlens::modules {
namespace {

bool headHas(const Source& source, std::string_view text) {
    return source.jsonHead().find(text) != std::string_view::npos;
}

} // namespace

bool isShardIndex(const Source& source) {
    return headHas(source, "\"weight_map\"") && !isIndexOfHdf5Shards(source);
}

bool isIndexOfHdf5Shards(const Source& source) {
    return headHas(source, "\"weight_map\"") && headHas(source, ".weights.h5\"");
}

std::vector<MissingTensor> readShards(const Bytes& index, const ShardReader& read, LoadContext& context,
                                      ModelBuilder& builder, const std::string& folder) {
    const JsonDocument document(index);
    std::map<std::string_view, std::vector<std::string_view>> namesByShard;
    std::unordered_set<std::string_view> spread; // the names that the index lists for several shards
    for (const auto [name, place] : document.root()["weight_map"].members()) {
        for (const Json shard : place.items()) namesByShard[shard.string()].push_back(name);
        if (place.items().empty()) {
            namesByShard[place.string()].push_back(name);
        } else {
            spread.insert(name);
        }
    }
    if (namesByShard.empty()) throw Error(Text::tr("This JSON file holds no model in a supported format."));

    std::vector<MissingTensor> missing;
    Attributes shards;
    std::unordered_set<std::string_view> seen;
    for (const auto& [shard, names] : namesByShard) {
        const Str shardName = builder.intern(folder + std::string(shard));
        std::unordered_set<std::string_view> found;
        readOptionalPart(shardName, builder, [&] {
            const Bytes file = context.requireSibling(shardName);
            shards.push_back({shardName, ByteCount{file.size()}});
            for (const Str name : read(file)) {
                const bool isNewInShard = found.insert(name).second;
                const bool isNewInModel = seen.insert(name).second;
                if (isNewInShard && !isNewInModel && !spread.contains(name))
                    builder.remark(Text::tr("Tensor {} is in several shards, and is counted for each.", name));
            }
        });
        for (const std::string_view name : names) {
            if (found.contains(name)) continue;
            missing.push_back({builder.intern(name), shardName});
            if (!found.empty()) builder.warn(Text::tr("The data of tensor {} is not in the file.", name));
        }
    }
    builder.addSection(Text::tr("Metadata"), attributesOf(document.root()["metadata"], builder));
    builder.addSection(Text::tr("Shards"), std::move(shards));
    return missing;
}

} // namespace netlens::modules
