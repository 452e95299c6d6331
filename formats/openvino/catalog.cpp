#include "formats/openvino/catalog.h"

#include "formats/common/rules/catalog.h"
#include "formats/openvino/rules/rules.h"

#include <array>

namespace netlens::openvino {
namespace {

constexpr std::string_view kWindowWords = "pads_begin:pads pads_end:pads rounding_type:round_mode output:num_output";

constexpr auto kManualRows = std::to_array<glossary::ManualRow>({
    {"Convolution GroupConvolution", "input filters:filter", "output", kWindowWords, "Conv"},
    {"ConvolutionBackpropData GroupConvolutionBackpropData Deconvolution", "input filters:filter output_shape",
     "output", kWindowWords, "ConvTranspose"},
    {"MatMul", "A B:second", "output", "transpose_a=false transpose_b=false"},
    {"FullyConnected", "input", "output", "weights:matrix biases:bias out-size:num_output"},
    {"ScaleShift", "input", "output", "weights:channelFactors biases:shift", "AffineChannel"},
    {"ScaledDotProductAttention", "query key value:mixed attention_mask:attn_mask scale:scoreFactor", "output",
     "causal:is_causal", "Attention"},
    {"LSTMCell", "X H:initial_h C:initial_c W:inputWeights R:stateWeights B:bias", "Ho Co:lastCell", "", "LSTM"},
    {"GRUCell", "X H:initial_h W:inputWeights R:stateWeights B:bias", "Ho", "", "GRU"},
    {"RNNCell", "X H:initial_h W:inputWeights R:stateWeights B:bias", "Ho", "", "RNN"},
    {"LSTMSequence", "X H:initial_h C:initial_c lengths W:inputWeights R:stateWeights B:bias",
     "Y:states Ho:lastState Co:lastCell", "", "LSTM"},
    {"GRUSequence", "X H:initial_h lengths W:inputWeights R:stateWeights B:bias", "Y:states Ho:lastState", "", "GRU"},
    {"RNNSequence", "X H:initial_h lengths W:inputWeights R:stateWeights B:bias", "Y:states Ho:lastState", "", "RNN"},
    {"MaxPool AvgPool Pooling", "input", "output indices:positions", kWindowWords},
    {"Interpolate", "image:input sizes", "output", "mode:interpolation", "Resize"},
    {"BatchNormInference", "data gamma beta:shift mean variance", "output", "", "BatchNorm"},
    {"MVN", "data axes", "output", "", "LayerNorm"},
    {"NormalizeL2", "data axes", "output", "", "L2Normalize"},
    {"GroupNormalization", "data scale:gain bias:shift", "output"},
    {"Relu Sigmoid Tanh Gelu Swish Mish Clamp Exp Log Sqrt Abs Negative Erf Floor Sin Cos SoftMax LogSoftmax SoftPlus",
     "input", "output"},
    {"Elu", "input", "output", "alpha:coefficient"},
    {"PRelu", "data slope", "output"},
    {"HSwish", "input", "output", "", "HardSwish"},
    {"HSigmoid", "input", "output", "", "HardSigmoid"},
    {"Add Maximum Minimum Equal NotEqual Less LessEqual Greater GreaterEqual FloorMod", "A B:second", "output",
     "auto_broadcast:broadcast"},
    {"Subtract", "A B:second", "output", "auto_broadcast:broadcast", "Sub"},
    {"Multiply", "A B:second", "output", "auto_broadcast:broadcast", "Mul"},
    {"Divide", "A B:second", "output", "auto_broadcast:broadcast", "Div"},
    {"Power", "A B:exponent", "output", "auto_broadcast:broadcast", "Pow"},
    {"Select", "condition then:ifTrue else:ifFalse", "output"},
    {"ReduceSum ReduceMean ReduceProd ReduceMax ReduceMin ReduceL1 ReduceL2 Squeeze Unsqueeze", "data axes", "output"},
    {"Convert", "input", "output", "destination_type:dtype", "Cast"},
    {"FakeQuantize", "input input_low:min input_high:max output_low:min output_high:max", "output"},
    {"Reshape", "data shape:newShape", "output"},
    {"Transpose", "data order:perm", "output"},
    {"Broadcast", "data target_shape:shape axes", "output", "", "Expand"},
    {"ShapeOf", "input", "output", "output_type:dtype", "Shape"},
    {"Range", "start stop:end step", "output"},
    {"Concat Einsum Eltwise", "inputs*", "output"},
    {"Split", "data axis", "outputs*", "num_splits:num_outputs"},
    {"VariadicSplit", "data axis split_lengths:split", "outputs*", "", "Split"},
    {"Slice StridedSlice", "data start stop:end step axes", "output"},
    {"Gather", "data indices axis", "output"},
    {"Pad", "data pads_begin:pads pads_end:pads pad_value:fill", "output", "pad_mode:border"},
    {"Tile", "data repeats", "output"},
    {"If", "condition inputs*", "outputs*"},
    {"Loop", "trip_count:tripCount condition inputs*", "outputs*"},
    {"TensorIterator", "inputs*", "outputs*", "", "Scan"},
});

} // namespace

glossary::Manual manual() {
    return {kManualRows, Spelling::Loose};
}

OperatorInfo operatorInfo(std::string_view name) {
    static const ops::OperatorTable kTable(
        {layerRows(), tensorRows(), layers::functionRows()}, Spelling::Loose,
        "auto_broadcast=numpy auto_broadcast=none m_pythondiv output_type index_element_type output out-size kernel "
        "num_splits pads_begin pads_end operation pool-method type cube_coeff nearest_mode exclude-pad");
    return rules::describeOperator<manual>(kTable, name);
}

} // namespace netlens::openvino
