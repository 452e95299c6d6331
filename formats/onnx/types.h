#pragma once

#include "core/model/builder.h"
#include "onnx.pb.h"

namespace netlens::onnx {

[[nodiscard]] Type typeOf(const pb::Type& stored, ModelBuilder& builder);

/// Adds a description and metadata, where there are any.
void addNotes(Attributes& properties, std::string_view description,
              const google::protobuf::RepeatedPtrField<pb::Pair>& metadata, ModelBuilder& builder);

} // namespace netlens::onnx
