#include "core/base/error.h"
#include "core/io/attachments.h"
#include "core/io/json_datum.h"
#include "core/io/optional_part.h"
#include "core/io/registry.h"
#include "core/io/unparsed.h"
#include "formats/common/modules/shards.h"
#include "formats/keras/graphs.h"
#include "formats/keras/weights.h"

#include <algorithm>

namespace netlens::keras {
namespace {

constexpr std::string_view kConfigName = "config.json";
constexpr std::string_view kMetadataName = "metadata.json";
constexpr std::string_view kWeightsName = "model.weights.h5";
constexpr std::string_view kIndexName = "model.weights.json";

bool isHdf5(const Source& source) {
    return source.hasAt(0, "\x89HDF\r\n\x1A\n");
}

bool isKerasArchive(const Source& source) {
    const Archive* archive = source.archive();
    return archive != nullptr && archive->contains(kConfigName) && archive->contains(kMetadataName) &&
           archive->find(kConfigName).head(Source::kHeadSize).find(R"("class_name")") != std::string::npos;
}

/// Whether it is the JSON that `to_json` gives, or the config.json of an unpacked archive. Both have "class_name" and
/// "config" before the first nested value.
bool isConfiguration(const Source& source) {
    const std::string_view head = source.jsonHead();
    const std::string_view top = head.substr(0, head.find_first_of("{[", 1));
    return top.find(R"("class_name")") != std::string_view::npos && top.find(R"("config")") != std::string_view::npos;
}

/// The parts of a model, from whichever kind of file.
struct Parts {
    std::string configuration;
    Hdf5Objects objects;
    Attributes metadata;
};

Parts partsOfHdf5(const Bytes& file, Progress& progress, ModelBuilder& builder) {
    Parts parts{.objects = readHdf5(file, progress, builder)};
    const Hdf5Object& root = parts.objects[""];
    parts.configuration = root.text("model_config");
    for (const auto& [name, texts] : root.attributes) {
        if (texts.size() != 1 || name == "model_config" || name.starts_with("layer_names")) continue;
        readOptionalPart(name, builder, [&, &key = name, &text = texts[0]] {
            parts.metadata.emplace_back(builder.intern(key), key == "training_config"
                                                                 ? settingOf(JsonDocument(text).root(), key, builder)
                                                                 : builder.intern(text));
        });
    }
    return parts;
}

Hdf5Objects objectsOfShards(const Bytes& index, LoadContext& context, ModelBuilder& builder) {
    Hdf5Objects all;
    const auto read = [&](const Bytes& shard) {
        Hdf5Objects objects = readHdf5(shard, context.progress(), builder);
        std::vector<Str> groups;
        for (const auto& [path, object] : objects) {
            if (object.tensor) groups.push_back(builder.intern('/' + path.substr(0, path.rfind('/'))));
        }
        all.merge(objects);
        return groups;
    };
    static_cast<void>(modules::readShards(index, read, context, builder));
    return all;
}

/// The parts of a .keras archive or of its unpacked folder. If the weights are missing or damaged, the graph still
/// shows.
Parts partsOfFolder(const Bytes& configuration, const Bytes& metadata, const Bytes& weights, Progress& progress,
                    ModelBuilder& builder) {
    Parts parts{configuration.readAll()};
    if (!metadata.missing())
        readOptionalPart(kMetadataName, builder,
                         [&] { parts.metadata = attributesOf(JsonDocument(metadata).root(), builder); });
    if (!weights.missing())
        readOptionalPart(kWeightsName, builder, [&] { parts.objects = readHdf5(weights, progress, builder); });
    return parts;
}

Parts partsOfArchive(const Archive& archive, Progress& progress, ModelBuilder& builder) {
    if (!archive.contains(kWeightsName))
        builder.warn(Text::tr("The archive is incomplete: it has no entry {}.", kWeightsName));
    // Vocabularies and the like.
    Attachments assets(builder);
    assets.addFolder(archive, "assets/");
    assets.finishSection(Text::tr("Extra files"), true);
    for (const Archive::Entry& entry : archive.under("assets/")) addUnparsedStructure(entry.name, entry.bytes, builder);
    return partsOfFolder(archive.find(kConfigName), archive.find(kMetadataName), archive.find(kWeightsName), progress,
                         builder);
}

bool isUnpacked(const Source& source, const LoadContext& context) {
    return context.fileName() == kConfigName && isConfiguration(source);
}

bool hasVocabulary(const Layer& layer) {
    return layer.className == "TextVectorization" || layer.className.ends_with("Lookup") ||
           std::ranges::any_of(layer.layers, hasVocabulary);
}

Parts partsOf(const Source& source, LoadContext& context, ModelBuilder& builder) {
    if (isHdf5(source)) return partsOfHdf5(source.bytes(), context.progress(), builder);
    if (source.archive() != nullptr) return partsOfArchive(*source.archive(), context.progress(), builder);
    if (modules::isIndexOfHdf5Shards(source)) return {.objects = objectsOfShards(source.bytes(), context, builder)};
    if (!isUnpacked(source, context)) return {source.bytes().readAll()};
    const Bytes index = context.openSibling(kWeightsName).missing() ? context.openSibling(kIndexName) : Bytes();
    Parts parts = partsOfFolder(source.bytes(), context.openSibling(kMetadataName),
                                index.missing() ? openWeightsFile(kWeightsName, context, builder) : Bytes(),
                                context.progress(), builder);
    if (!index.missing())
        readOptionalPart(kIndexName, builder, [&] { parts.objects = objectsOfShards(index, context, builder); });
    return parts;
}

class KerasFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override {
        return isHdf5(source) || isKerasArchive(source) || roleOf(source) == FileRole::Index ? Match::Certain
                                                                                             : Match::No;
    }

