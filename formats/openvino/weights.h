#pragma once

#include "core/io/load_context.h"
#include "formats/openvino/elements.h"

namespace netlens::openvino {

/// Makes tensors of the ranges of the .bin file, which is looked for when the first is needed.
class WeightReader {
public:
    WeightReader(LoadContext& context, ModelBuilder& builder) : m_context(context), m_builder(builder) {}

    [[nodiscard]] TensorId readConstant(pugi::xml_node layer);
    /// Before IR version 10, a layer holds its own weights. Each becomes a port of the node.
    void addBlobs(pugi::xml_node layer, Node& node);
    /// The `recordOf` an element, with the bytes of each mean image in it instead of their place in the file.
    [[nodiscard]] Attributes recordWithMeans(pugi::xml_node element);

private:
    void addMeans(Attributes& record);
    [[nodiscard]] Bytes rangeOf(std::int64_t offset, std::int64_t size, std::string_view tensorName);

    LoadContext& m_context;
    ModelBuilder& m_builder;
    std::optional<Bytes> m_file;
};

} // namespace netlens::openvino
