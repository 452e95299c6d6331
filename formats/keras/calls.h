#pragma once

#include "formats/keras/layers.h"

// How a model's layers are connected. Keras 2 and 3 write that differently, each in either kind of file.
namespace netlens::keras {

/// Refers to one output of one call of a layer. All three are indices.
struct Result {
    std::size_t layer = 0;
    std::size_t call = 0;
    std::size_t output = 0;
    Json description; ///< its shape and its dtype, where Keras 3 gives them
};

struct Argument {
    std::string name; ///< empty for a positional argument
    std::vector<Result> results;
    Json literal; ///< if it has no results
};

struct Wiring {
    /// `calls[layer][call]` are the arguments of that call. An `InputLayer` has one call, without arguments.
    std::vector<std::vector<std::vector<Argument>>> calls;
    std::vector<Result> inputs; ///< none for a Sequential that does not start with an `InputLayer`
    std::vector<Result> outputs;
};

/// A reference to a layer or a call that the model does not have is left out, with a warning.
[[nodiscard]] Wiring wiringOf(const Layer& model, ModelBuilder& builder);

} // namespace netlens::keras
