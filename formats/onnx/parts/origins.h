#pragma once

#include "core/base/bytes.h"
#include "onnx.pb.h"

#include <unordered_map>

namespace netlens::onnx {

/// What the reader records, so that a part of the model can be copied from the file later.
struct Origins {
    /// By `NodeId`, a node's position among the stored nodes of its graph or function.
    std::vector<std::uint32_t> nodePositions;
    /// By `externalKey`, the content of the tensors that lie in other files; missing if it was not found.
    std::unordered_map<std::string, Bytes> externalData;
};

[[nodiscard]] inline std::string externalKey(const pb::Tensor& tensor) {
    std::string key = tensor.name();
    for (const pb::Pair& entry : tensor.external_data()) key.append(1, '\0').append(entry.value());
    return key;
}

} // namespace netlens::onnx
