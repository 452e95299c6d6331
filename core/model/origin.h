#pragma once

#include "core/model/tensor.h"

namespace netlens {

/// How a tensor relates to a weight of another file: the checkpoint that it was converted from, or the base that its
/// adapter is for. A reader says what its format's tools do, and a comparison repeats that.
struct Origin {
    enum class Kind : std::uint8_t {
        Converted,   ///< it was made from that weight
        Replacement, ///< an adapter puts it in that weight's place
        Update,      ///< it is B, and an adapter adds scale·B·A to that weight
    };

    Kind kind = Kind::Converted;
    /// What the weight's name may end in, after a dot; the likeliest first. A `*` stands for an index: the tensor then
    /// stacks, along its first dimension, the weights whose names have 0, 1, ... in that place.
    std::vector<Str> names;
    /// The weight is a matrix that is stored transposed.
    bool transposed = false;

    // Of a converted tensor.
    /// If not 0, the weight's rows are this many heads, and the two halves of each were interleaved.
    std::int64_t interleavedHeads = 0;
    float added = 0; ///< to each element

    // Of an update.
    TensorId factorA = kNone;
    std::optional<double> scale; ///< nothing if the files do not tell
    bool isPlainSum = true;      ///< false if the adapter has more for that weight, such as magnitudes
};

} // namespace netlens
