#pragma once

#include "core/model/model.h"

namespace netlens::test {

/// A model of alike residual layers, in a form that is easy to edit. As an exporter does, `build` numbers layers and
/// nodes by their position.
struct Stack {
    /// `id` outlasts edits, and is the built node's property "id". The input's is 0, and a mask that all layers read 1.
    struct Step {
        int id = 0;
        int layer = -1; ///< alike for the steps of one layer
        std::string op;
        std::vector<int> inputs;
        std::int64_t dim = 0; ///< an attribute
        std::int64_t width = 4;
        Str dtype = "float32";
        float weight = 0; ///< if not 0, it has a weight of this element
    };

    static constexpr std::size_t kLayerSize = 9;

    explicit Stack(int layers);

    /// The position of one of the steps of the layer at that position, while no single steps were added or removed.
    [[nodiscard]] static std::size_t at(std::size_t layer, std::size_t step) { return 1 + layer * kLayerSize + step; }
    /// Before `steps[position]`, which starts a layer.
    void insertLayer(std::size_t position);
    /// Between `steps[position]` and all its users.
    void insertAfter(std::size_t position, std::string op);
    /// Their users then read what the first of them read first.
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
