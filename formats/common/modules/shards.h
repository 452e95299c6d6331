#pragma once

#include "core/io/format.h"

namespace netlens::modules {

/// Whether the file is the JSON index of a model that Hugging Face's libraries saved in several files.
[[nodiscard]] bool isShardIndex(const Source& source);

/// Whether it is the index that Keras writes. That has the same form, but its names are groups of HDF5 files. A group
/// may lie in several shards.
[[nodiscard]] bool isIndexOfHdf5Shards(const Source& source);

/// A tensor that the index lists for a shard, but that could not be read from that shard.
struct MissingTensor {
    Str name;
    Str shard;
};

/// Reads one shard and returns the names of its tensors, or throws `Error`.
using ShardReader = std::function<std::vector<Str>(const Bytes& shard)>;

/// Calls `read` for each shard that is beside the index, and adds the sections that describe the index. A shard that is
/// missing or damaged only causes a warning. If the index lies in a subfolder of the model's, `folder` is that
/// subfolder, with its slash.
[[nodiscard]] std::vector<MissingTensor> readShards(const Bytes& index, const ShardReader& read, LoadContext& context,
                                                    ModelBuilder& builder, const std::string& folder = {});

} // namespace netlens::modules
