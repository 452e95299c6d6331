#pragma once

#include "core/model/builder.h"
#include "formats/pytorch/pickle/value.h"

namespace netlens::pickle {

class TooManyDimensions : public std::exception {};

/// A shape or strides; nothing if they are damaged. Throws `TooManyDimensions`, as `tensorOfArray` does.
[[nodiscard]] std::optional<std::vector<std::int64_t>> extentsOf(Value list);

/// Whether this is a numpy array of numbers.
[[nodiscard]] bool isNumericArray(Value value);

/// Python 2 wrote an array's elements as a string. This keeps one copy of each string, however many arrays share it.
using StringCopies = std::unordered_map<const char*, Bytes>;

/// A numeric array as a tensor with no name; nothing if its description is damaged.
[[nodiscard]] std::optional<Tensor> tensorOfArray(Value value, StringCopies& copies);

/// The items of an array of Python objects, as a flat list; None for any other value.
[[nodiscard]] Value itemsOfArray(Value value);

/// A numpy scalar as its number, an array of strings as a flat list cut after `mostItems`, and a dtype as its name;
/// nothing for any other value.
[[nodiscard]] std::optional<Datum> datumOfNumpy(Value value, std::size_t mostItems, ModelBuilder& builder);

} // namespace netlens::pickle
