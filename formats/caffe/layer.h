#pragma once

#include "core/model/builder.h"

namespace netlens::caffe {

/// One layer, from any of the three generations of the format.
struct Layer {
    Str name;
    Str type;
    std::vector<Str> bottoms;
    std::vector<Str> tops;
    Attributes settings;       ///< the fields of its `x_param` messages, and what else it has
    std::vector<Tensor> blobs; ///< without names
};

[[nodiscard]] std::vector<Layer> layersOf(const Attributes& net, ModelBuilder& builder);

/// The name under which layers share the blob at this place; empty if it is the layer's own.
[[nodiscard]] Str sharedNameOf(const Attributes& settings, std::size_t blob);

/// The sizes in a `BlobShape` message.
[[nodiscard]] std::vector<std::int64_t> sizesIn(const Datum& shape);

} // namespace netlens::caffe
