#include "formats/coreml/catalog.h"

#include "core/base/words.h"
#include "formats/common/rules/catalog.h"
#include "formats/coreml/network/rules.h"
#include "formats/coreml/program/rules.h"

#include <array>

namespace netlens::coreml {
namespace {

/// Settings that the weights' shapes, the results or the overload show anyway.
constexpr std::string_view kHarmlessInLayers =
    "*Channels channels has* *Dimension type mode=SUM mode=AVG mode=PROD mode=MAX mode=MIN nOutputs numSplits shape "
    "instanceNormalization computeMeanVar epsilon";
constexpr std::string_view kHarmlessInPrograms = "dtype output_dtype num_splits validate_indices epsilon";

constexpr std::string_view kWindowSettings =
    "kernelSize:kernel kernel_sizes:kernel dilationFactor:dilation nGroups:groups outputChannels:num_output "
    "hasBias:has_bias isDeconvolution:transposed pad:beginsAndEnds pad_type:auto_pad same:auto_pad valid:auto_pad "
    "globalPooling:global_pooling type:variant weights:filter weight:filter";

constexpr auto kManualRows = std::to_array<glossary::ManualRow>({
    {"convolution conv conv_transpose pooling max_pool avg_pool", "", "", kWindowSettings},
    {"convolution3d", "", "", kWindowSettings, "Conv"},
    {"innerProduct linear", "", "", "weights:matrix weight:matrix outputChannels:num_output hasBias:has_bias"},
    {"batchedMatmul matmul", "", "", "y:second weights:matrix", "MatMul"},
    {"scaled_dot_product_attention", "", "", "value:mixed", "Attention"},
    {"batchnorm batch_norm layer_norm instance_norm layerNormalization", "", "", "beta:shift"},
    {"uniDirectionalLSTM biDirectionalLSTM lstm", "", "", "", "LSTM"},
    {"simpleRecurrent", "", "", "", "RNN"},
    {"embeddingND", "", "", "weights:table", "Embedding"},
    {"scale", "", "", "scale:channelFactors bias:shift", "AffineChannel"},
    {"add sub mul real_div pow maximum minimum", "", "", "y:second"},
    {"addBroadcastable", "", "", "", "Add"},
    {"subtractBroadcastable", "", "", "", "Sub"},
    {"multiply multiplyBroadcastable", "", "", "", "Mul"},
    {"divideBroadcastable", "", "", "", "Div"},
    {"softmaxND", "", "", "", "Softmax"},
    {"concatND", "", "", "", "Concat"},
    {"splitND", "", "", "", "Split"},
    {"reshapeStatic reshapeDynamic reshapeLike rankPreservingReshape", "", "", "targetShape:shape", "Reshape"},
    {"sliceStatic sliceDynamic slice_by_index slice_by_size", "", "", "", "Slice"},
    {"padding constantPad", "", "", "", "Pad"},
    {"upsample_bilinear upsample_nearest_neighbor", "", "", "", "Resize"},
    {"branch cond", "", "", "", "If"},
    {"while_loop", "", "", "loop_vars:carried", "While"},
});

const ops::OperatorTable& operationTable() {
    static const ops::OperatorTable kOperations({program_rules::layerRows(), program_rules::tensorRows()},
                                                Spelling::Exact, kHarmlessInPrograms);
    return kOperations;
}

} // namespace

bool isDefinedOperation(std::string_view name) {
    return operationTable().find(name, 0) != nullptr ||
           matchesAnyWord("const conv_quantized crop gather_nd non_zero one_hot topk", name);
}

glossary::Manual manual() {
    return {kManualRows};
}

OperatorInfo operatorInfo(std::string_view name, std::int64_t version) {
    if (version == kProgramVersion) return rules::describeOperator<manual>(operationTable(), name);
    static const ops::OperatorTable kLayers(
        {layer_rules::weightedRows(), layer_rules::elementRows(), layer_rules::layoutRows()}, Spelling::Exact,
        kHarmlessInLayers);
    return rules::describeOperator<manual>(kLayers, name);
}

} // namespace netlens::coreml
