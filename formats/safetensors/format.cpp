#include "core/base/natural_order.h"
#include "core/io/registry.h"
#include "formats/common/modules/module_tree.h"
#include "formats/common/modules/shards.h"
#include "formats/safetensors/header.h"

#include <algorithm>
#include <map>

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

std::vector<Listed> listShards(const Bytes& index, LoadContext& context, ModelBuilder& builder) {
    std::vector<Listed> listed;
    const auto read = [&](const Bytes& shard) {
        Header header = readHeader(shard, context.progress(), builder);
        std::vector<Str> names(header.tensors.size());
        std::ranges::transform(header.tensors, names.begin(), &Tensor::name);
        listTensors(header, listed);
        return names;
    };
    for (const auto& [name, shard] : modules::readShards(index, read, context, builder))
        listed.push_back({std::string(name), std::nullopt, shard});
    return listed;
}

class SafetensorsFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override {
        return modules::isShardIndex(source) || startsWithHeader(source.head()) ? Match::Certain : Match::No;
    }

    [[nodiscard]] FileRole roleOf(const Source& source) const override {
        return modules::isShardIndex(source) ? FileRole::Index : FileRole::Model;
    }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        std::vector<Listed> listed;
        if (startsWithHeader(source.head())) {
            builder.setFormat("safetensors", Text::tr("safetensors weights"));
            Header header = readHeader(source.bytes(), context.progress(), builder);
            builder.addSection(Text::tr("Metadata"), std::move(header.metadata));
            listTensors(header, listed);
        } else {
            builder.setFormat("safetensors", Text::tr("safetensors weights in shards"));
            listed = listShards(source.bytes(), context, builder);
        }

        // The file's order is by type and spelling, which puts layer 10 before layer 2.
        std::multimap<std::string, Listed*> sorted;
        for (Listed& each : listed) sorted.emplace(naturalKey(each.name), &each);
        modules::ModuleTree tree(builder);
        for (const auto& entry : sorted) {
            auto& [name, tensor, shard] = *entry.second;
            if (!tensor) {
                tree.addAttribute(name, shard);
                continue;
            }
            tree.addTensor(builder.addTensor(std::move(*tensor)), false);
        }
        tree.sortByUsualNames();
        std::move(tree).finish();
    }
};

} // namespace

void addFormats(FormatRegistry& registry) {
    registry.add(std::make_unique<SafetensorsFormat>());
}

} // namespace netlens::safetensors
