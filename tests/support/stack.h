#pragma once

#include "core/model/model.h"

namespace netlens::test {

/// A model of alike residual layers, in a form that is easy to edit. As an exporter does, `build` numbers layers and
/// nodes by their position.
struct Stack {
    /// One node. Its `id` stays the same through edits, and `stepIdOf` reads it from the built node. The model's input
    /// has the id 0, and the mask that all layers read has the id 1.
    struct Step {
        int id = 0;
        int layer = -1; ///< the id of its layer's first step
        std::string op;
        std::vector<int> inputs; ///< ids
        std::int64_t dim = 0;    ///< an attribute
        std::int64_t width = 4;
        Str dtype = "float32";
        float weight = 0; ///< the only element of its weight, or 0 for no weight
    };

    static constexpr std::size_t kLayerSize = 9;

    explicit Stack(int layers);

    /// The index in `steps` of a step of a layer. It holds while only whole layers were added or removed before it.
    [[nodiscard]] static std::size_t at(std::size_t layer, std::size_t step) { return 1 + layer * kLayerSize + step; }
    /// Adds a layer before `steps[position]`, which must start a layer.
    void insertLayer(std::size_t position);
    /// Adds a step between `steps[position]` and all that read it.
    void insertAfter(std::size_t position, std::string op);
    /// Removes `count` steps. What read the last of them then reads the first input of the first.
    void remove(std::size_t position, std::size_t count = 1);

    [[nodiscard]] std::shared_ptr<const Model> build() const;

    std::vector<Step> steps;
    int output = 0;
    int lastId = 1;

private:
    void redirect(std::size_t from, int old, int replacement);
};

[[nodiscard]] int stepIdOf(const Node& node);

} // namespace netlens::test
