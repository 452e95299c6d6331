#pragma once

#include "core/model/builder.h"

// The two forms of the file that lists a network's layers.
namespace netlens::ncnn {

struct Layer {
    Str type;
    Str name;
    std::vector<Str> inputs;
    std::vector<Str> outputs;
    Attributes parameters;
    std::vector<std::int64_t> shapeHints; ///< for each output its rank, and then its sizes from the innermost
};
using LayerVisitor = std::function<void(Layer)>;

[[nodiscard]] bool isTextParam(std::string_view head);
[[nodiscard]] bool isBinaryParam(std::string_view head);

// Both throw `Error` for a file that is cut short or malformed.
void readTextParam(std::string_view text, ModelBuilder& builder, const LayerVisitor& visit);
void readBinaryParam(std::string_view bytes, ModelBuilder& builder, const LayerVisitor& visit);

} // namespace netlens::ncnn
