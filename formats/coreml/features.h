#pragma once

#include "core/model/builder.h"
#include "formats/coreml/message.h"

namespace netlens::coreml {

/// An input or an output, as a model's description declares it.
struct Feature {
    std::string name;
    Type type; ///< an image is its channels, rows and columns; a size that may vary is unknown
    bool isImage = false;
    Attributes properties;
};

/// What a model, or one function of it, takes and gives.
struct Interface {
    std::vector<Feature> inputs;
    std::vector<Feature> outputs;
};

/// The interface of the function with this name, if the description lists it, and else that of the model.
[[nodiscard]] Interface interfaceOf(const Message& description, std::string_view function, ModelBuilder& builder);

/// Adds each image's colour space to the graph's attributes: RGB or BGR is part of what it computes, and so is
/// compared.
void addColorSpaces(Graph& graph, const Interface& declared, ModelBuilder& builder);

/// The author, the licence and the like.
[[nodiscard]] Attributes metadataOf(const Message& description, ModelBuilder& builder);

} // namespace netlens::coreml
