#include "formats/caffe2/net/arguments.h"

#include "formats/common/protobuf/fields.h"

#include <array>

namespace netlens::caffe2 {
namespace {

DType dtypeOf(std::int64_t number) {
    static constexpr auto kNames = std::to_array<Str>({"", "float32", "int32", "uint8", "string", "bool", "uint8",
                                                       "int8", "uint16", "int16", "int64", "", "float16", "float64"});
    return number >= 0 && number < std::ssize(kNames) ? dtypeNamed(kNames[number]) : DType();
}

DType dtypeOfFill(const pb::Op& op) {
    struct Fill {
        std::string_view type;
        Str dtype;
    };
    static constexpr auto kGiven = std::to_array<Fill>({
        {"GivenTensorDoubleFill", "float64"},
        {"GivenTensorIntFill", "int32"},
        {"GivenTensorInt64Fill", "int64"},
        {"GivenTensorInt16Fill", "int16"},
        {"GivenTensorBoolFill", "bool"},
        {"GivenTensorStringFill", "string"},
        {"GivenTensorByteStringToUInt8Fill", "uint8"},
        {"Int8GivenTensorFill", "quint8"},
        {"Int8GivenIntTensorFill", "qint32"},
        {"UniformIntFill", "int32"},
    });
    for (const auto& [type, dtype] : kGiven) {
        if (op.type() == type) return dtypeNamed(dtype);
    }
    const pb::Argument& dtype = argumentOf(op, "dtype");
    return dtypeOf(dtype.has_i() ? dtype.i() : std::int64_t{pb::Tensor::FLOAT});
}

std::string elementsOf(const pb::Argument& values, DType dtype) {
    if (dtype.encoding == Encoding::Float) {
        if (dtype.bits == 32) return protobuf::elementBytes(values.floats(), 4);
        if (dtype.bits != 64) return {};
        return protobuf::elementBytes(std::vector<double>(values.floats().begin(), values.floats().end()), 8);
    }
    if (!values.ints().empty()) return protobuf::elementBytes(values.ints(), dtype.bits / 8);
    return values.strings().empty() ? values.s() : values.strings(0);
}

/// The elements of a fill. Missing unless there are as many as the shape needs, as far as that can be told without
/// reading them.
Bytes fillData(const pb::Argument& values, const Tensor& tensor, const protobuf::BinaryReader& source) {
    Bytes data;
    if (const auto text = protobuf::rangesIn(values.s_range()); !text.empty()) {
        data = source.slice(text.back());
    } else if (const auto rest = protobuf::rangesIn(values.rest_range()); !rest.empty()) {
        if (tensor.elementCount() > rest.back().size) return {};
        data = Bytes::deferred(tensor.byteCount(), [encoded = source.slice(rest.back()), dtype = tensor.dtype] {
            const protobuf::Parsed<pb::Argument> parsed;
            Progress unwatched;
            protobuf::parseBinary(encoded.readAll(), *parsed, unwatched);
            return elementsOf(*parsed, dtype);
        });
    } else {
        data = Bytes::owning(elementsOf(values, tensor.dtype));
    }
    return data.size() == tensor.byteCount() ? data : Bytes();
}

/// A tensor fills only one of its fields.
Bytes tensorData(const pb::Tensor& stored, const Tensor& tensor, const protobuf::BinaryReader& source) {
    for (const auto* packed : {&stored.raw_data_range(), &stored.byte_data_range(), &stored.float_data_range(),
                               &stored.double_data_range()}) {
        if (!packed->empty()) return source.bytesOf({}, *packed);
    }
    const std::size_t width = tensor.dtype.bits / 8;
    for (const auto* packed : {&stored.int32_data_range(), &stored.int64_data_range()}) {
        if (!packed->empty()) return protobuf::decodedVarints(source.bytesOf({}, *packed), tensor.byteCount(), width);
    }
    return Bytes::owning(stored.raw_data() + stored.byte_data() + protobuf::elementBytes(stored.float_data(), 4) +
                         protobuf::elementBytes(stored.double_data(), 8) +
                         protobuf::elementBytes(stored.int64_data(), 8) +
                         protobuf::elementBytes(stored.int32_data(), width));
}

Datum listIn(const pb::Argument& argument, const protobuf::BinaryReader& source, ModelBuilder& builder) {
    if (!argument.floats().empty()) return protobuf::numberList(argument.floats());
    if (!argument.ints().empty()) return protobuf::numberList(argument.ints());
    if (!argument.strings().empty()) return protobuf::stringList(argument.strings(), builder);
    return protobuf::listOf(argument.tensors(), [&](const pb::Tensor& each) {
        return TensorRef{readTensor(each, argument.name(), source, builder)};
    });
}

} // namespace

TensorId readTensor(const pb::Tensor& stored, std::string_view fallbackName, const protobuf::BinaryReader& source,
                    ModelBuilder& builder) {
    Tensor tensor{.name = builder.intern(stored.name().empty() ? fallbackName : stored.name()),
                  .dtype = dtypeOf(stored.data_type()),
                  .shape = {stored.dims().begin(), stored.dims().end()},
                  .role = Tensor::Role::Buffer};
    if (!stored.string_data().empty()) {
        tensor.attributes.emplace_back(Label::of("Value"), protobuf::stringList(stored.string_data(), builder));
    } else if (tensor.dtype.bits != 0) {
        if (Bytes data = tensorData(stored, tensor, source); data.size() == tensor.byteCount())
            tensor.data = std::move(data);
    }
    if (stored.has_device_detail())
        tensor.properties.emplace_back(Label::of("Device"), protobuf::recordOf(stored.device_detail(), builder));
    return builder.addTensor(std::move(tensor));
}

const pb::Argument& argumentOf(const pb::Op& op, std::string_view name) {
    const auto found = std::ranges::find(op.arg(), name, &pb::Argument::name);
    return found != op.arg().end() ? *found : pb::Argument::default_instance();
}

Datum readArgument(const pb::Argument& argument, protobuf::BinaryReader& source, ModelBuilder& builder) {
    if (argument.has_f()) return argument.f();
    if (argument.has_i()) return argument.i();
    if (argument.has_s()) return builder.intern(argument.s());
    if (argument.has_t()) return TensorRef{readTensor(argument.t(), argument.name(), source, builder)};
    if (const auto text = protobuf::rangesIn(argument.s_range()); !text.empty())
        return builder.intern(source.read(text.back()));
    if (const auto rest = protobuf::rangesIn(argument.rest_range()); !rest.empty()) {
        const protobuf::Parsed<pb::Argument> parsed;
        protobuf::parseBinary(source.read(rest.back()), *parsed, source.progress());
        return listIn(*parsed, source, builder);
    }
    return listIn(argument, source, builder);
}

bool isFill(const pb::Op& op) {
    return op.type().ends_with("Fill") && op.input().empty() && op.output_size() == 1;
}

bool isGivenFill(const pb::Op& op) {
    return isFill(op) && (op.type().starts_with("GivenTensor") || op.type().starts_with("Int8Given"));
}

ValueId readFill(const pb::Op& op, protobuf::BinaryReader& source, ModelBuilder& builder) {
    const auto& shape = argumentOf(op, "shape").ints();
    Tensor tensor{
        .name = builder.intern(op.output(0)), .dtype = dtypeOfFill(op), .shape = {shape.begin(), shape.end()}};
    if (!isGivenFill(op)) {
        protobuf::addText(tensor.attributes, Label::of("Initializer"), op.type(), builder);
        for (const pb::Argument& argument : op.arg()) {
            if (argument.name() != "shape")
                protobuf::addDatum(tensor.attributes, argument.name(), readArgument(argument, source, builder),
                                   builder);
        }
    } else if (tensor.dtype.bits == 0) {
        tensor.attributes.emplace_back(Label::of("Value"), readArgument(argumentOf(op, "values"), source, builder));
    } else {
        tensor.data = fillData(argumentOf(op, "values"), tensor, source);
        if (tensor.data.missing())
            builder.warn(Text::tr("The data of tensor {} does not fit its shape and type.", op.output(0)));
    }
    if (const pb::Argument& scale = argumentOf(op, "Y_scale"); scale.has_f())
        tensor.quantization = {.scale = scale.f(), .zeroPoint = argumentOf(op, "Y_zero_point").i()};
    return builder.addWeight(op.output(0), builder.addTensor(std::move(tensor)));
}

} // namespace netlens::caffe2
