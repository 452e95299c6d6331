#include "formats/openvino/weights.h"

#include "core/base/words.h"
#include "formats/common/layers/attributes.h"
#include "formats/common/layers/text.h"
#include "formats/common/layers/weights.h"

#include <algorithm>

namespace netlens::openvino {
namespace {

std::int64_t channelsOf(pugi::xml_node port) {
    return layers::integerIn(port.child("dim").next_sibling("dim").child_value()).value_or(0);
}

/// IR before version 10 gives blobs no shapes, but those of filters and matrices follow from their layers.
std::vector<std::int64_t> shapeOfWeights(pugi::xml_node layer, const Attributes& attributes, std::int64_t count) {
    const std::string_view type = layer.attribute("type").value();
    if (!matchesAnyWord("Convolution Deconvolution FullyConnected", type)) return {count};
    std::vector<std::int64_t> kernel;
    for (const std::string_view name : {"kernel", "kernel-y", "kernel-x"})
        std::ranges::copy(layers::integersIn(attributes, name), std::back_inserter(kernel));
    const std::int64_t channels = channelsOf(layer.child(type == "Deconvolution" ? "input" : "output").child("port"));
    return layers::filterShape(count, layers::integerOf(attributes, "out-size", channels), kernel);
}

} // namespace

TensorId WeightReader::readConstant(pugi::xml_node layer) {
    const pugi::xml_node blob = layer.child("blobs").first_child();
    const pugi::xml_node data = blob ? blob : layer.child("data");
    const Type type = typeOfPort(layer.child("output").child("port"), layer, m_builder);
    Tensor tensor{.name = m_builder.intern(layer.attribute("name").value()), .dtype = type.dtype};
    if (const pugi::xml_attribute own = data.attribute(blob ? "precision" : "element_type"))
        tensor.dtype = dtypeOf(own.value(), m_builder);
    for (const Dim& dim : type.shape.value_or(Shape())) tensor.shape.push_back(std::max<std::int64_t>(dim.size, 0));
    tensor.data = rangeOf(numberOf(data, "offset"), numberOf(data, "size"), tensor.name);
    tensor.role = layers::roleOfConstant(tensor);
    return m_builder.addTensor(std::move(tensor));
}

void WeightReader::addBlobs(pugi::xml_node layer, Node& node) {
    // The oldest files have them directly in the layer.
    const pugi::xml_node holder = layer.child("blobs") ? layer.child("blobs") : layer;
    const std::size_t inputs = node.inputs.size();
    for (const pugi::xml_node blob : holder.children()) {
        const std::string_view name = blob.name();
        if (numberOf(blob, "size") <= 0 || numberOf(blob, "offset") < 0 || name.ends_with("data")) continue;
        Tensor tensor{
            .dtype = dtypeOf(blob.attribute("precision").as_string(layer.attribute("precision").value()), m_builder),
            .data = rangeOf(numberOf(blob, "offset"), numberOf(blob, "size"), node.name)};
        const std::int64_t count = numberOf(blob, "size") / std::max(tensor.dtype.bits / 8, 1);
        tensor.shape = name == "weights" && node.inputs.size() <= inputs + 1
                           ? shapeOfWeights(layer, node.attributes, count)
                           : std::vector{count};
        layers::addWeightPort(node, name, std::move(tensor), m_builder);
        // Rules take the weights before the biases.
        if (name == "weights") std::swap(node.inputs[inputs], node.inputs.back());
    }
}

Attributes WeightReader::recordWithMeans(pugi::xml_node element) {
    Attributes record = recordOf(element, m_builder);
    addMeans(record);
    return record;
}

void WeightReader::addMeans(Attributes& record) {
    for (Attribute& field : record) {
        auto* inner = std::get_if<Attributes>(&field.value);
        if (inner == nullptr) continue;
        if (field.name != "mean" || !layers::isSet(*inner, "size")) {
            addMeans(*inner);
            continue;
        }
        Bytes image = rangeOf(layers::integerOf(*inner, "offset"), layers::integerOf(*inner, "size"), field.name);
        if (!image.missing()) field.value = OpaqueBytes(std::move(image));
    }
}

Bytes WeightReader::rangeOf(std::int64_t offset, std::int64_t size, std::string_view tensorName) {
    if (!m_file) m_file = layers::findWeights(layers::stemOf(m_context.fileName()), ".bin", m_context, m_builder).bytes;
    if (m_file->missing()) return {};
    if (m_file->holds(offset, size)) return m_file->slice(offset, size);
    m_builder.warn(Text::tr("The data of tensor {} is not in the file.", tensorName));
    return {};
}

} // namespace netlens::openvino
