#pragma once

#include "formats/tensorflow/tensors.h"

#include <algorithm>

// What a single node says.
namespace netlens::tensorflow {

template <typename T>
using Repeated = google::protobuf::RepeatedPtrField<T>;
using NodesByName = std::unordered_map<std::string_view, const pb::Node*>;

/// An input of a node: "node", "node:2" or "^node"; in a function, "argument" or "node:port:2".
struct Reference {
    explicit Reference(std::string_view text);

    std::string_view node;
    std::string_view port;
    std::size_t index = 0;
    bool isControl = false;
};

/// "x" for "x:0", which is the same tensor.
[[nodiscard]] std::string_view withoutZeroIndex(std::string_view tensorName);

/// The entries of a protobuf map, which a file may have in any order.
template <typename Entry>
[[nodiscard]] std::vector<const Entry*> sortedByKey(const Repeated<Entry>& entries) {
    std::vector<const Entry*> sorted(entries.pointer_begin(), entries.pointer_end());
    std::ranges::stable_sort(sorted, {}, &Entry::key);
    return sorted;
}

[[nodiscard]] NodesByName nodesByName(const Repeated<pb::Node>& nodes);

/// An empty one if the node has no such attribute.
[[nodiscard]] const pb::Content& attributeOf(const pb::Node& node, std::string_view key);

/// How many results the node has for certain. Nodes do not list them, so it has more if more are read.
[[nodiscard]] std::size_t leastOutputCount(const pb::Node& node);
/// What the node's attributes say of a result. `keepsType` is whether the operator is known to give its type `T`.
[[nodiscard]] Type outputType(const pb::Node& node, std::size_t index, bool keepsType);

/// Fills the attributes and the internals of `node`, and gives the functions that it names: a condition before its
/// body, and `then` before `else`.
[[nodiscard]] std::vector<std::string_view> readAttributes(const pb::Node& stored, Node& node,
                                                           const protobuf::BinaryReader& source, ModelBuilder& builder);

} // namespace netlens::tensorflow
