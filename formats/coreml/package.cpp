#include "formats/coreml/package.h"

#include "core/io/json.h"
#include "formats/coreml/model.h"

namespace netlens::coreml {

std::string rootModelPath(const Bytes& manifest) {
    const JsonDocument document(manifest);
    const Json root = document.root();
    const std::string_view path = root["itemInfoEntries"][root["rootModelIdentifier"].string()]["path"].string();
    if (path.empty()) throw Error(Text::tr("The package's manifest names no model."));
    return fmt::format("Data/{}", path);
}

OpenFile besideModel(std::string_view modelPath, OpenFile openInPackage) {
    return [folder = std::string(modelPath.substr(0, modelPath.rfind('/') + 1)), open = std::move(openInPackage)](
               std::string_view path, ModelBuilder& builder) { return open(folder + std::string(path), builder); };
}

GraphId readPackedFunction(const std::function<Bytes(std::string_view path)>& find, std::string_view function,
                           Progress& progress, ModelBuilder& builder) {
    const auto require = [&](std::string_view path, ModelBuilder& /*builder*/) {
        Bytes file = find(path);
        if (file.missing()) throw Error(Text::tr("The archive is incomplete: it has no entry {}.", path));
        return file;
    };
    const std::string path = rootModelPath(require(kManifestName, builder));
    protobuf::BinaryReader reader(require(path, builder), progress);
    ReadContext context{builder, progress, besideModel(path, require)};
    return readInnerModel(Message(reader, {0, reader.bytes().size()}), function, context);
}

} // namespace netlens::coreml
