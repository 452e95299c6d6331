#include "core/io/optional_part.h"
#include "core/io/registry.h"
#include "formats/coreml/model.h"
#include "formats/coreml/package.h"

namespace netlens::coreml {
namespace {

bool isManifest(const Source& source) {
    return source.jsonHead().find("\"itemInfoEntries\"") != std::string_view::npos;
}

/// Whether the file starts with a version and a description, and that has an output with a name and a type, or a
/// function with a name and outputs.
bool isModel(const Source& source) {
    enum Field : std::uint32_t { Description = 2, Outputs = 10, Functions = 20 };
    const auto hasNamed = [&](std::uint32_t list) {
        return protobuf::hasFieldPath(source, {Description, list, 1}) &&
               protobuf::hasFieldPath(source, {Description, list, 3});
    };
    return source.hasAt(0, "\x08") && source.hasAt(2, "\x12") && (hasNamed(Outputs) || hasNamed(Functions));
}

Bytes requireModel(const std::string& path, LoadContext& context) {
    try {
        return context.requireSibling(path);
    } catch (const Error& error) {
        throw Error(Text::tr("{0} is not shown. {1}", path, error.what()));
    }
}

class CoreMlFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override {
        return isManifest(source) ? Match::Certain : isModel(source) ? Match::Plausible : Match::No;
    }

    [[nodiscard]] FileRole roleOf(const Source& source) const override {
        return isManifest(source) ? FileRole::Index : FileRole::Model;
    }

    [[nodiscard]] std::optional<std::string> entryOfFolder(LoadContext& /*context*/) const override {
        return std::string(kManifestName);
    }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        builder.setFormat("coreml", "Core ML");
        const std::string path = isManifest(source) ? rootModelPath(source.bytes()) : "";
        const Bytes file = path.empty() ? source.bytes() : requireModel(path, context);
        protobuf::BinaryReader reader(file, context.progress());
        const auto open = [&](std::string_view name, ModelBuilder& target) {
            return openWeightsFile(name, context, target);
        };
        ReadContext readContext{builder, context.progress(), besideModel(path, open)};
        readModel(Message(reader, {0, file.size()}), readContext);
    }
};

} // namespace

void addFormats(FormatRegistry& registry) {
    registry.add(std::make_unique<CoreMlFormat>());
}

} // namespace netlens::coreml
