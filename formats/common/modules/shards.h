#pragma once

#include "core/io/format.h"

namespace netlens::modules {

/// Whether the file is the JSON index of a model that Hugging Face's libraries saved in several files.
[[nodiscard]] bool isShardIndex(const Source& source);

/// Whether it is the index that Keras writes. That has the same form, but its names are groups of HDF5 files. A group
/// may lie in several shards.
[[nodiscard]] bool isIndexOfHdf5Shards(const Source& source);

/// A tensor that an index promises in a shard that does not give it.
struct Promise {
    Str name;
    Str shard;
};

/// Reads one shard and returns the names of its tensors, or throws `Error`.
using ShardReader = std::function<std::vector<Str>(const Bytes& shard)>;

/// Calls `read` for each shard that is beside the index, and adds the sections that describe the index. A shard that
/// is missing or damaged costs a warning. Returns the promises that were not kept. `folder` is the index's, with its
/// slash, if that is below the model's.
[[nodiscard]] std::vector<Promise> readShards(const Bytes& index, const ShardReader& read, LoadContext& context,
                                              ModelBuilder& builder, const std::string& folder = {});

} // namespace netlens::modules
