#include "formats/executorch/tensors.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/saturate.h"
#include "formats/pytorch/operators/names.h"

#include <algorithm>

namespace netlens::executorch {
namespace {

[[noreturn]] void throwBadShape() {
    throw Error(Text::tr("The file is damaged: a tensor's sizes or their order make no sense."));
}

std::vector<std::int64_t> stridesInOrder(const std::vector<std::int64_t>& shape, flat::Items<std::uint8_t> order) {
    bool rowMajor = true;
    for (std::size_t index = 0; index < order.size() && rowMajor; ++index) rowMajor = order[index] == index;
    if (rowMajor || shape.empty()) return {};
    if (order.size() != shape.size()) throwBadShape();

    std::vector<std::int64_t> strides(shape.size(), -1);
    std::uint64_t stride = 1;
    for (std::size_t index = order.size(); index-- > 0;) {
        const std::size_t axis = order[index];
        if (axis >= shape.size() || strides[axis] >= 0) throwBadShape();
        strides[axis] = static_cast<std::int64_t>(std::min<std::uint64_t>(stride, INT64_MAX));
        stride = saturatingMultiply(stride, shape[axis]);
    }
    return strides;
}

} // namespace

void checkRank(std::size_t rank) {
    if (rank > limits::kRank) {
        throw Error(Text::tr("A tensor has more than {} dimensions, which is the limit.", limits::kRank));
    }
}

Tensor describeTensor(std::int8_t scalarType, const flatbuffers::Vector<std::int32_t>* sizes,
                      const flatbuffers::Vector<std::uint8_t>* order) {
    Tensor tensor{.dtype = torch::dtypeNumbered(scalarType), .shape = sizesOf(sizes)};
    if (std::ranges::any_of(tensor.shape, [](std::int64_t size) { return size < 0; })) throwBadShape();
    tensor.strides = stridesInOrder(tensor.shape, flat::Items(order));
    return tensor;
}

} // namespace netlens::executorch
