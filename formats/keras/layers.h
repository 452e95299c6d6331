#pragma once

#include "core/io/json.h"
#include "core/model/builder.h"

namespace netlens::keras {

/// An entry of a model's configuration: a layer, a call of `keras.ops`, or a model.
struct Layer {
    Json entry;
    Json config;
    Str name;
    Str className;             ///< without its package
    std::vector<Layer> layers; ///< of a model; or the one that `TimeDistributed` wraps
    std::vector<Port> weights;
    bool isCustom = false; ///< whether its class is not Keras's own, even if it has the name of one

    [[nodiscard]] bool isModel() const { return !layers.empty() && !isWrapper(); }
    [[nodiscard]] bool isWrapper() const { return className == "TimeDistributed"; }
};

/// Reads an entry and the layers inside it, without weights. Throws `Error` if models nest too deeply.
[[nodiscard]] Layer layerOf(Json entry, ModelBuilder& builder, int depth = 0);

/// A part of a configuration as a datum. Python code in it becomes `OpaqueBytes`, with a warning that names `owner`.
[[nodiscard]] Datum settingOf(Json json, std::string_view owner, ModelBuilder& builder);

/// A layer's configuration, without its name and the layers in it.
[[nodiscard]] Attributes settingsOf(const Layer& layer, ModelBuilder& builder);

} // namespace netlens::keras
