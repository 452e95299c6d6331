#pragma once

#include "core/base/bytes.h"

#include <string_view>
#include <vector>

namespace netlens::om {

struct Partition {
    /// The types that we read. Those past `Weights` mean something else in a HiAI file.
    enum Type : std::uint32_t { ModelDef = 0, Weights = 1, Tasks = 2, Kernels = 3, FlowPart = 7, BundleMember = 24 };

    std::uint32_t type = 0;
    Bytes bytes;
};

using PartitionTable = std::vector<Partition>;

/// An `IMOD` file, split into its parts.
struct Container {
    enum class Kind : std::uint8_t { Ascend, Flow, Bundle, HiAi };

    Kind kind = Kind::Ascend;
    /// At least one. Each after the first holds the weights and tasks of one subgraph.
    std::vector<PartitionTable> models;
};

[[nodiscard]] bool startsLikeContainer(std::string_view head);

/// Reads the header and tables, behind HiAI's `CUST` block if there is one. Throws `Error` for a file that is
/// encrypted, truncated or damaged. A table's partitions add up to no more than the file.
[[nodiscard]] Container readContainer(const Bytes& file);

/// The first of that type; missing if there is none.
[[nodiscard]] Bytes findPartition(const PartitionTable& table, std::uint32_t type);

} // namespace netlens::om
