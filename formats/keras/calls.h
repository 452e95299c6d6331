#pragma once

#include "formats/keras/layers.h"

// How a model's layers are connected. Keras 2 and 3 write that differently, each in either kind of file.
namespace netlens::keras {

/// One result of one call of one of the model's layers, all three by their places.
struct Result {
    std::size_t layer = 0;
    std::size_t call = 0;
    std::size_t output = 0;
    Json description; ///< its shape and its dtype, where Keras 3 gives them
};

struct Argument {
    std::string name; ///< empty if it goes by its place
    std::vector<Result> results;
    Json literal; ///< if it has no results
};

struct Wiring {
    /// By layer, the arguments of each call. An input's layer has one call, with none.
    std::vector<std::vector<std::vector<Argument>>> calls;
    std::vector<Result> inputs; ///< none for a Sequential that does not start with an `InputLayer`
    std::vector<Result> outputs;
};

/// A reference to what the model does not have costs a warning.
[[nodiscard]] Wiring wiringOf(const Layer& model, ModelBuilder& builder);

} // namespace netlens::keras
