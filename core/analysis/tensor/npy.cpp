#include "core/analysis/tensor/npy.h"

#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/tiling.h"
#include "core/io/output_file.h"

#include <algorithm>

namespace netlens {
namespace {

/// NumPy's letter for the kind of type; none if it has no such type.
std::optional<char> numpyKind(const DType& dtype) {
    switch (dtype.encoding) {
    case Encoding::Bool: return 'b';
    case Encoding::Signed: return 'i';
    case Encoding::Unsigned: return 'u';
    case Encoding::Float: return 'f';
    case Encoding::Complex: return dtype.bits == 32 ? std::nullopt : std::optional('c');
    default: return std::nullopt;
    }
}

std::string npyHeader(const Tensor& tensor) {
    constexpr std::size_t kPrefixSize = 10;
    constexpr std::size_t kAlignment = 64;
    const std::size_t width = elementWidth(tensor.dtype);
    std::string type = tensor.dtype.encoding == Encoding::Complex ? "<c8" : "<f4";
    if (const std::optional<char> kind = numpyKind(tensor.dtype))
        type = fmt::format("{}{}{}", width == 1 ? '|' : '<', *kind, width);
    std::string shape;
    for (const std::int64_t size : tensor.shape) shape += fmt::format("{},", size);

    std::string text = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({})}}", type, shape);
    text.append(kAlignment - 1 - (kPrefixSize + text.size()) % kAlignment, ' ').append("\n");
    return std::string("\x93NUMPY\x01") + '\0' + static_cast<char>(text.size() % 256) +
           static_cast<char>(text.size() / 256) + text;
}

void writeAsFloats(OutputFile& file, const DType& dtype, std::string_view elements) {
    const DType real = dtype.encoding == Encoding::Complex ? partType(dtype) : dtype;
    std::vector<double> numbers(elements.size() / elementWidth(real));
    decodeNumbers(real, elements.data(), numbers);
    const std::vector<float> floats(numbers.begin(), numbers.end());
    file.write({reinterpret_cast<const char*>(floats.data()), floats.size() * sizeof(float)});
}

} // namespace

void writeNpy(const Tensor& tensor, const std::string& path, ProgressShare progress) {
    constexpr std::size_t kChunkBytes = std::size_t{1} << 19U;
    const ElementReader whole(tensor);
    const Tiling tiling({&tensor, 1}, Tiling::Order::RowMajor);
    OutputFile file(path);
    file.write(npyHeader(tensor));
    std::string elements;
    std::uint64_t done = 0;
    for (std::uint64_t index = 0; index < tiling.count(); ++index) {
        const ElementReader tile(tiling.tileOf(tensor, index));
        elements.resize(tile.count() * tile.width());
        tile.read(0, elements);
        if (tensor.dtype.encoding == Encoding::Bool) {
            for (char& flag : elements) flag = flag != 0 ? 1 : 0;
        }
        for (std::size_t at = 0; at < elements.size(); at += kChunkBytes) {
            progress.report(done + at / tile.width(), whole.count());
            const std::string_view chunk = std::string_view(elements).substr(at, kChunkBytes);
            if (numpyKind(tensor.dtype)) {
                file.write(chunk);
            } else {
                writeAsFloats(file, tensor.dtype, chunk);
            }
        }
        done += tile.count();
    }
    progress.report(1, 1);
    file.commit();
}

} // namespace netlens
