#pragma once

#include "core/model/attribute.h"

#include <optional>
#include <string>

namespace netlens {

/// What the user says of one input of a graph.
struct InputSpec {
    struct Size {
        std::int64_t number = -1; ///< negative if unknown or named
        std::string name;
    };

    std::string name; ///< "x" or "GRAPH.x"; empty for the input at this one's place in the list
    std::string dtype;
    std::vector<Size> shape;
    std::optional<Datum> constant; ///< instead of a tensor
    std::vector<InputSpec> items;  ///< likewise, for a tuple or a list
};

/// Reads an optional `NAME=` and then `DTYPE[SIZE,...]`, where a size is a number, a name, a formula of names or `?`;
/// or a number, `true`, `false` or `none`; or several of those in parentheses. Throws `Error`.
[[nodiscard]] InputSpec parseInput(std::string_view text);

} // namespace netlens
