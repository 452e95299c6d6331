#include "formats/keras/catalog.h"

#include "core/base/words.h"
#include "formats/common/rules/catalog.h"
#include "formats/keras/rules/rows.h"

#include <array>

namespace netlens::keras {
namespace {

constexpr std::string_view kLayerSettings =
    "kernel:filter depthwise_kernel:filter pointwise_kernel:filter filters:num_output padding:auto_pad "
    "dilation_rate:dilation use_bias:has_bias pool_size:kernel_size data_format:channels_last";

constexpr auto kManualRows = std::to_array<glossary::ManualRow>({
    {"Dense", "", "", "kernel:matrix units:num_output use_bias:has_bias", "MatMul"},
    {"EinsumDense", "", "", "kernel:matrix", "Einsum"},
    {"Conv1D Conv2D Conv3D", "", "", kLayerSettings},
    {"Conv1DTranspose Conv2DTranspose Conv3DTranspose", "", "", kLayerSettings, "ConvTranspose"},
    {"DepthwiseConv1D DepthwiseConv2D SeparableConv1D SeparableConv2D", "", "", kLayerSettings, "DepthwiseConv"},
    {"MaxPooling*", "", "", kLayerSettings, "MaxPool"},
    {"AveragePooling*", "", "", kLayerSettings, "AvgPool"},
    {"GlobalMaxPooling*", "", "", "", "GlobalMaxPool"},
    {"GlobalAveragePooling*", "", "", "", "GlobalAveragePool"},
    {"UpSampling* Resizing", "", "", "size:factors", "Resize"},
    {"ZeroPadding*", "", "", "padding:beginsAndEnds", "Pad"},
    {"Cropping* GetItem SlicingOpLambda", "", "", "", "Slice"},
    {"BatchNormalization LayerNormalization GroupNormalization", "", "",
     "beta:shift moving_mean:mean moving_variance:variance"},
    {"Embedding", "", "", "embeddings:table"},
    {"LSTM GRU", "", "", "kernel:inputWeights recurrent_kernel:stateWeights units:hidden_size use_bias:has_bias"},
    {"SimpleRNN Bidirectional", "", "", "kernel:inputWeights recurrent_kernel:stateWeights units:hidden_size", "RNN"},
    {"MultiHeadAttention GroupedQueryAttention GroupQueryAttention", "query value:mixed key", "", "",
     "ProjectedAttention"},
    {"Concatenate", "", "", "input:operands", "Concat"},
    {"Subtract", "", "", "", "Sub"},
    {"Multiply", "", "", "", "Mul"},
    {"Average", "", "", "", "MeanOfOperands"},
    {"*Dropout SpatialDropout*", "", "", "rate:ratio", "Dropout"},
});

const ops::OperatorTable& layerTable() {
    // Besides those of training, the harmless settings are those that the weights' shapes or the overload show anyway.
    static const std::string kHarmless = std::string(kTrainingSettings) +
                                         " units filters use_bias center scale depth_multiplier input_dim output_dim "
                                         "activation function shared_axes rate node_def constants groups=1";
    static const ops::OperatorTable kTable({layerRows(), elementRows(), layoutRows()}, Spelling::Exact, kHarmless);
    return kTable;
}

} // namespace

glossary::Manual manual() {
    return {kManualRows};
}

OperatorInfo operatorInfo(std::string_view name) {
    return rules::describeOperator<manual>(layerTable(), name);
}

bool isBuiltinName(std::string_view className) {
    constexpr std::string_view kWithoutRows =
        "InputLayer Sequential Functional Model Lambda TFOpLambda TensorFlowOpLayer InstanceMethod InstanceProperty "
        "ClassMethod Attention GroupQueryAttention Merge AddLoss AddMetric HashedCrossing SpectralNormalization "
        "RandomHeight RandomWidth";
    return layerTable().find(className, 0) != nullptr || matchesAnyWord(kWithoutRows, className);
}

std::string nameOfArgument(std::string_view className, std::size_t place) {
    const glossary::ManualRow* row = className.ends_with("Attention") ? manual().find(className).row : nullptr;
    const std::vector<glossary::ManualWord> names = glossary::parseWords(row != nullptr ? row->inputs : "", 0);
    return place < names.size() ? std::string(names[place].name) : place == 0 ? "input" : fmt::format("input{}", place);
}

} // namespace netlens::keras
