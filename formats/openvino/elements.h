#pragma once

#include "core/model/builder.h"

#include <pugixml.hpp>

// What single elements of the XML say.
namespace netlens::openvino {

/// -1 if the element has no such attribute.
[[nodiscard]] std::int64_t numberOf(pugi::xml_node element, const char* attribute);

/// An element's attributes, and then its children.
[[nodiscard]] Attributes recordOf(pugi::xml_node element, ModelBuilder& builder);

/// The dtype of a name in either spelling, "f32" or "FP32"; nothing if it is not known.
[[nodiscard]] std::optional<DType> knownDtype(std::string_view name);
/// The same, but an unknown dtype keeps its name. Its elements cannot be read.
[[nodiscard]] DType dtypeOf(std::string_view name, ModelBuilder& builder);
/// IR before version 10 gives the dtype on the layer, and not on each port.
[[nodiscard]] Type typeOfPort(pugi::xml_node port, pugi::xml_node layer, ModelBuilder& builder);
/// The first of a port's names; empty if it has none.
[[nodiscard]] std::string nameOfPort(pugi::xml_node port);

} // namespace netlens::openvino
