#include "core/model/tensor.h"

#include "core/base/saturate.h"

namespace netlens {

std::uint64_t Tensor::elementCount() const {
    std::uint64_t count = 1;
    for (const std::int64_t size : shape) count = saturatingMultiply(count, size < 0 ? 0 : size);
    return count;
}

std::uint64_t Tensor::byteCount() const {
    if (dtype.bits == 0) return data.size();
    return saturatingAdd(saturatingMultiply(elementCount(), dtype.bits), 7) / 8;
}

} // namespace netlens
