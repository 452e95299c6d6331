#pragma once

#include "core/model/tensor.h"
#include "core/model/type.h"
#include "formats/common/flatbuffer/flatbuffer.h"

namespace netlens::executorch {

/// Throws `Error` past the limit on rank.
void checkRank(std::size_t rank);

template <typename T>
[[nodiscard]] std::vector<std::int64_t> sizesOf(const flatbuffers::Vector<T>* stored) {
    const flat::Items items(stored);
    checkRank(items.size());
    std::vector<std::int64_t> sizes;
    sizes.reserve(items.size());
    for (const T size : items) sizes.push_back(size);
    return sizes;
}

/// A tensor without name or data. `order` lists the dimensions from outermost to innermost in memory; the strides stay
/// empty if that is row-major. Throws `Error` for a negative size, or if `order` is no permutation of the dimensions.
[[nodiscard]] Tensor describeTensor(std::int8_t scalarType, const flatbuffers::Vector<std::int32_t>* sizes,
                                    const flatbuffers::Vector<std::uint8_t>* order);

/// The same, from any of the tables that have those three fields.
template <typename Table>
[[nodiscard]] Tensor describeTensor(const Table& table) {
    return describeTensor(table.scalar_type(), table.sizes(), table.dim_order());
}

} // namespace netlens::executorch
