#pragma once

#include "core/io/load_context.h"
#include "core/model/builder.h"
#include "formats/common/protobuf/binary_reader.h"
#include "tf_saved.pb.h"

namespace netlens::tensorflow {

/// Adds a graph for each signature, or one of all nodes if there is none. The variables come from the checkpoint
/// beside the model whose files start with `checkpoint`.
void readMetaGraphs(std::span<const pb::MetaGraph* const> metaGraphs, const std::string& checkpoint,
                    const protobuf::BinaryReader& source, LoadContext& context, ModelBuilder& builder);

} // namespace netlens::tensorflow