    [[nodiscard]] FileRole roleOf(const Source& source) const override {
        return isConfiguration(source) || modules::isIndexOfHdf5Shards(source) ? FileRole::Index : FileRole::Model;
    }

    [[nodiscard]] std::optional<std::string> entryOfFolder(LoadContext& context) const override {
        const bool hasNoWeights =
            context.openSibling(kWeightsName).missing() && context.openSibling(kIndexName).missing();
        return hasNoWeights ? std::nullopt : std::optional(std::string(kConfigName));
    }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        Parts parts = partsOf(source, context, builder);
        const bool hasModel = !parts.configuration.empty();
        builder.setFormat("keras", hasModel ? "Keras" : Text::tr("Keras weights, or other HDF5 data"));
        const JsonDocument document(hasModel ? std::move(parts.configuration) : "{}");
        Layer model = layerOf(document.root(), builder);

        Attributes summary;
        if (!model.className.empty()) summary.emplace_back(Label::of("Class"), model.className);
        if (const std::uint64_t size = removeTrainingState(parts.objects); size > 0)
            summary.emplace_back(Label::of("Optimizer state"), ByteCount{size});
        if (const Json compiled = document.root()["compile_config"]; compiled.size() > 0)
            parts.metadata.push_back({"compile_config", settingOf(compiled, "compile_config", builder)});
        if (isUnpacked(source, context) && hasVocabulary(model))
            builder.warn(Text::tr("The vocabularies in the folder “assets” are not read."));
        if (model.isModel()) {
            assignWeights(model, parts.objects, builder);
            addModelGraph(model, context.progress(), builder);
        } else {
            // A subclass's graph is its Python code, which is not in the file.
            addWeightTree(parts.objects, builder);
            builder.graph(0).attributes = settingsOf(model, builder);
        }
        builder.addSection(Text::tr("Model"), std::move(summary));
        builder.addSection(Text::tr("Metadata"), std::move(parts.metadata));
    }
};

} // namespace

void addFormats(FormatRegistry& registry) {
    registry.add(std::make_unique<KerasFormat>());
}

} // namespace netlens::keras
