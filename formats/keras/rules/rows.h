#pragma once

#include "core/operations/names.h"
#include "formats/common/rules/tensors.h"

// Keras's layers as neutral operations. Rows name layers and the classes of `keras.ops`. "*.NAME" is a function that an
// `Activation`, a `TFOpLambda` or a `TensorFlowOpLayer` names.
namespace netlens::keras {

[[nodiscard]] ops::OperatorRows layerRows();
[[nodiscard]] ops::OperatorRows elementRows();
[[nodiscard]] ops::OperatorRows layoutRows();

/// A layer's `activation` setting.
[[nodiscard]] std::vector<ops::Fusion> fusedActivation(const ops::Call& call);

[[nodiscard]] inline bool hasChannelsLast(const ops::Call& call) {
    return call.text("data_format") != "channels_first";
}

/// The 2 of `Conv2D` and `Conv2DTranspose`.
[[nodiscard]] inline std::size_t imageAxesOf(const ops::Call& call) {
    return call.op().name.at(call.op().name.find_first_of("123")) - '0';
}

/// One number for each axis of the image, which a setting may give as one for all.
[[nodiscard]] inline ops::Sizes forEachImageAxis(const ops::Call& call, std::string_view name,
                                                 const ops::Sizes& fallback = {1}) {
    const ops::Sizes sizes = call.ints(name, fallback);
    return sizes.size() == 1 ? ops::Sizes(imageAxesOf(call), sizes[0]) : sizes;
}

} // namespace netlens::keras
