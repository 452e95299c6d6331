#include "formats/tflite/options.h"

#include "core/base/words.h"
#include "formats/common/layers/text.h"
#include "formats/tflite/records.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace netlens::tflite {
namespace {

/// By their codes, from 0 on.
constexpr std::string_view kBuiltinNames =
    "ADD AVERAGE_POOL_2D CONCATENATION CONV_2D DEPTHWISE_CONV_2D DEPTH_TO_SPACE DEQUANTIZE EMBEDDING_LOOKUP FLOOR"
    " FULLY_CONNECTED HASHTABLE_LOOKUP L2_NORMALIZATION L2_POOL_2D LOCAL_RESPONSE_NORMALIZATION LOGISTIC "
    "LSH_PROJECTION LSTM MAX_POOL_2D MUL RELU RELU_N1_TO_1 RELU6 RESHAPE RESIZE_BILINEAR RNN SOFTMAX "
    "SPACE_TO_DEPTH SVDF TANH CONCAT_EMBEDDINGS SKIP_GRAM CALL CUSTOM EMBEDDING_LOOKUP_SPARSE PAD "
    "UNIDIRECTIONAL_SEQUENCE_RNN GATHER BATCH_TO_SPACE_ND SPACE_TO_BATCH_ND TRANSPOSE MEAN SUB DIV SQUEEZE "
    "UNIDIRECTIONAL_SEQUENCE_LSTM STRIDED_SLICE BIDIRECTIONAL_SEQUENCE_RNN EXP TOPK_V2 SPLIT LOG_SOFTMAX DELEGATE"
    " BIDIRECTIONAL_SEQUENCE_LSTM CAST PRELU MAXIMUM ARG_MAX MINIMUM LESS NEG PADV2 GREATER GREATER_EQUAL "
    "LESS_EQUAL SELECT SLICE SIN TRANSPOSE_CONV SPARSE_TO_DENSE TILE EXPAND_DIMS EQUAL NOT_EQUAL LOG SUM SQRT "
    "RSQRT SHAPE POW ARG_MIN FAKE_QUANT REDUCE_PROD REDUCE_MAX PACK LOGICAL_OR ONE_HOT LOGICAL_AND LOGICAL_NOT "
    "UNPACK REDUCE_MIN FLOOR_DIV REDUCE_ANY SQUARE ZEROS_LIKE FILL FLOOR_MOD RANGE RESIZE_NEAREST_NEIGHBOR "
    "LEAKY_RELU SQUARED_DIFFERENCE MIRROR_PAD ABS SPLIT_V UNIQUE CEIL REVERSE_V2 ADD_N GATHER_ND COS WHERE RANK "
    "ELU REVERSE_SEQUENCE MATRIX_DIAG QUANTIZE MATRIX_SET_DIAG ROUND HARD_SWISH IF WHILE NON_MAX_SUPPRESSION_V4 "
    "NON_MAX_SUPPRESSION_V5 SCATTER_ND SELECT_V2 DENSIFY SEGMENT_SUM BATCH_MATMUL "
    "PLACEHOLDER_FOR_GREATER_OP_CODES CUMSUM CALL_ONCE BROADCAST_TO RFFT2D CONV_3D IMAG REAL COMPLEX_ABS "
    "HASHTABLE HASHTABLE_FIND HASHTABLE_IMPORT HASHTABLE_SIZE REDUCE_ALL CONV_3D_TRANSPOSE VAR_HANDLE "
    "READ_VARIABLE ASSIGN_VARIABLE BROADCAST_ARGS RANDOM_STANDARD_NORMAL BUCKETIZE RANDOM_UNIFORM MULTINOMIAL "
    "GELU DYNAMIC_UPDATE_SLICE RELU_0_TO_1 UNSORTED_SEGMENT_PROD UNSORTED_SEGMENT_MAX UNSORTED_SEGMENT_SUM ATAN2 "
    "UNSORTED_SEGMENT_MIN SIGN BITCAST BITWISE_XOR RIGHT_SHIFT STABLEHLO_LOGISTIC STABLEHLO_ADD STABLEHLO_DIVIDE "
    "STABLEHLO_MULTIPLY STABLEHLO_MAXIMUM STABLEHLO_RESHAPE STABLEHLO_CLAMP STABLEHLO_CONCATENATE "
    "STABLEHLO_BROADCAST_IN_DIM STABLEHLO_CONVOLUTION STABLEHLO_SLICE STABLEHLO_CUSTOM_CALL STABLEHLO_REDUCE "
    "STABLEHLO_ABS STABLEHLO_AND STABLEHLO_COSINE STABLEHLO_EXPONENTIAL STABLEHLO_FLOOR STABLEHLO_LOG "
    "STABLEHLO_MINIMUM STABLEHLO_NEGATE STABLEHLO_OR STABLEHLO_POWER STABLEHLO_REMAINDER STABLEHLO_RSQRT "
    "STABLEHLO_SELECT STABLEHLO_SUBTRACT STABLEHLO_TANH STABLEHLO_SCATTER STABLEHLO_COMPARE STABLEHLO_CONVERT "
    "STABLEHLO_DYNAMIC_SLICE STABLEHLO_DYNAMIC_UPDATE_SLICE STABLEHLO_PAD STABLEHLO_IOTA STABLEHLO_DOT_GENERAL "
    "STABLEHLO_REDUCE_WINDOW STABLEHLO_SORT STABLEHLO_WHILE STABLEHLO_GATHER STABLEHLO_TRANSPOSE DILATE "
    "STABLEHLO_RNG_BIT_GENERATOR REDUCE_WINDOW STABLEHLO_COMPOSITE STABLEHLO_SHIFT_LEFT STABLEHLO_CBRT "
    "STABLEHLO_CASE";

constexpr std::int32_t kCustomCode = 32;

constexpr auto kOptionTypes = std::to_array<NamedType>({
    {"Padding", TypeKind::ByteEnum, "SAME VALID"},
    {"Activation", TypeKind::ByteEnum, "NONE RELU RELU_N1_TO_1 RELU6 TANH SIGN_BIT"},
    {"Type", TypeKind::ByteEnum,
     "FLOAT32 FLOAT16 INT32 UINT8 INT64 STRING BOOL INT16 COMPLEX64 INT8 FLOAT64 COMPLEX128 UINT64 RESOURCE "
     "VARIANT UINT32 UINT16 INT4 BFLOAT16 INT2 UINT4 FLOAT8_E4M3FN FLOAT8_E5M2"},
    {"Projection", TypeKind::ByteEnum, "UNKNOWN SPARSE DENSE"},
    {"WeightsFormat", TypeKind::ByteEnum, "DEFAULT SHUFFLED4x16INT8"},
    {"Kernel", TypeKind::ByteEnum, "FULL BASIC"},
    {"Combiner", TypeKind::ByteEnum, "SUM MEAN SQRTN"},
    {"Mirror", TypeKind::ByteEnum, "REFLECT SYMMETRIC"},
    {"Precision", TypeKind::IntEnum, "DEFAULT HIGH HIGHEST"},
    {"Direction", TypeKind::IntEnum,
     "STABLEHLO_COMPARISON_DIRECTION_EQ STABLEHLO_COMPARISON_DIRECTION_NE STABLEHLO_COMPARISON_DIRECTION_GE "
     "STABLEHLO_COMPARISON_DIRECTION_GT STABLEHLO_COMPARISON_DIRECTION_LE STABLEHLO_COMPARISON_DIRECTION_LT"},
    {"Comparison", TypeKind::IntEnum,
     "STABLEHLO_COMPARISON_TYPE_NOTYPE STABLEHLO_COMPARISON_TYPE_FLOAT STABLEHLO_COMPARISON_TYPE_FLOAT_TOTAL_ORDER"
     " STABLEHLO_COMPARISON_TYPE_SIGNED STABLEHLO_COMPARISON_TYPE_UNSIGNED"},
    {"Generator", TypeKind::ByteEnum, "DEFAULT PHILOX THREEFRY"},
    {"WindowFunction", TypeKind::IntEnum, "UNSUPPORTED ADD MUL MINIMUM MAXIMUM ALL ANY"},
    {"OptionsFormat", TypeKind::ByteEnum, "FLEXBUFFERS"},
});

struct OptionsRow {
    int kind;
    std::string_view fields;
};

/// The schema has two unions of options, `BuiltinOptions` and the later `BuiltinOptions2`. This is added to the kinds
/// of the second.
constexpr int kLater = 256;

/// The kinds that have fields.
constexpr auto kOptionsRows = std::to_array<OptionsRow>({
    {1, "padding:Padding stride_w stride_h fused_activation_function:Activation dilation_w_factor=1 "
        "dilation_h_factor=1 quantized_bias_type:Type"}, // Conv2D
    {2, "padding:Padding stride_w stride_h depth_multiplier fused_activation_function:Activation "
        "dilation_w_factor=1 "
        "dilation_h_factor=1"},                                                        // DepthwiseConv2D
    {3, "num_channels num_columns_per_channel:[int] embedding_dim_per_channel:[int]"}, // ConcatEmbeddings
    {4, "type:Projection"},                                                            // LSHProjection
    {5, "padding:Padding stride_w stride_h filter_width filter_height "
        "fused_activation_function:Activation"},                                      // Pool2D
    {6, "rank fused_activation_function:Activation asymmetric_quantize_inputs:bool"}, // SVDF
    {7, "fused_activation_function:Activation asymmetric_quantize_inputs:bool"},      // RNN
    {8, "fused_activation_function:Activation weights_format:WeightsFormat keep_num_dims:bool "
        "asymmetric_quantize_inputs:bool quantized_bias_type:Type"},     // FullyConnected
    {9, "beta:float"},                                                   // Softmax
    {10, "axis fused_activation_function:Activation"},                   // Concatenation
    {11, "fused_activation_function:Activation pot_scale_int16:bool=1"}, // Add
    {12, "fused_activation_function:Activation"},                        // L2Norm
    {13, "radius bias:float alpha:float beta:float"},                    // LocalResponseNormalization
    {14, "fused_activation_function:Activation cell_clip:float proj_clip:float kernel_type:Kernel "
         "asymmetric_quantize_inputs:bool"},                             // LSTM
    {15, "- - align_corners:bool half_pixel_centers:bool"},              // ResizeBilinear
    {16, "subgraph"},                                                    // Call
    {17, "new_shape:[int]"},                                             // Reshape
    {18, "ngram_size max_skip_size include_all_ngrams:bool"},            // SkipGram
    {19, "block_size"},                                                  // SpaceToDepth
    {20, "combiner:Combiner"},                                           // EmbeddingLookupSparse
    {21, "fused_activation_function:Activation"},                        // Mul
    {23, "axis batch_dims"},                                             // Gather
    {27, "keep_dims:bool"},                                              // Reducer
    {28, "fused_activation_function:Activation pot_scale_int16:bool=1"}, // Sub
    {29, "fused_activation_function:Activation"},                        // Div
    {30, "squeeze_dims:[int]"},                                          // Squeeze
    {31, "time_major:bool fused_activation_function:Activation asymmetric_quantize_inputs:bool"}, // SequenceRNN
    {32, "begin_mask end_mask ellipsis_mask new_axis_mask shrink_axis_mask offset:bool"},         // StridedSlice
    {35, "num_splits"},                                                                           // Split
    {37, "in_data_type:Type out_data_type:Type"},                                                 // Cast
    {40, "output_type:Type"},                                                                     // ArgMax
    {49, "padding:Padding stride_w stride_h fused_activation_function:Activation "
         "quantized_bias_type:Type"},                       // TransposeConv
    {50, "validate_indices:bool"},                          // SparseToDense
    {55, "out_type:Type"},                                  // Shape
    {57, "output_type:Type"},                               // ArgMin
    {58, "min:float max:float num_bits narrow_range:bool"}, // FakeQuant
    {59, "values_count axis"},                              // Pack
    {61, "axis"},                                           // OneHot
    {64, "num axis"},                                       // Unpack
    {69, "fused_activation_function:Activation cell_clip:float proj_clip:float merge_outputs:bool "
         "time_major:bool=1 "
         "asymmetric_quantize_inputs:bool"}, // BidirectionalSequenceLSTM
    {70, "time_major:bool fused_activation_function:Activation merge_outputs:bool "
         "asymmetric_quantize_inputs:bool"}, // BidirectionalSequenceRNN
    {71, "fused_activation_function:Activation cell_clip:float proj_clip:float time_major:bool "
         "asymmetric_quantize_inputs:bool diagonal_recurrent_tensors:bool"}, // UnidirectionalSequenceLSTM
    {74, "align_corners:bool half_pixel_centers:bool"},                      // ResizeNearestNeighbor
    {75, "alpha:float"},                                                     // LeakyRelu
    {77, "mode:Mirror"},                                                     // MirrorPad
    {79, "num_splits"},                                                      // SplitV
    {80, "idx_out_type:Type=2"},                                             // Unique
    {87, "seq_dim batch_dim"},                                               // ReverseSequence
    {92, "then_subgraph_index else_subgraph_index"},                         // If
    {93, "cond_subgraph_index body_subgraph_index"},                         // While
    {94, "block_size"},                                                      // DepthToSpace
    {101, "adj_x:bool adj_y:bool asymmetric_quantize_inputs:bool"},          // BatchMatMul
    {102, "exclusive:bool reverse:bool"},                                    // Cumsum
    {103, "init_subgraph_index"},                                            // CallOnce
    {106, "padding:Padding stride_d stride_w stride_h fused_activation_function:Activation dilation_d_factor=1 "
          "dilation_w_factor=1 dilation_h_factor=1"},                         // Conv3D
    {107, "table_id key_dtype:Type value_dtype:Type"},                        // Hashtable
    {111, "container:string shared_name:string"},                             // VarHandle
    {114, "seed:long seed2:long"},                                            // Random
    {115, "boundaries:[float]"},                                              // Bucketize
    {116, "approximate:bool"},                                                // Gelu
    {kLater + 1, "dimension:long"},                                           // StablehloConcatenate
    {kLater + 2, "broadcast_dimensions:[long]"},                              // StablehloBroadcastInDim
    {kLater + 3, "start_indices:[long] limit_indices:[long] strides:[long]"}, // StablehloSlice
    {kLater + 4,
     "window_strides:[long] padding:[long] lhs_dilation:[long] rhs_dilation:[long] window_reversal:[bool] "
     "input_batch_dimension:long input_feature_dimension:long input_spatial_dimensions:[long] "
     "kernel_input_feature_dimension:long kernel_output_feature_dimension:long "
     "kernel_spatial_dimensions:[long] "
     "output_batch_dimension:long output_feature_dimension:long output_spatial_dimensions:[long] "
     "feature_group_count:long batch_group_count:long precision_config:[Precision]"}, // StablehloConvolution
    {kLater + 5, "call_target_name:string has_side_effect:bool backend_config:string api_version "
                 "called_computations:[int] "
                 "custom_attributes:flexbuffer"},          // StablehloCustomCall
    {kLater + 6, "dimensions:[long] body_subgraph_index"}, // StablehloReduce
    {kLater + 7, "indices_are_sorted:bool update_window_dims:[long] inserted_window_dims:[long] "
                 "scatter_dims_to_operand_dims:[long] index_vector_dim:long unique_indices:bool "
                 "update_computation_subgraph_index"},                                         // StablehloScatter
    {kLater + 8, "comparison_direction:Direction compare_type:Comparison"},                    // StablehloCompare
    {kLater + 9, "slice_sizes:[long]"},                                                        // StablehloDynamicSlice
    {kLater + 10, "edge_padding_low:[long] edge_padding_high:[long] interior_padding:[long]"}, // StablehloPad
    {kLater + 11, "iota_dimension:long"},                                                      // StablehloIota
    {kLater + 12, "lhs_batching_dimensions:[long] rhs_batching_dimensions:[long] lhs_contracting_dimensions:[long] "
                  "rhs_contracting_dimensions:[long] precision_config:[Precision]"}, // StablehloDotGeneral
    {kLater + 13, "window_dimensions:[long] window_strides:[long] base_dilations:[long] "
                  "window_dilations:[long] padding:[long] "
                  "body_subgraph_index"},                                     // StablehloReduceWindow
    {kLater + 14, "dimension:long is_stable:bool comparator_subgraph_index"}, // StablehloSort
    {kLater + 15, "cond_subgraph_index body_subgraph_index"},                 // StablehloWhile
    {kLater + 16, "offset_dims:[long] collapsed_slice_dims:[long] start_index_map:[long] index_vector_dim:long "
                  "slice_sizes:[long] indices_are_sorted:bool"}, // StablehloGather
    {kLater + 17, "permutation:[long]"},                         // StablehloTranspose
    {kLater + 19, "algorithm:Generator"},                        // StablehloRngBitGenerator
    {kLater + 20, "reduce_function:WindowFunction"},             // ReduceWindow
    {kLater + 21, "name:string decomposition_subgraph_index composite_attributes:flexbuffer "
                  "composite_attributes_format:OptionsFormat version"}, // StableHLOComposite
    {kLater + 23, "branch_subgraph_indices:[int]"},                     // StablehloCase
});

/// Old files have only the small code, and newer operators do not fit into it.
std::int32_t builtinCodeOf(const fb::OperatorCode& code) {
    return std::max<std::int32_t>(code.small_code(), code.code());
}

} // namespace

