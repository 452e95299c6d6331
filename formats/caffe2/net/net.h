#pragma once

#include "core/base/progress.h"
#include "core/model/builder.h"

#include <functional>

namespace netlens::protobuf {
class BinaryReader;
}

namespace netlens::caffe2 {

namespace pb {
class Net;
}

/// The value of a blob that exists before the net runs, such as a weight. `kNone` makes the blob an input of the graph.
/// Asked at most once for each name.
using BlobResolver = std::function<ValueId(std::string_view blob)>;

/// Adds a net, with those nested in it, as a new graph that has the net's name. `source` is what parsed it.
GraphId readNet(const pb::Net& net, protobuf::BinaryReader& source, const BlobResolver& resolve, ModelBuilder& builder);

/// The same for a `NetDef` in protobuf's JSON mapping. Throws `Error`, having added nothing, if `json` is not one.
GraphId readJsonNet(std::string_view json, const BlobResolver& resolve, ModelBuilder& builder, Progress& progress);

} // namespace netlens::caffe2
