#pragma once

#include "core/io/load_context.h"
#include "core/model/builder.h"
#include "formats/common/protobuf/binary_reader.h"
#include "formats/onnx/parts/origins.h"

namespace netlens::onnx {

/// Adds the graph of a model that `source` parsed, with its subgraphs and the body of each function call in place.
[[nodiscard]] Origins readGraphs(const pb::Model& model, const protobuf::BinaryReader& source, LoadContext& context,
                                 ModelBuilder& builder);

} // namespace netlens::onnx
