#include "formats/om/weights.h"

#include "core/io/optional_part.h"
#include "formats/common/protobuf/fields.h"
#include "formats/om/types.h"

namespace netlens::om {
namespace {

Bytes sliceOrMissing(const Bytes& bytes, std::uint64_t offset, std::uint64_t size) {
    return !bytes.missing() && bytes.holds(offset, size) ? bytes.slice(offset, size) : Bytes();
}

} // namespace

const pb::Desc& WeightReader::descriptorOf(const pb::Op& op) const {
    const pb::Attr& value = m_attributes.find(op.attr(), "value").value();
    return value.has_t() || op.output_desc().empty() ? value.t().desc() : op.output_desc(0);
}

TensorId WeightReader::read(const pb::Op& op) {
    const pb::Desc& desc = descriptorOf(op);
    Tensor tensor = tensorOf(desc, op.name(), m_builder);
    Bytes data = m_attributes.bytesOf(m_attributes.find(op.attr(), "value").value().t());
    if (data.missing()) data = externalData(op);
    if (data.missing() && m_compiled.rearranged) {
        m_builder.remark(
            Text::tr("The compiler rearranged the weights in an undocumented way, so their elements are not "
                     "shown."));
        if (const Bytes own = partitionData(desc); !own.missing() || !m_compiled.weights.missing())
            tensor.attributes.emplace_back(Label::of("Compiled data"),
                                           OpaqueBytes(own.missing() ? m_compiled.weights : own));
    } else {
        attach(data.missing() ? partitionData(desc) : data, tensor);
    }
    return m_builder.addTensor(std::move(tensor));
}

Bytes WeightReader::externalData(const pb::Op& op) {
    std::string_view location = m_attributes.text(op.attr(), "location");
    if (location.empty()) location = m_attributes.text(op.attr(), "file_path");
    if (location.empty()) return {};
    // ATC puts them in a folder beside the model, and records the name alone or the path on its own machine.
    const std::string inFolder = fmt::format("weight/{}", location.substr(location.rfind('/') + 1));
    const bool isInFolder = m_context.openSibling(location).missing() &&
                            (!m_context.openSibling(inFolder).missing() || m_context.isLfsPointer(inFolder));
    const Bytes file = openWeightsFile(isInFolder ? inFolder : location, m_context, m_builder);
    const std::uint64_t offset = m_attributes.find(op.attr(), "offset").value().i();
    const std::uint64_t length = m_attributes.find(op.attr(), "length").value().i();
    return sliceOrMissing(file, offset, length != 0 ? length : file.size() - offset);
}

Bytes WeightReader::partitionData(const pb::Desc& desc) {
    if (desc.weight_size() == 0) return {};
    const pb::Attr& merged = m_attributes.find(desc.attr(), "merged_offset").value();
    return sliceOrMissing(m_compiled.weights, merged.has_i() ? merged.i() : desc.data_offset(), desc.weight_size());
}

void WeightReader::attach(Bytes data, Tensor& tensor) {
    if (tensor.elementCount() == 0) {
        tensor.data = Bytes::owning({});
    } else if (data.missing()) {
        m_builder.warn(Text::tr("The file lacks the elements of some or all of its weights."));
    } else if (tensor.dtype.bits == 0 || data.size() == tensor.byteCount()) {
        tensor.data = std::move(data);
    } else if (tensor.dtype.name == "float32" && data.size() == tensor.elementCount()) {
        // HiAI leaves a quantized filter's type as it was.
        protobuf::addText(tensor.properties, Label::of("Original type"), tensor.dtype.name, m_builder);
        tensor.dtype = dtypeNamed("int8");
        tensor.data = std::move(data);
    } else {
        m_builder.warn(
            Text::tr("The data of tensor {} does not fit its shape and type.", std::string_view(tensor.name)));
    }
}

TensorId WeightReader::readFilterScales(const pb::Op& op) {
    const Entries& info = m_attributes.find(op.attr(), "QuantizeInfo").value().func().attr();
    const Bytes scales = m_attributes.bytesOf(m_attributes.find(info, "scale_weight_value").value());
    if (scales.missing()) return kNone;
    return m_builder.addTensor({.name = "scale_weight_value",
                                .dtype = dtypeNamed("float32"),
                                .shape = {static_cast<std::int64_t>(scales.size() / sizeof(float))},
                                .data = scales,
                                .role = Tensor::Role::Part});
}

void applyFilterScales(TensorId scales, TensorId filter, ModelBuilder& builder) {
    if (scales == kNone || filter == kNone) return;
    Tensor& tensor = builder.tensor(filter);
    const Tensor& numbers = builder.tensor(scales);
    if (tensor.dtype.name != "int8" || tensor.shape.empty()) return;
    if (numbers.shape[0] == 1) {
        tensor.quantization = {.scale = numbers.data.number<float>(0)};
    } else if (numbers.shape[0] == tensor.shape[0]) {
        tensor.quantization = {.scales = scales};
    }
}

} // namespace netlens::om
