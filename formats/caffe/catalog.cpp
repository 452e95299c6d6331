#include "formats/caffe/catalog.h"

#include "formats/caffe/rules.h"
#include "formats/caffe/schema.h"
#include "formats/common/layers/attributes.h"
#include "formats/common/layers/text.h"
#include "formats/common/rules/catalog.h"

#include <array>

namespace netlens::caffe {
namespace {

constexpr std::string_view kWindowWords = "weight:filter pad_h:pads pad_w:pads pad=0 stride=1 bias_term=true group=1";

constexpr auto kManualRows = std::to_array<glossary::ManualRow>({
    {"Convolution Deconvolution", "input", "output", kWindowWords},
    {"ConvolutionDepthwise DepthwiseConvolution", "input", "output", kWindowWords, "DepthwiseConv"},
    {"InnerProduct", "input", "output", "weight:matrix axis:firstAxis=1 bias_term=true"},
    {"Embed", "indices", "output", "weight:table", "Embedding"},
    {"Pooling", "input", "output", "pool:variant=MAX pad=0 stride=1 round_mode=CEIL"},
    {"BatchNorm", "input", "output", "eps=1e-05"},
    {"Scale", "input scale:channelFactors", "output", "bias:shift axis=1 bias_term=false", "AffineChannel"},
    {"Bias", "input bias", "output", "axis=1"},
    {"LRN", "input", "output", "local_size:kernel=5 alpha:coefficient=1 beta:exponent=0.75"},
    {"Normalize", "input", "output", "scale:channelFactors", "L2Normalize"},
    {"ReLU ReLU6 PReLU ELU Sigmoid TanH Swish Clip Softmax Flatten Reshape Permute Tile ArgMax Reduction Upsample "
     "Interp ShuffleChannel",
     "input", "output"},
    {"Dropout", "input", "output", "dropout_ratio:ratio=0.5"},
    {"Eltwise", "inputs*", "output", "operation:variant=SUM coeff:addendFactor"},
    {"Concat", "inputs*", "output", "axis=1"},
    {"Slice", "input", "outputs*", "axis=1", "Split"},
    {"Crop", "input reference:like", "output", "axis:firstAxis=2 offset:start=0"},
    {"*Loss Accuracy", "inputs*", "output", "", "Loss"},
    {"DetectionOutput PriorBox", "inputs*", "output"},
});

} // namespace

glossary::Manual manual() {
    return {kManualRows};
}

OperatorInfo operatorInfo(std::string_view name) {
    static const std::string kHarmless = fmt::format(
        "{} num_output input_dim bias_term channel_shared pool operation use_global_stats", kTrainingSettings);
    static const ops::OperatorTable kTable({layerRows(), detectionRows(), layers::functionRows()}, Spelling::Loose,
                                           kHarmless);
    return rules::describeOperator<manual>(kTable, name);
}

std::string_view variantOf(std::string_view type, const Attributes& settings, std::size_t inputs) {
    // Text may give a choice by its word or by its number.
    const auto chosen = [&](std::string_view name, std::string_view words, std::int64_t fallback,
                            std::string_view variants) {
        const std::string_view word = layers::textOf(settings, name);
        std::int64_t index = word.empty() ? layers::integerOf(settings, name, fallback) : 0;
        while (!word.empty() && !words.empty() && takeUntil(words, ' ') != word) ++index;
        return layers::wordAt(variants, index);
    };
    if (type == "Pooling") return chosen("pool", "MAX AVE", 0, "MaxPool AvgPool");
    if (type == "Eltwise") return chosen("operation", "PROD SUM MAX", 1, "mul add max");
    if (type == "Reduction")
        return chosen("operation", "- SUM ASUM SUMSQ MEAN", 1, "- ReduceSum ReduceL1 ReduceSumSquare ReduceMean");
    if (type == "Scale" && inputs > 1) return "mul";
    return type == "ReLU" && layers::isSet(settings, "negative_slope") ? "LeakyRelu" : "";
}

std::string_view blobNames(std::string_view type) {
    if (matchesAnyWord("*Convolution ConvolutionDepthwise Deconvolution InnerProduct Embed", type))
        return "weight bias";
    if (type == "BatchNorm") return "mean variance factor";
    if (type == "Scale" || type == "Normalize") return "scale bias";
    if (type == "LSTM") return "weight_xc bias weight_hc";
    return type == "PReLU" ? "slope" : type == "Bias" ? "bias" : "";
}

} // namespace netlens::caffe
