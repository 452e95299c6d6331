#include "core/model/tensor.h"

#include "core/base/limits.h"
#include "core/base/saturate.h"
#include "core/base/text.h"

#include <algorithm>

namespace netlens {

std::uint64_t Tensor::elementCount() const {
    std::uint64_t count = 1;
    for (const std::int64_t size : shape) count = saturatingMultiply(count, size < 0 ? 0 : size);
    return count;
}

std::uint64_t Tensor::byteCount() const {
    return dtype.bits == 0 ? data.size() : dtype.bytesFor(elementCount());
}

std::vector<TensorId> Tensor::parts() const {
    std::vector<TensorId> ids;
    if (sparse) ids = {sparse->values, sparse->indices, sparse->compressed};
    if (quantization) ids.insert(ids.end(), {quantization->scales, quantization->zeroPoints});
    std::erase(ids, kNone);
    return ids;
}

Tensor unpacked(Tensor tensor) {
    const bool pairsInRows = tensor.strides.empty() || tensor.strides.back() == 1;
    if (tensor.dtype.name != "float4_e2m1fn_x2" || tensor.shape.empty() || !pairsInRows) return tensor;
    const auto twice = [](std::int64_t number) { return std::clamp<std::int64_t>(number, 0, INT64_MAX / 2) * 2; };
    tensor.dtype = dtypeNamed("float4_e2m1");
    tensor.shape.back() = twice(tensor.shape.back());
    tensor.offset = twice(tensor.offset);
    for (std::size_t axis = 0; axis + 1 < tensor.strides.size(); ++axis)
        tensor.strides[axis] = twice(tensor.strides[axis]);
    return tensor;
}

std::string tooManyDimensions(std::string_view tensorName) {
    return Text::tr("Tensor {0} is not shown: it has more than {1} dimensions, which is the limit.", tensorName,
                    limits::kRank);
}

} // namespace netlens
