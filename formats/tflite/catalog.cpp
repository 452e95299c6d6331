#include "formats/tflite/catalog.h"

#include "formats/common/rules/catalog.h"
#include "formats/tflite/rules/rows.h"

#include <array>

namespace netlens::tflite {
namespace {

constexpr std::string_view kLstmInputs =
    "input input_to_input_weights:inputWeights input_to_forget_weights:inputWeights input_to_cell_weights:inputWeights "
    "input_to_output_weights:inputWeights recurrent_to_input_weights:stateWeights "
    "recurrent_to_forget_weights:stateWeights recurrent_to_cell_weights:stateWeights "
    "recurrent_to_output_weights:stateWeights cell_to_input_weights:peepholes cell_to_forget_weights:peepholes "
    "cell_to_output_weights:peepholes input_gate_bias:bias forget_gate_bias:bias cell_bias:bias output_gate_bias:bias "
    "projection_weights:matrix projection_bias:bias output_state:initial_h cell_state:initial_c "
    "input_layer_norm:gain forget_layer_norm:gain cell_layer_norm:gain output_layer_norm:gain";
constexpr std::string_view kWindowOptions =
    "padding:auto_pad fused_activation_function:activation dilation_w_factor:dilation dilation_h_factor:dilation "
    "filter_width:kernel filter_height:kernel";
constexpr std::string_view kActivationOption = "fused_activation_function:activation";

/// Options that the operands' shapes and types show anyway, or that only pick a kernel.
constexpr std::string_view kHarmless =
    "depth_multiplier pot_scale_int16 asymmetric_quantize_inputs quantized_bias_type weights_format=DEFAULT new_shape "
    "values_count num num_splits *_data_type out_type fused_activation_function=NONE";

constexpr auto kManualRows = std::to_array<glossary::ManualRow>({
    {"CONV_2D DEPTHWISE_CONV_2D CONV_3D", "input filter bias", "", kWindowOptions},
    {"TRANSPOSE_CONV CONV_3D_TRANSPOSE", "output_shape filter input bias", "", kWindowOptions, "ConvTranspose"},
    {"Convolution2DTransposeBias", "input filter bias", "", "", "ConvTranspose"},
    {"FULLY_CONNECTED", "input weights:matrix bias", "", "fused_activation_function:activation keep_num_dims:keepdims"},
    {"BATCH_MATMUL", "x:first y:second"},
    {"LSTM UNIDIRECTIONAL_SEQUENCE_LSTM", kLstmInputs, "", "cell_clip:clip proj_clip:clip", "LSTM"},
    {"RNN UNIDIRECTIONAL_SEQUENCE_RNN",
     "input weights:inputWeights recurrent_weights:stateWeights bias hidden_state:initial_h", "", kActivationOption,
     "RNN"},
    {"EMBEDDING_LOOKUP", "indices table", "", "", "Embedding"},
    {"MAX_POOL_2D AVERAGE_POOL_2D", "input", "", kWindowOptions},
    {"L2_POOL_2D", "input", "", kWindowOptions, "Pooling"},
    {"RESIZE_BILINEAR RESIZE_NEAREST_NEIGHBOR", "input size:shape"},
    {"ADD SUB MUL DIV POW MAXIMUM MINIMUM FLOOR_DIV FLOOR_MOD EQUAL NOT_EQUAL LESS LESS_EQUAL GREATER GREATER_EQUAL "
     "LOGICAL_AND LOGICAL_OR",
     "x:first y:second", "", kActivationOption},
    {"SELECT SELECT_V2", "condition x:ifTrue y:ifFalse", "", "", "Where"},
    {"ADD_N PACK", "inputs*", "", "values_count:operandCount"},
    {"CONCATENATION", "inputs*", "", kActivationOption, "Concat"},
    {"LOGISTIC", "input", "", "", "Sigmoid"},
    {"RELU_N1_TO_1 RELU_0_TO_1", "input", "", "", "Clip"},
    {"PRELU LEAKY_RELU", "input alpha:slope"},
    {"SOFTMAX", "input", "", "beta:coefficient"},
    {"L2_NORMALIZATION", "input", "", "", "L2Normalize"},
    {"LOCAL_RESPONSE_NORMALIZATION", "input", "", "", "LRN"},
    {"MEAN", "input axes", "", "", "ReduceMean"},
    {"SUM", "input axes", "", "", "ReduceSum"},
    {"REDUCE_MAX REDUCE_MIN REDUCE_PROD REDUCE_ANY REDUCE_ALL", "input axes"},
    {"ARG_MAX ARG_MIN CUMSUM EXPAND_DIMS", "input axis"},
    {"TOPK_V2", "input k", "values indices:positions", "", "TopK"},
    {"RESHAPE BROADCAST_TO", "input shape"},
    {"TRANSPOSE", "input perm"},
    {"SPLIT", "axis input", "outputs*", "num_splits:num_outputs"},
    {"SPLIT_V", "input size_splits axis", "outputs*", "num_splits:num_outputs"},
    {"UNPACK", "input", "outputs*", "num:num_outputs"},
    {"SLICE", "input begin size:shape"},
    {"STRIDED_SLICE", "input begin end strides:step"},
    {"GATHER GATHER_ND", "input indices"},
    {"PAD PADV2 MIRROR_PAD", "input paddings:beginsAndEnds constant_value", "", "mode:border", "Pad"},
    {"TILE", "input multiples:repeats"},
    {"FILL", "shape value:fill"},
    {"RANGE", "start limit delta"},
    {"WHERE", "condition", "", "", "NonZero"},
    {"IF", "condition inputs*", "outputs*"},
    {"WHILE STABLEHLO_WHILE", "inputs*:carried", "outputs*:loopResults", "", "While"},
});

} // namespace

glossary::Manual manual() {
    return {kManualRows};
}

OperatorInfo operatorInfo(std::string_view name) {
    static const ops::OperatorTable kTable({layerRows(), elementRows(), layoutRows(), controlRows()}, Spelling::Exact,
                                           kHarmless);
    return rules::describeOperator<manual>(kTable, name);
}

} // namespace netlens::tflite
