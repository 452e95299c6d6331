#pragma once

#include "core/model/builder.h"
#include "formats/common/protobuf/binary_reader.h"
#include "tf_graph.pb.h"

namespace netlens::tensorflow {

[[nodiscard]] DType dtypeOf(int type);
/// Nothing for an unknown rank.
[[nodiscard]] std::optional<Shape> shapeOf(const pb::Shape& shape);

/// A tensor of this name and type, without data. Unknown sizes are 0.
[[nodiscard]] Tensor describeTensor(std::string_view name, int type, const pb::Shape& shape, ModelBuilder& builder);
/// Statistics and the state of an optimizer, which are known by their names, are buffers. So are indices and masks.
[[nodiscard]] Tensor::Role roleOfVariable(const Tensor& tensor);

[[nodiscard]] TensorId readTensor(std::string_view name, const pb::Tensor& stored, const protobuf::BinaryReader& source,
                                  ModelBuilder& builder);

} // namespace netlens::tensorflow
