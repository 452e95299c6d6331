#pragma once

#include "core/model/dtype.h"

#include <optional>
#include <vector>

namespace netlens {

/// One dimension: a size, a symbolic expression, or (neither) unknown. With both, the size is an upper bound or an
/// example and the symbol says which ("≤128").
struct Dim {
    std::int64_t size = -1;
    Str symbol;

    [[nodiscard]] bool isStatic() const { return size >= 0 && symbol.empty(); }
    bool operator==(const Dim&) const = default;
};

using Shape = std::vector<Dim>;

/// What is known of a value's type.
struct Type {
    enum class Container : std::uint8_t { None, Sequence, Optional };

    DType dtype;
    std::optional<Shape> shape; ///< nothing if even the rank is unknown
    Str layout;                 ///< a stored order worth showing: "NC1HWC0", "channels_last"
    Str other;                  ///< for what is not a tensor, its whole type: "SymInt", "List[Tensor]"
    bool inferred = false;      ///< worked out by us, not stored in the file
    Container container = Container::None;
    std::vector<Type> content; ///< of a container: the one type of what it holds

    bool operator==(const Type&) const = default;
};

/// A shape from any range of integers; negative ones are unknown.
template <typename Range>
[[nodiscard]] Shape shapeOf(const Range& sizes) {
    Shape shape;
    for (const auto size : sizes)
        shape.push_back({static_cast<std::int64_t>(size) < 0 ? -1 : static_cast<std::int64_t>(size)});
    return shape;
}

} // namespace netlens
