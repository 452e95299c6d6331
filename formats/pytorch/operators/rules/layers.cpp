#include "formats/pytorch/operators/rules/common.h"

#include <algorithm>

// Normalization, embeddings, recurrent layers and spectra.
namespace netlens::torch::rules {
namespace {

Normalization normalization(const Call& call) {
    const Fact normalized = call.arg("normalized_shape");
    return {.function = functionOf(call),
            .input = self(call),
            .scale = call.arg("weight"),
            .bias = call.arg("bias"),
            .mean = call.arg("running_mean", call.arg("mean")),
            .variance = call.arg("running_var", call.arg("var")),
            .epsilon = call.arg("eps", functionOf(call) == Function::RmsNorm ? Fact() : realFact(1e-5)),
            .axis = normalized.isNone() ? 1
                    : normalized.items  ? -std::ssize(*normalized.items)
                                        : Int(),
            .groups = call.number("num_groups", call.number("group"))};
}

/// A normalization's result with its mean and deviation. For half precision their dtype depends on the device.
Fact withStatistics(const Call& call, const Sizes& shape) {
    const Fact statistic = tensorFact(self(call).dtype == kFloat32 ? kFloat32 : DType(), shape);
    return listFact({sameType(call), statistic, statistic});
}

Fact nativeLayerNorm(const Call& call) {
    Sizes shape = self(call).asShape();
    const std::size_t count = call.arg("normalized_shape").asInts().size();
    require(count <= shape.size());
    std::fill_n(shape.rbegin(), count, 1);
    return withStatistics(call, shape);
}

Fact nativeBatchNorm(const Call& call) {
    // Outside training the statistics are empty on some devices.
    return withStatistics(call, {call.flag("training") ? sizeAt(self(call).asShape(), 1) : Int()});
}

Fact functionalBatchNorm(const Call& call) {
    Facts results = nativeBatchNorm(call).asItems();
    for (const std::string_view name : {"running_mean", "running_var"}) {
        results.push_back(tensorFact(call.arg(name).dtype, call.arg(name).shape));
    }
    return listFact(std::move(results));
}

Fact nativeGroupNorm(const Call& call) {
    return withStatistics(call, {call.number("N"), call.number("group")});
}

Fact weightNorm(const Call& call) {
    return tensorFact(call.arg("v").dtype, call.arg("v").shape);
}

Fact gatedLinearUnit(const Call& call) {
    const Sizes shape = self(call).asShape();
    const std::int64_t axis = call.integer("dim", -1);
    return likeSelf(call, withSize(shape, axis, floorDivide(sizeAt(shape, axis), 2)));
}

Gather embedding(const Call& call) {
    return {call.arg("weight"), call.arg("indices")};
}

Fact quantizedEmbedding(const Call& call) {
    return tensorFact(kFloat32, resultOf(embedding(call)).shape);
}

Fact embeddingBag(const Call& call) {
    const Fact table = call.arg("weight");
    const Int bags = sizeAt(call.shape("offsets"), 0) - (call.flag("include_last_offset") ? 1 : 0);
    return listFact({tensorFact(table.dtype, Sizes{bags, sizeAt(table.asShape(), 1)}), {}, {}, {}});
}

Recurrent recurrent(const Call& call) {
    Recurrent op{.input = call.arg(firstNamed(call, {"input", "data"})),
                 .states = ifKnown([&] { return call.list("hx"); }),
                 .directions = call.number("bidirectional", 0) + 1,
                 .singleStep = !call.has("params")};
    // Biases and a quantizer's tables come among the matrices.
    for (const std::string_view name : {"params", "w_ih", "w_hh"}) {
        for (Fact& weight : call.valuesIn(name)) {
            if (!weight.shape || weight.shape->size() == 2) op.matrices.push_back(std::move(weight));
        }
    }
    return op;
}

DType complexFor(const DType& dtype) {
    return realFor(dtype) == kFloat32 ? dtypeNamed("complex64") : DType();
}

Fact shortTimeSpectrum(const Call& call) {
    const Fact input = self(call);
    if (!isFloating(input.dtype) || call.given("align_to_window")) throw Undecided();
    const Int length = call.number("n_fft");
    // Only the overload that has `center` pads; Python's `torch.stft` pads first and calls the other.
    const bool centred = call.flag("center", call.op().overload == "center");
    const Int padding = centred ? floorDivide(length, 2) : 0;
    const Window window{length, call.number("hop_length", floorDivide(length, 4)), padding, padding};
    const Sizes shape =
        joined(sizesBetween(input.asShape(), 0, -1), {call.flag("onesided", true) ? floorDivide(length, 2) + 1 : length,
                                                      window.positions(sizeAt(input.asShape(), -1))});
    return call.flag("return_complex") ? tensorFact(complexFor(input.dtype), shape)
                                       : tensorFact(input.dtype, joined(shape, {2}));
}

Fact spectrum(const Call& call) {
    const Fact input = self(call);
    const std::int64_t axis = call.integer("dim", -1);
    const Int size = sizeAt(input.asShape(), axis);
    if (call.op().name.ends_with("irfft")) {
        return tensorFact(realFor(floatingFor(input.dtype)),
                          withSize(input.asShape(), axis, call.number("n", (size - 1) * 2)));
    }
    const Int length = call.number("n", size);
    return tensorFact(
        complexFor(input.dtype),
        withSize(input.asShape(), axis, call.op().name.ends_with("rfft") ? floorDivide(length, 2) + 1 : length));
}

} // namespace

OperatorRows layerRules() {
    using enum Function;
    const OperatorRules batchNorm = inferredAs<normalization>(BatchNorm);
    const OperatorRules layerNorm = inferredAs<normalization>(LayerNorm);
    const OperatorRules groupNorm = inferredAs<normalization>(GroupNorm);
    const OperatorRules instanceNorm = inferredAs<normalization>(InstanceNorm);
    return {
        {"batch_norm", batchNorm},
        {"native_batch_norm _native_batch_norm_legit _native_batch_norm_legit_no_training",
         batchNorm.withShape(nativeBatchNorm)},
        {"_native_batch_norm_legit_functional", batchNorm.withShape(functionalBatchNorm)},
        {"quantized_batch_norm quantized::batch_norm*", batchNorm.asFused()},
        {"layer_norm", layerNorm},
        {"native_layer_norm", layerNorm.withShape(nativeLayerNorm)},
        {"quantized::layer_norm", layerNorm.asFused()},
        {"group_norm", groupNorm},
        {"native_group_norm", groupNorm.withShape(nativeGroupNorm)},
        {"quantized::group_norm", groupNorm.asFused()},
        {"instance_norm", instanceNorm},
        {"quantized::instance_norm", instanceNorm.asFused()},
        {"rms_norm", inferredAs<normalization>(RmsNorm)},
        {"renorm logcumsumexp", {sameType}},
        {"_weight_norm", {weightNorm}},
        {"glu", {gatedLinearUnit}},
        {"embedding", inferredAs<embedding>().inCategory(Category::Embedding)},
        {"quantized::embedding_byte quantized::embedding_4bit", {quantizedEmbedding}},
        {"embedding_bag _embedding_bag _embedding_bag_forward_only", {embeddingBag}},
        {"lstm gru rnn_tanh rnn_relu lstm_cell gru_cell rnn_tanh_cell rnn_relu_cell", inferredAs<recurrent>()},
        {"quantized_lstm quantized_gru quantized_lstm_cell quantized_gru_cell quantized_rnn_relu_cell "
         "quantized_rnn_tanh_cell quantized::quantized_lstm_cell_dynamic quantized::quantized_gru_cell_dynamic "
         "quantized::quantized_rnn_relu_cell_dynamic quantized::quantized_rnn_tanh_cell_dynamic",
         inferredAs<recurrent>().asFused()},
        {"stft", {shortTimeSpectrum}},
        {"fft_fft fft_ifft fft_rfft fft_irfft", {spectrum}},
    };
}

} // namespace netlens::torch::rules