std::string operatorName(const fb::OperatorCode& code) {
    const std::int32_t number = builtinCodeOf(code);
    const std::string_view name = layers::wordAt(kBuiltinNames, number);
    if (number == kCustomCode && code.custom_code() != nullptr) return std::string(flat::text(code.custom_code()));
    return name.empty() ? fmt::format("BUILTIN_{}", number) : std::string(name);
}

bool isDefined(const fb::OperatorCode& code) {
    constexpr std::string_view kCustomNames =
        "Flex* TFLite_* Signal* AudioSpectrogram AudioMicrofrontend Mfcc CIRCULAR_BUFFER NumericVerify TensorList* "
        "Convolution2DTransposeBias MaxPoolingWithArgmax2D MaxUnpooling2D edgetpu-custom-op ethos-u DISPATCH_OP";
    const std::string name = operatorName(code);
    if (builtinCodeOf(code) != kCustomCode) return !name.starts_with("BUILTIN_");
    return matchesAnyWord(kCustomNames, name);
}

DType dtypeNumbered(std::uint8_t type, ModelBuilder& builder) {
    std::string name(layers::wordAt(std::ranges::find(kOptionTypes, "Type", &NamedType::name)->words, type));
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return dtypeNamed(builder.intern(name.empty() ? fmt::format("type_{}", type) : name));
}

Options optionsOf(const fb::Operator& op, const File& file, ModelBuilder& builder) {
    RecordReader reader{file.buffer(), kOptionTypes, builder};
    const bool isLater = op.later_options_kind() != 0;
    const auto* row = std::ranges::find(kOptionsRows, isLater ? kLater + op.later_options_kind() : op.options_kind(),
                                        &OptionsRow::kind);
    Attributes attributes = reader.read(isLater ? op.later_options() : op.options(),
                                        row != kOptionsRows.end() ? row->fields : std::string_view());
    if (const Bytes custom = file.customOptionsOf(op); custom.size() > 0) {
        Datum content = flexbufferContent(custom, builder);
        if (const auto* entries = content.as<Attributes>()) {
            attributes.insert(attributes.end(), entries->begin(), entries->end());
        } else {
            attributes.push_back({"custom_options", std::move(content)});
        }
    }
    return {std::move(attributes), reader.metUnknown};
}

} // namespace netlens::tflite
