#pragma once

#include "formats/coreml/read_context.h"

// An .mlpackage, which is a folder on disk, or the same files inside another file.
namespace netlens::coreml {

constexpr std::string_view kManifestName = "Manifest.json";

/// The path in the package of the model that a manifest names. Throws `Error`.
[[nodiscard]] std::string rootModelPath(const Bytes& manifest);

/// Opens files from the folder of the model at `modelPath`, through `openInPackage`.
[[nodiscard]] OpenFile besideModel(std::string_view modelPath, OpenFile openInPackage);

/// Adds one function of a package that is part of another file; empty is the default one. `find` gives a file by its
/// path in the package, or missing bytes. Throws `Error`, and may then have added part of the graph.
[[nodiscard]] GraphId readPackedFunction(const std::function<Bytes(std::string_view path)>& find,
                                         std::string_view function, Progress& progress, ModelBuilder& builder);

} // namespace netlens::coreml
