#include "formats/common/torch/rules/common.h"

#include <algorithm>

// Normalization, embeddings, recurrent layers and spectra.
namespace netlens::torch::rules {
namespace {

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

Fact embedding(const Call& call) {
    const Fact table = call.arg("weight");
    return tensorFact(table.dtype, joined(call.shape("indices"), sizesFrom(table.asShape(), 1)));
}

Fact quantizedEmbedding(const Call& call) {
    return tensorFact(kFloat32, embedding(call).shape);
}

Fact embeddingBag(const Call& call) {
    const Fact table = call.arg("weight");
    const Int bags = sizeAt(call.shape("offsets"), 0) - (call.flag("include_last_offset") ? 1 : 0);
    return listFact({tensorFact(table.dtype, Sizes{bags, sizeAt(table.asShape(), 1)}), {}, {}, {}});
}

Fact recurrentInput(const Call& call) {
    return call.arg(firstNamed(call, {"input", "data"}));
}

/// The new states have the types of the old: one, or an LSTM's two.
Facts nextStates(const Call& call) {
    Facts states = call.list("hx");
    for (Fact& state : states) state = tensorFact(state.dtype, state.shape);
    return states;
}

Fact recurrentLayer(const Call& call) {
    const Fact input = recurrentInput(call);
    Facts results = nextStates(call);
    const Int width = sizeAt(results.at(0).asShape(), -1) * (call.flag("bidirectional") ? 2 : 1);
    results.insert(results.begin(), tensorFact(input.dtype, withSize(input.asShape(), -1, width)));
    return listFact(std::move(results));
}

Fact recurrentCell(const Call& call) {
    Facts states = nextStates(call);
    return states.size() == 1 ? states.front() : listFact(std::move(states));
}

/// Each step of each sequence goes once through every matrix.
Int recurrentFlops(const Call& call) {
    Int terms = 0;
    for (const std::string_view name : {"params", "w_ih", "w_hh"}) {
        for (const Fact& weight : call.valuesIn(name)) {
            if (weight.asShape().size() == 2) terms = terms + product(weight.asShape());
        }
    }
    if (terms.is(0)) throw Undecided();
    return productFlops(sizesBetween(recurrentInput(call).asShape(), 0, -1), terms);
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
    const Window window{length, call.number("hop_length", floorDivide(length, 4)),
                        centred ? floorDivide(length, 2) * 2 : 0};
    const Sizes shape =
        joined(sizesBetween(input.asShape(), 0, -1), {call.flag("onesided", true) ? floorDivide(length, 2) + 1 : length,
                                                      window.places(sizeAt(input.asShape(), -1))});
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

RuleRows layerRules() {
    return {
        {"batch_norm layer_norm group_norm instance_norm rms_norm renorm quantized::batch_norm "
         "quantized::batch_norm_relu quantized::batch_norm1d_relu quantized_batch_norm logcumsumexp "
         "quantized::batch_norm1d quantized::batch_norm2d quantized::batch_norm2d_relu quantized::batch_norm3d "
         "quantized::batch_norm3d_relu quantized::layer_norm quantized::group_norm quantized::instance_norm",
         {sameType}},
        {"native_layer_norm", {nativeLayerNorm}},
        {"native_batch_norm _native_batch_norm_legit _native_batch_norm_legit_no_training", {nativeBatchNorm}},
        {"_native_batch_norm_legit_functional", {functionalBatchNorm}},
        {"native_group_norm", {nativeGroupNorm}},
        {"_weight_norm", {weightNorm}},
        {"glu", {gatedLinearUnit}},
        {"embedding", {embedding}},
        {"quantized::embedding_byte quantized::embedding_4bit", {quantizedEmbedding}},
        {"embedding_bag _embedding_bag _embedding_bag_forward_only", {embeddingBag}},
        {"lstm gru rnn_tanh rnn_relu quantized_lstm quantized_gru", {recurrentLayer, recurrentFlops}},
        {"lstm_cell gru_cell rnn_tanh_cell rnn_relu_cell quantized::quantized_lstm_cell_dynamic "
         "quantized::quantized_gru_cell_dynamic quantized::quantized_rnn_relu_cell_dynamic "
         "quantized::quantized_rnn_tanh_cell_dynamic quantized_lstm_cell quantized_gru_cell quantized_rnn_relu_cell "
         "quantized_rnn_tanh_cell",
         {recurrentCell, recurrentFlops}},
        {"stft", {shortTimeSpectrum}},
        {"fft_fft fft_ifft fft_rfft fft_irfft", {spectrum}},
    };
}

} // namespace netlens::torch::rules
