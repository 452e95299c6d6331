#include "core/base/natural_order.h"
#include "core/io/optional_part.h"
#include "core/io/registry.h"
#include "formats/common/modules/hub.h"
#include "formats/common/modules/module_tree.h"
#include "formats/common/modules/shards.h"
#include "formats/safetensors/header.h"
#include "formats/safetensors/packed/unpack.h"

#include <algorithm>
#include <map>

namespace netlens::safetensors {
namespace {

constexpr const char* kPipelineIndex = "model_index.json";

/// Collects the tensors of a model, or of each component of a pipeline, and makes one module tree of them.
class WeightsReader {
public:
    WeightsReader(LoadContext& context, ModelBuilder& builder) : m_context(context), m_builder(builder) {}

    /// `file` holds weights or is an index of shards. `component` is its folder in a pipeline, and else empty.
    void add(const Source& file, std::string_view component = {}) {
        const std::string folder = component.empty() ? std::string() : std::string(component) + '/';
        const auto nameInModel = [&](Str name) {
            return component.empty() ? name : m_builder.intern(modules::joinedPath(component, name));
        };
        const JsonDocument config = modules::readConfig(folder + "config.json", m_context, m_builder, !folder.empty());
        std::vector<Tensor> tensors;
        if (startsWithHeader(file.head())) {
            Header header = readHeader(file.bytes(), m_context.progress(), m_builder);
            if (folder.empty()) m_builder.addSection(Text::tr("Metadata"), std::move(header.metadata));
            tensors = std::move(header.tensors);
        } else {
            const auto read = [&](const Bytes& shard) { return addShard(shard, tensors); };
            for (const auto& [name, shard] : modules::readShards(file.bytes(), read, m_context, m_builder, folder))
                m_listed.push_back({nameInModel(name), std::nullopt, shard});
        }
        for (Tensor& tensor : tensors) tensor.name = nameInModel(tensor.name);

        const Json scheme = config.root()["quantization_config"];
        // Older GPTQ models keep their quantization config in a file of its own.
        const JsonDocument older = modules::readConfig(folder + "quantize_config.json", m_context, m_builder, true);
        unpackWeights(tensors, scheme.isNull() ? older.root() : scheme, m_builder);
        for (Tensor& tensor : tensors) m_listed.push_back({tensor.name, std::move(tensor)});
    }

    void finish() && {
        // The file's order is by type and spelling, which puts layer 10 before layer 2.
        std::multimap<std::string, Listed*> sorted;
        for (Listed& each : m_listed) sorted.emplace(naturalKey(each.name), &each);
        modules::ModuleTree tree(m_builder);
        for (const auto& entry : sorted) {
            auto& [name, tensor, shard] = *entry.second;
            if (!tensor) {
                tree.addAttribute(name, shard);
                continue;
            }
            const bool isUnpacked = tensor->encodedSize.has_value();
            tree.addTensor(m_builder.addTensor(std::move(*tensor)), isUnpacked);
        }
        tree.sortByUsualNames();
        std::move(tree).finish();
        modules::addAdapterOrigins(m_context, m_builder);
    }

private:
    /// A tensor, or a name whose tensor an index promises in a shard that does not give it.
    struct Listed {
        Str name;
        std::optional<Tensor> tensor;
        Str shard;
    };

    std::vector<Str> addShard(const Bytes& shard, std::vector<Tensor>& tensors) {
        Header header = readHeader(shard, m_context.progress(), m_builder);
        std::vector<Str> names(header.tensors.size());
        std::ranges::transform(header.tensors, names.begin(), &Tensor::name);
        std::ranges::move(header.tensors, std::back_inserter(tensors));
        return names;
    }

    LoadContext& m_context;
    ModelBuilder& m_builder;
    std::vector<Listed> m_listed;
};

/// A pipeline's index names a class, and a library for each component. A component's own config names only a class.
bool isPipelineIndex(const Source& source) {
    const auto has = [&](std::string_view text) { return source.jsonHead().find(text) != std::string_view::npos; };
    return has("\"_class_name\"") && (has("\"diffusers\"") || has("\"transformers\""));
}

/// Each component is a pair of a library and a class, and lies in the folder of its name.
void readPipeline(const Bytes& file, WeightsReader& weights, LoadContext& context, ModelBuilder& builder) {
    const JsonDocument index(file);
    builder.setFormat("safetensors",
                      Text::tr("diffusers pipeline {}", elided(index.root()["_class_name"].string(), 80)));
    modules::addSettings(kPipelineIndex, index.root(), builder);
    std::unordered_set<std::string_view> seen;
    for (const JsonMember component : index.root().members()) {
        if (component.value.items().empty() || (*component.value.items().begin()).isNull()) continue;
        if (component.key.find_first_of("./\\") != std::string_view::npos || !seen.insert(component.key).second)
            continue;
        const std::vector<std::string> names = context.siblingNames(component.key);
        if (const std::optional<std::string> name = modules::usualSafetensorsFile(names)) {
            const std::string path = fmt::format("{}/{}", component.key, *name);
            readOptionalPart(path, builder, [&] { weights.add(Source(context.requireSibling(path)), component.key); });
        } else if (names.empty() || std::ranges::binary_search(names, "config.json")) {
            // A scheduler or a tokenizer has no weights, and names its config otherwise.
            builder.warn(Text::tr("Component {} is not shown: its folder has no safetensors weights.", component.key));
        }
    }
}

class SafetensorsFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override {
        return roleOf(source) == FileRole::Index || startsWithHeader(source.head()) ? Match::Certain : Match::No;
    }

    [[nodiscard]] FileRole roleOf(const Source& source) const override {
        return modules::isShardIndex(source) || isPipelineIndex(source) ? FileRole::Index : FileRole::Model;
    }

    [[nodiscard]] std::optional<std::string> entryOfFolder(LoadContext& context) const override {
        const std::vector<std::string> names = context.siblingNames();
        if (std::ranges::binary_search(names, kPipelineIndex)) return kPipelineIndex;
        return modules::usualSafetensorsFile(names);
    }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        WeightsReader weights(context, builder);
        if (isPipelineIndex(source)) {
            readPipeline(source.bytes(), weights, context, builder);
        } else {
            builder.setFormat("safetensors", startsWithHeader(source.head())
                                                 ? Text::tr("safetensors weights")
                                                 : Text::tr("safetensors weights in shards"));
            weights.add(source);
        }
        std::move(weights).finish();
    }
};

} // namespace

void addFormats(FormatRegistry& registry) {
    registry.add(std::make_unique<SafetensorsFormat>());
}

} // namespace netlens::safetensors
