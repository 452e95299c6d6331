#pragma once

#include "caffe2.pb.h"
#include "core/model/builder.h"
#include "formats/common/protobuf/binary_reader.h"

namespace netlens::caffe2 {

/// Gives an empty argument if the operator has none of this name.
[[nodiscard]] const pb::Argument& argumentOf(const pb::Op& op, std::string_view name);

/// The content of an argument that holds no net.
[[nodiscard]] Datum readArgument(const pb::Argument& argument, protobuf::BinaryReader& source, ModelBuilder& builder);

/// Adds it as a buffer, without reading the elements of a large one.
TensorId readTensor(const pb::Tensor& stored, std::string_view fallbackName, const protobuf::BinaryReader& source,
                    ModelBuilder& builder);

/// Whether `op` makes one tensor from its arguments alone.
[[nodiscard]] bool isFill(const pb::Op& op);
/// Whether it is a fill that carries the elements.
[[nodiscard]] bool isGivenFill(const pb::Op& op);

/// Adds the tensor that a fill makes, without reading its elements, and returns its value.
ValueId readFill(const pb::Op& op, protobuf::BinaryReader& source, ModelBuilder& builder);

} // namespace netlens::caffe2
