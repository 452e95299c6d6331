#include "formats/onnx/tensors.h"

#include "core/base/saturate.h"
#include "core/io/optional_part.h"
#include "formats/common/protobuf/fields.h"
#include "formats/onnx/dtypes.h"
#include "formats/onnx/types.h"

#include <charconv>

namespace netlens::onnx {
namespace {

/// Sizes, masks and single numbers are constants of the program rather than something learned.
Tensor::Role roleOf(const Tensor& tensor) {
    const Str dtype = tensor.dtype.name;
    const bool learned = !tensor.shape.empty() && dtype != "int64" && dtype != "bool" && dtype != "string";
    return learned ? Tensor::Role::Parameter : Tensor::Role::Buffer;
}

std::optional<std::uint64_t> decimal(std::string_view text) {
    std::uint64_t number = 0;
    const auto result = std::from_chars(text.begin(), text.end(), number);
    return result.ec == std::errc() ? std::optional(number) : std::nullopt;
}

/// Converts a sparse tensor's indices to PyTorch's [rank, entries]. ONNX stores them as [entries, rank], or as
/// positions in the flattened tensor.
void toCoordinateRows(Tensor& indices, const std::vector<std::int64_t>& shape) {
    const auto rank = std::ssize(shape);
    if (indices.shape.size() == 2) {
        indices.strides = {1, indices.shape[1]};
        indices.shape = {indices.shape[1], indices.shape[0]};
        return;
    }
    if (indices.shape.size() != 1 || indices.dtype.bits != 64 || indices.data.missing()) return;
    indices.shape.insert(indices.shape.begin(), rank);
    indices.strides = {1, rank};
    indices.data = Bytes::deferred(saturatingMultiply(indices.data.size(), rank), [flat = indices.data, shape] {
        const Bytes positions = Bytes::owning(flat.readAll());
        std::vector<std::uint64_t> coordinates(positions.size() / 8 * shape.size());
        for (std::size_t entry = 0; entry < positions.size() / 8; ++entry) {
            auto position = positions.number<std::uint64_t>(entry * 8);
            for (std::size_t axis = shape.size(); axis-- > 0 && shape[axis] > 0; position /= shape[axis])
                coordinates[entry * shape.size() + axis] = position % shape[axis];
        }
        return protobuf::elementBytes(coordinates, 8);
    });
}

} // namespace

TensorId TensorReader::read(const pb::Tensor& stored, std::string_view name) {
    const auto [entry, added] = m_known.try_emplace(&stored);
    if (added) entry->second = m_builder.addTensor(describe(stored, name));
    return entry->second;
}

TensorId TensorReader::read(const pb::SparseTensor& stored, std::string_view name) {
    const auto [entry, added] = m_known.try_emplace(&stored);
    if (!added) return entry->second;
    Tensor values = describe(stored.values(), fmt::format("{}.values", name));
    Tensor indices = describe(stored.indices(), fmt::format("{}.indices", name));
    Tensor whole{
        .name = m_builder.intern(name), .dtype = values.dtype, .shape = {stored.dims().begin(), stored.dims().end()}};
    whole.role = roleOf(whole);
    values.role = indices.role = Tensor::Role::Part;
    toCoordinateRows(indices, whole.shape);
    whole.sparse = {.values = m_builder.addTensor(std::move(values)),
                    .indices = m_builder.addTensor(std::move(indices))};
    return entry->second = m_builder.addTensor(std::move(whole));
}

TensorId TensorReader::readConstant(const pb::Attribute& value, std::string_view name) {
    if (value.has_t()) return read(value.t(), name);
    if (value.has_sparse_tensor()) return read(value.sparse_tensor(), name);
    const auto [entry, added] = m_known.try_emplace(&value, kNone);
    TensorId& id = entry->second;
    if (!added) return id;
    const auto add = [&](Str dtype, const std::vector<std::int64_t>& shape, const auto& numbers) {
        return id = m_builder.addTensor({.name = m_builder.intern(name),
                                         .dtype = dtypeNamed(dtype),
                                         .shape = shape,
                                         .data = Bytes::owning(protobuf::elementBytes(numbers, sizeof numbers[0])),
                                         .role = Tensor::Role::Buffer});
    };
    switch (value.type()) {
    case pb::Attribute::FLOAT: return add("float32", {}, std::vector{value.f()});
    case pb::Attribute::INT: return add("int64", {}, std::vector{value.i()});
    case pb::Attribute::FLOATS: return add("float32", {value.floats_size()}, value.floats());
    case pb::Attribute::INTS: return add("int64", {value.ints_size()}, value.ints());
    default: return kNone;
    }
}

Tensor TensorReader::describe(const pb::Tensor& stored, std::string_view name) {
    Tensor tensor{.name = m_builder.intern(name),
                  .dtype = dtypeNumbered(stored.data_type()),
                  .shape = {stored.dims().begin(), stored.dims().end()}};
    tensor.role = roleOf(tensor);
    addNotes(tensor.properties, stored.doc_string(), stored.metadata_props(), m_builder);
    if (tensor.dtype.name.empty())
        m_builder.addUnparsed(Text::tr("unknown element types"), std::int64_t{stored.data_type()});
    if (!stored.string_data().empty()) {
        tensor.attributes.emplace_back(Label::of("Value"), protobuf::stringList(stored.string_data(), m_builder));
    } else if (isExternal(stored, tensor)) {
        tensor.data = externalData(stored, tensor);
        const bool padded = tensor.dtype.bits != 0 && tensor.data.size() > tensor.byteCount();
        m_origins.externalData[externalKey(stored)] = padded ? tensor.data.slice(0, tensor.byteCount()) : tensor.data;
    } else if (Bytes data = embeddedData(stored, tensor); tensor.dtype.bits == 0 || data.size() == tensor.byteCount()) {
        tensor.data = std::move(data);
    } else {
        m_builder.warn(Text::tr("The data of tensor {} does not fit its shape and type.", name));
    }
    return tensor;
}

/// A tensor that was loaded from external data and then saved inline may still name its old file.
bool TensorReader::isExternal(const pb::Tensor& stored, const Tensor& tensor) const {
    if (stored.has_data_location()) return stored.data_location() == pb::Tensor::EXTERNAL;
    return !stored.external_data().empty() && embeddedData(stored, tensor).size() == 0;
}

/// A tensor fills only one of its fields.
Bytes TensorReader::embeddedData(const pb::Tensor& stored, const Tensor& tensor) const {
    if (Bytes raw = m_source.bytesOf(stored.raw_data(), stored.raw_data_range()); !raw.missing()) return raw;
    for (const auto* packed : {&stored.float_data_range(), &stored.double_data_range()}) {
        if (!packed->empty()) return m_source.bytesOf({}, *packed);
    }
    // Elements narrower than a byte are packed into bytes, and each of those is stored as one integer.
    const std::size_t width = std::clamp(tensor.dtype.bits / 8, 1, 8);
    for (const auto* packed : {&stored.int32_data_range(), &stored.int64_data_range(), &stored.uint64_data_range()}) {
        if (!packed->empty()) return protobuf::decodedVarints(m_source.bytesOf({}, *packed), tensor.byteCount(), width);
    }
    return Bytes::owning(
        protobuf::elementBytes(stored.float_data(), 4) + protobuf::elementBytes(stored.double_data(), 8) +
        protobuf::elementBytes(stored.int32_data(), width) + protobuf::elementBytes(stored.int64_data(), width) +
        protobuf::elementBytes(stored.uint64_data(), width));
}

Bytes TensorReader::externalData(const pb::Tensor& stored, const Tensor& tensor) {
    const auto entry = [&](std::string_view key) {
        const auto found = std::ranges::find(stored.external_data(), key, &pb::Pair::key);
        return found != stored.external_data().end() ? std::string_view(found->value()) : std::string_view();
    };
    const Bytes file = openWeightsFile(entry("location"), m_context, m_builder);
    if (file.missing()) return {};
    const std::uint64_t offset = decimal(entry("offset")).value_or(0);
    const std::uint64_t length = decimal(entry("length")).value_or(tensor.byteCount());
    if (file.holds(offset, length) && length >= tensor.byteCount()) return file.slice(offset, length);
    m_builder.warn(Text::tr("The data of tensor {} is not in the file.", std::string_view(tensor.name)));
    return {};
}

} // namespace netlens::onnx
