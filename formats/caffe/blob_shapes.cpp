#include "formats/caffe/blob_shapes.h"

#include "core/operations/rules.h"

namespace netlens::caffe {
namespace {

std::vector<ops::Sizes> blobShapes(const ops::Call& call) {
    using namespace ops;
    const auto withBias = [](const Fact& weight, const Fact& bias) {
        return bias.isNone() ? std::vector<Sizes>{weight.asShape()}
                             : std::vector<Sizes>{weight.asShape(), bias.asShape()};
    };
    const std::optional<Operation> operation = operationOf(call);
    const Operation* op = operation ? &*operation : nullptr;
    if (const auto* convolution = std::get_if<Convolution>(op)) return withBias(convolution->filter, convolution->bias);
    if (const auto* linear = std::get_if<Linear>(op)) return withBias(linear->weight, linear->bias);
    if (const auto* embedding = std::get_if<Gather>(op))
        return withBias(embedding->input,
                        call.flag("bias_term", true) ? tensorFact({}, Sizes{call.number("num_output")}) : noneFact());

    const std::string_view type = call.op().name;
    const Sizes channels{sizeAt(call.input(0).asShape(), call.integer("axis", 1))};
    if (type == "BatchNorm") return {channels, channels, {1}};
    if (type == "PReLU" || type == "Normalize")
        return {call.flag("channel_shared", type == "Normalize") ? Sizes() : channels};
    if (type == "LSTM" || call.integer("num_axes", 1) != 1) return {};
    return std::vector<Sizes>(call.flag("bias_term") ? 2 : 1, channels);
}

} // namespace

std::vector<Tensor> expectedBlobs(const shapes::Call& layer) {
    const auto blobs = shapes::ifKnown([&] {
        std::vector<Tensor> tensors;
        for (const ops::Sizes& shape : blobShapes(layer)) {
            Tensor& tensor = tensors.emplace_back(Tensor{.dtype = shapes::kFloat32});
            for (const ops::Int& size : shape) tensor.shape.push_back(std::max<std::int64_t>(size.value(), 0));
        }
        return tensors;
    });
    return blobs.value_or(std::vector<Tensor>());
}

} // namespace netlens::caffe
