#include "formats/numpy/array.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/saturate.h"
#include "formats/numpy/header.h"

#include <algorithm>
#include <charconv>

namespace netlens::numpy {
namespace {

constexpr std::uint64_t kLongestHeader = 1 << 20;

/// NumPy's name for a code without its byte order: "float32" for "f4". An unknown code stays as it is.
std::string nameOfType(std::string_view code) {
    if (code == "b1" || code == "?") return "bool";
    if (code.starts_with("M8")) return fmt::format("datetime64{}", code.substr(2));
    if (code.starts_with("m8")) return fmt::format("timedelta64{}", code.substr(2));
    if (code.starts_with('O')) return "object";
    if (code.starts_with('U')) return "str";
    if (code.starts_with('S')) return "bytes";
    if (code.starts_with('V')) return "void";
    std::uint8_t width = 0;
    if (code.size() < 2 || std::from_chars(code.data() + 1, code.data() + code.size(), width).ptr != &code.back() + 1)
        return std::string(code);
    switch (code.front()) {
    case 'f': return fmt::format("float{}", width * 8);
    case 'i': return fmt::format("int{}", width * 8);
    case 'u': return fmt::format("uint{}", width * 8);
    case 'c': return fmt::format("complex{}", width * 8);
    default: return std::string(code);
    }
}

std::vector<std::int64_t> columnMajorStrides(const std::vector<std::int64_t>& shape) {
    std::vector<std::int64_t> strides;
    std::uint64_t stride = 1;
    for (const std::int64_t size : shape) {
        strides.push_back(static_cast<std::int64_t>(std::min<std::uint64_t>(stride, INT64_MAX)));
        stride = saturatingMultiply(stride, size);
    }
    return strides;
}

} // namespace

Tensor readArray(const Bytes& file, std::string_view name, ModelBuilder& builder) {
    // After the magic come two bytes of version, and the header's length in two or four bytes.
    const Bytes start = Bytes::owning(file.head(kMagic.size() + 6));
    if (start.head(kMagic.size()) != kMagic) throw Error(Text::tr("This is not a NumPy array."));
    const int version = start.number<std::uint8_t>(kMagic.size());
    if (version < 1 || version > 3) throw Error(Text::tr("Version {} of NumPy's format is not supported.", version));
    const std::uint64_t lengthAt = kMagic.size() + 2;
    const std::uint64_t textAt = lengthAt + (version == 1 ? 2 : 4);
    const std::uint64_t length =
        version == 1 ? start.number<std::uint16_t>(lengthAt) : start.number<std::uint32_t>(lengthAt);
    if (length > kLongestHeader) {
        throw Error(Text::tr("A part of the file takes {0}; the limit is {1}.", formatBytes(length),
                             formatBytes(kLongestHeader)));
    }
    Header header = parseHeader(file.slice(textAt, length).readAll());
    if (header.shape.size() > limits::kRank) throw Error(tooManyDimensions(name));

    std::string_view code = header.descr;
    if (code.find_first_of("<>|=") == 0) code.remove_prefix(1);
    Tensor tensor{.name = builder.intern(name),
                  .dtype = dtypeNamed(header.isRecord ? Str("record") : builder.intern(nameOfType(code))),
                  .shape = std::move(header.shape),
                  .data = file.from(textAt + length),
                  .bigEndian = header.descr.starts_with('>')};
    if (header.fortranOrder && tensor.shape.size() > 1) tensor.strides = columnMajorStrides(tensor.shape);
    if (tensor.dtype.encoding == Encoding::Opaque) {
        // Text, dates, records and pickled objects are listed, and compared as bytes.
        tensor.attributes.emplace_back(Str("descr"), builder.intern(header.descr));
        return tensor;
    }
    const Bytes rest = tensor.data.from(tensor.byteCount());
    tensor.data = tensor.data.slice(0, tensor.byteCount());
    if (rest.size() > 0) {
        builder.remark(Text::tr("What follows the array {} in its file is not shown.", elided(name, 200)));
        builder.addUnparsed(name, OpaqueBytes(rest));
    }
    return tensor;
}

} // namespace netlens::numpy
