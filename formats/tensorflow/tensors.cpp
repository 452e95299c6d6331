#include "formats/tensorflow/tensors.h"

#include "core/base/load_budget.h"
#include "core/base/words.h"
#include "formats/common/layers/weights.h"
#include "formats/common/protobuf/fields.h"

#include <array>

namespace netlens::tensorflow {
namespace {

/// A constant's typed list of elements: in memory, or in the file as they are or as varints.
struct ElementList {
    Bytes bytes;
    bool areVarints = false;
};

ElementList elementListOf(const pb::Tensor& stored, std::size_t width, const protobuf::BinaryReader& source) {
    for (const auto* ranges : {&stored.float_val_at(), &stored.double_val_at()}) {
        if (!ranges->empty()) return {source.bytesOf({}, *ranges)};
    }
    for (const auto* ranges : {&stored.int_val_at(), &stored.int64_val_at(), &stored.half_val_at()}) {
        if (!ranges->empty()) return {source.bytesOf({}, *ranges), width <= sizeof(std::uint64_t)};
    }
    // A tensor fills one of these lists at most.
    using protobuf::elementBytes;
    return {Bytes::owning(elementBytes(stored.float_val(), 4) + elementBytes(stored.scomplex_val(), 4) +
                          elementBytes(stored.double_val(), 8) + elementBytes(stored.dcomplex_val(), 8) +
                          elementBytes(stored.int_val(), width) + elementBytes(stored.int64_val(), width) +
                          elementBytes(stored.uint32_val(), width) + elementBytes(stored.uint64_val(), width) +
                          elementBytes(stored.half_val(), width) + elementBytes(stored.bool_val(), 1) +
                          stored.float8_val())};
}

/// The list's elements, and then its last one again until there are `size` bytes.
std::string filledOut(const ElementList& list, std::uint64_t size, std::size_t width) {
    std::string elements;
    if (list.areVarints) {
        protobuf::appendVarintElements(list.bytes.readAll(), width, elements);
    } else {
        elements = list.bytes.readAll();
    }
    elements.resize(std::max(elements.size() / width, std::size_t{1}) * width);
    const std::string last = elements.substr(elements.size() - width);
    while (elements.size() < size) elements += last;
    return elements;
}

/// A list may be shorter than its tensor, whose remaining elements repeat the last. So a tiny file can describe a huge
/// tensor: it is filled out only in proportion to the list, or else, if it is all one number, gets strides of 0.
void setElements(Tensor& tensor, const ElementList& list, ModelBuilder& builder) {
    constexpr std::uint64_t kFreeFilling = 65536;
    constexpr std::uint64_t kFillingForEachByte = 64;
    const std::size_t width = tensor.dtype.bits / 8;
    const std::uint64_t size = tensor.byteCount();
    if (!list.areVarints && list.bytes.size() >= size) {
        tensor.data = list.bytes;
    } else if (size <= kFreeFilling + kFillingForEachByte * list.bytes.size()) {
        if (list.bytes.size() < kFreeFilling) LoadBudget::spendOnObjects(size);
        tensor.data = Bytes::deferred(size, [list, size, width] { return filledOut(list, size, width); });
    } else if (!list.areVarints && list.bytes.size() <= width) {
        tensor.data = Bytes::owning(filledOut(list, width, width));
        tensor.strides.assign(tensor.shape.size(), 0);
    } else {
        builder.warn(Text::tr("The data of tensor {} does not fit its shape and type.", std::string_view(tensor.name)));
    }
}

} // namespace

DType dtypeOf(int type) {
    constexpr int kReference = 100;
    static constexpr auto kNames = std::to_array<Str>({"",
                                                       "float32",
                                                       "float64",
                                                       "int32",
                                                       "uint8",
                                                       "int16",
                                                       "int8",
                                                       "string",
                                                       "complex64",
                                                       "int64",
                                                       "bool",
                                                       "qint8",
                                                       "quint8",
                                                       "qint32",
                                                       "bfloat16",
                                                       "qint16",
                                                       "quint16",
                                                       "uint16",
                                                       "complex128",
                                                       "float16",
                                                       "resource",
                                                       "variant",
                                                       "uint32",
                                                       "uint64",
                                                       "float8_e5m2",
                                                       "float8_e4m3fn",
                                                       "float8_e4m3fnuz",
                                                       "float8_e4m3b11fnuz",
                                                       "float8_e5m2fnuz",
                                                       "int4",
                                                       "uint4",
                                                       "int2",
                                                       "uint2"});
    const auto index = static_cast<std::size_t>(type > kReference ? type - kReference : type);
    const DType dtype = dtypeNamed(index < kNames.size() ? kNames[index] : Str());
    // TensorFlow gives each of its narrow integers a whole byte.
    return dtype.bits % 8 != 0 ? DType{dtype.name, Encoding::Opaque, 8} : dtype;
}

std::optional<Shape> shapeOf(const pb::Shape& shape) {
    if (shape.unknown_rank()) return std::nullopt;
    Shape dims;
    for (const pb::Shape::Dim& dim : shape.dim()) dims.push_back({std::max<std::int64_t>(dim.size(), -1)});
    return dims;
}

Tensor describeTensor(std::string_view name, int type, const pb::Shape& shape, ModelBuilder& builder) {
    Tensor tensor{.name = builder.intern(name), .dtype = dtypeOf(type)};
    for (const pb::Shape::Dim& dim : shape.dim()) tensor.shape.push_back(std::max<std::int64_t>(dim.size(), 0));
    return tensor;
}

Tensor::Role roleOfVariable(const Tensor& tensor) {
    constexpr std::string_view kState =
        "*moving_mean* *moving_variance* *OPTIMIZER_SLOT* optimizer/* */optimizer/* keras_api/metrics/* Adam/* */Adam "
        "*/Adam_1 */adam_m */adam_v */Momentum */RMSProp */RMSProp_1 */Adagrad */ExponentialMovingAverage beta1_power "
        "beta2_power";
    const bool isReal = tensor.dtype.encoding == Encoding::Float || tensor.dtype.encoding == Encoding::BFloat16;
    if (matchesAnyWord(kState, tensor.name)) return Tensor::Role::Buffer;
    return isReal ? Tensor::Role::Parameter : layers::roleOfConstant(tensor);
}

TensorId readTensor(std::string_view name, const pb::Tensor& stored, const protobuf::BinaryReader& source,
                    ModelBuilder& builder) {
    Tensor tensor = describeTensor(name, stored.dtype(), stored.tensor_shape(), builder);
    // A frozen graph's constants were variables.
    tensor.role = std::max(layers::roleOfConstant(tensor), roleOfVariable(tensor));
    tensor.data = source.bytesOf(stored.tensor_content(), stored.tensor_content_at());
    if (tensor.data.missing() && tensor.dtype.bits > 0)
        setElements(tensor, elementListOf(stored, tensor.dtype.bits / 8, source), builder);
    if (stored.dtype() == pb::DT_STRING)
        tensor.attributes.emplace_back(Label::of("Value"), protobuf::stringList(stored.string_val(), builder));
    return builder.addTensor(std::move(tensor));
}

} // namespace netlens::tensorflow
