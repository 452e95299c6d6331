#include "formats/pytorch/pickle/numpy.h"

#include "core/base/limits.h"
#include "core/base/saturate.h"
#include "formats/pytorch/pickle/literals.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace netlens::pickle {
namespace {

/// Goes by the end of the function's name, because its module is numpy.core or, since NumPy 2, numpy._core.
bool callsNumpy(Value value, std::string_view ending) {
    return value.className().starts_with("numpy.") && value.className().ends_with(ending);
}

DType numericType(Value dtype) {
    struct Coded {
        std::string_view code;
        Str name;
    };
    static constexpr auto kCodes = std::to_array<Coded>({
        {"f4", "float32"},
        {"f8", "float64"},
        {"f2", "float16"},
        {"i1", "int8"},
        {"i2", "int16"},
        {"i4", "int32"},
        {"i8", "int64"},
        {"u1", "uint8"},
        {"u2", "uint16"},
        {"u4", "uint32"},
        {"u8", "uint64"},
        {"b1", "bool"},
        {"f16", "float128"},
        {"c8", "complex64"},
        {"c16", "complex128"},
    });
    const auto* found = std::ranges::find(kCodes, dtype.arguments()[0].text(), &Coded::code);
    return found != kCodes.end() ? dtypeNamed(found->name) : DType();
}

bool isBigEndianType(Value dtype) {
    return dtype.state()[1].text() == ">";
}

struct ArrayParts {
    Value dtype;
    Value shape;
    Value data;
    bool columnMajor = false;
    Value axes; ///< for an array that is stored in any other order: how to transpose what `shape` describes
};

ArrayParts partsOfArray(Value value) {
    if (callsNumpy(value, "._frombuffer")) {
        const Value arguments = value.arguments(); // data, dtype, shape, order, axes
        return {arguments[1], arguments[2], arguments[0], arguments[3].text() == "F", arguments[4]};
    }
    if (!callsNumpy(value, "._reconstruct")) return {};
    const Value state = value.state(); // version, shape, dtype, whether it is column-major, data
    return {state[2], state[1], state[4], state[3].boolean().value_or(state[3].integer() == 1)};
}

std::optional<Datum> datumOfScalar(Value dtype, Value data) {
    const DType type = numericType(dtype);
    const Bytes stored = type.bits > 0 && type.bits <= 64 ? data.bytes(type.bits / 8) : Bytes();
    if (stored.missing()) return std::nullopt;
    std::string bytes = stored.readAll();
    if (!isBigEndianType(dtype)) std::ranges::reverse(bytes);
    std::uint64_t bits = type.encoding == Encoding::Signed && (bytes.front() & 0x80) != 0 ? UINT64_MAX : 0;
    for (const char byte : bytes) bits = bits << 8U | static_cast<unsigned char>(byte);
    if (type.name == "float64") return std::bit_cast<double>(bits);
    if (type.name == "float32") return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    if (type.encoding == Encoding::Bool) return bits != 0;
    if (type.encoding == Encoding::Signed || (type.encoding == Encoding::Unsigned && bits <= INT64_MAX)) {
        return static_cast<std::int64_t>(bits);
    }
    return std::nullopt;
}

/// A dtype of "U3" is three UTF-32 characters, padded with zeros.
std::optional<Datum> datumOfStrings(const ArrayParts& parts, std::size_t mostItems, ModelBuilder& builder) {
    constexpr std::uint64_t kWidestString = 4096;
    if (!parts.dtype.arguments()[0].text().starts_with('U') || isBigEndianType(parts.dtype)) return std::nullopt;
    const auto width = static_cast<std::uint64_t>(parts.dtype.state()[5].integer().value_or(0));
    const Bytes stored = parts.data.kind() == Kind::Bytes ? parts.data.bytes() : Bytes();
    if (stored.missing() || width == 0 || width > kWidestString || width % 4 != 0 || stored.size() % width != 0)
        return {};
    const Bytes content = Bytes::owning(stored.head(mostItems * width));
    DatumList strings;
    for (std::uint64_t start = 0; start < content.size(); start += width) {
        std::string text;
        for (std::uint64_t at = start; at < start + width; at += 4) {
            if (const auto code = content.number<std::uint32_t>(at)) appendUtf8(text, code);
        }
        strings.emplace_back(builder.intern(text));
    }
    if (content.size() < stored.size()) strings.emplace_back(OpaqueBytes(stored.from(content.size())));
    return strings;
}

/// Permutes the axes of a row-major tensor by giving it strides. False if `axes` is no permutation of its axes.
bool transpose(Tensor& tensor, Value axes) {
    const std::vector<std::int64_t> shape = tensor.shape;
    std::vector<std::int64_t> own(shape.size());
    std::iota(own.begin(), own.end(), 0);
    const auto order = axes.items().size() == own.size() ? axes.integers() : std::nullopt;
    if (!order || !std::ranges::is_permutation(*order, own)) return false;
    tensor.strides.resize(shape.size());
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        std::uint64_t stride = 1;
        for (const std::int64_t size : std::span(shape).subspan((*order)[axis] + 1))
            stride = saturatingMultiply(stride, size);
        tensor.shape[axis] = shape[(*order)[axis]];
        tensor.strides[axis] = static_cast<std::int64_t>(std::min<std::uint64_t>(stride, INT64_MAX));
    }
    return true;
}

} // namespace

Value itemsOfArray(Value value) {
    const Value data = partsOfArray(value).data;
    return data.kind() == Kind::List ? data : Value();
}

bool isNumericArray(Value value) {
    return !numericType(partsOfArray(value).dtype).name.empty();
}

std::optional<std::vector<std::int64_t>> extentsOf(Value list) {
    if (list.items().size() > limits::kRank) throw TooManyDimensions();
    auto numbers = list.integers();
    if (numbers && std::ranges::any_of(*numbers, [](std::int64_t number) { return number < 0; })) return std::nullopt;
    return numbers;
}

std::optional<Tensor> tensorOfArray(Value value, StringCopies& copies) {
    const ArrayParts parts = partsOfArray(value);
    auto shape = extentsOf(parts.shape);
    if (!shape) return std::nullopt;
    Tensor tensor{.dtype = numericType(parts.dtype), .shape = std::move(*shape)};
    tensor.bigEndian = isBigEndianType(parts.dtype);
    if (parts.data.kind() == Kind::String) {
        Bytes& copy = copies[parts.data.text().data()];
        if (copy.missing()) copy = parts.data.bytes();
        tensor.data = copy.holds(0, tensor.byteCount()) ? copy : Bytes();
    } else {
        tensor.data = parts.data.bytes(tensor.byteCount());
    }
    if (parts.columnMajor && tensor.data.size() > 0) {
        std::uint64_t stride = 1;
        for (const std::int64_t size : tensor.shape) {
            tensor.strides.push_back(static_cast<std::int64_t>(stride));
            stride = saturatingMultiply(stride, size);
        }
    }
    if (!parts.axes.isNone() && !transpose(tensor, parts.axes)) return std::nullopt;
    return tensor;
}

std::optional<Datum> datumOfNumpy(Value value, std::size_t mostItems, ModelBuilder& builder) {
    if (callsNumpy(value, ".scalar")) return datumOfScalar(value.arguments()[0], value.arguments()[1]);
    if (value.className() != "numpy.dtype") return datumOfStrings(partsOfArray(value), mostItems, builder);
    const DType type = numericType(value);
    return type.name.empty() ? builder.intern(value.arguments()[0].text().substr(0, 64)) : type.name;
}

} // namespace netlens::pickle
