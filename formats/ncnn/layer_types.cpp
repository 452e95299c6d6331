#include "formats/ncnn/layer_types.h"

#include "core/base/words.h"
#include "formats/common/layers/text.h"

#include <algorithm>
#include <array>

namespace netlens::ncnn {
namespace {

/// All layers with a kernel have these, besides their own.
constexpr std::string_view kKernel =
    "0:num_output 1:kernel_w 2:dilation_w 3:stride_w 4:pad_left 5:bias_term 6:weight_data_size 7:group "
    "8:int8_scale_term 9:activation_type 10:activation_params~ 11:kernel_h 12:dilation_h 13:stride_h 14:pad_top "
    "15:pad_right 16:pad_bottom 17:pad_behind 21:kernel_d 22:dilation_d 23:stride_d 24:pad_front";
constexpr std::string_view kConvolution = "18:pad_value~ 19:dynamic_weight ...";
constexpr std::string_view kDeconvolution =
    "18:output_pad_right 19:output_pad_bottom 20:output_w 21:output_h 28:dynamic_weight ...";
constexpr std::string_view kDeconvolution3d =
    "18:output_pad_right 19:output_pad_bottom 20:output_pad_behind 25:output_w 26:output_h 27:output_d ...";
constexpr std::string_view kPooling =
    "0:pooling_type 1:kernel_w 2:stride_w 3:pad_left 4:global_pooling 5:pad_mode 6:avgpool_count_include_pad "
    "7:adaptive_pooling 8:out_w 11:kernel_h 12:stride_h 13:pad_top 14:pad_right 15:pad_bottom 16:pad_behind 18:out_h "
    "21:kernel_d 22:stride_d 23:pad_front 28:out_d";
constexpr std::string_view kRecurrent = "0:num_output 1:weight_data_size 2:direction 3:hidden_size 8:int8_scale_term";
constexpr std::string_view kYolo =
    "0:num_class 1:num_box 2:confidence_threshold~ 3:nms_threshold~ 4:biases~ 5:mask~ 6:anchors_scale~";

/// In the order of their numbers. "..." stands for `kKernel`.
constexpr auto kTypes = std::to_array<LayerType>({
    {"AbsVal"},
    {"ArgMax", "0:out_max_val 1:topk"},
    {"BatchNorm", "0:channels 1:eps~"},
    {"Bias", "0:bias_data_size"},
    {"BNLL"},
    {"Concat", "0:axis"},
    {"Convolution", kConvolution},
    {"Crop", "0:woffset 1:hoffset 2:coffset 3:outw 4:outh 5:outc 6:woffset2 7:hoffset2 8:coffset2 9:starts 10:ends "
             "11:axes 13:doffset 14:outd 15:doffset2 19:starts_expr 20:ends_expr 21:axes_expr"},
    {"Deconvolution", kDeconvolution},
    {"Dropout", "0:scale~"},
    {"Eltwise", "0:op_type 1:coeffs~"},
    {"ELU", "0:alpha~"},
    {"Embed", "0:num_output 1:input_dim 2:bias_term 3:weight_data_size 18:int8_scale_term"},
    {"Exp", "0:base~ 1:scale~ 2:shift~"},
    {"Flatten"},
    {"InnerProduct",
     "0:num_output 1:bias_term 2:weight_data_size 8:int8_scale_term 9:activation_type 10:activation_params~"},
    {"Input", "0:w 1:h 2:c 11:d"},
    {"Log", "0:base~ 1:scale~ 2:shift~"},
    {"LRN", "0:region_type 1:local_size 2:alpha~ 3:beta~ 4:bias~"},
    {"MemoryData", "0:w 1:h 2:c 11:d 21:load_type"},
    {"MVN", "0:normalize_variance 1:across_channels 2:eps~"},
    {"Pooling", kPooling},
    {"Power", "0:power~ 1:scale~ 2:shift~"},
    {"PReLU", "0:num_slope"},
    {"Proposal", "0:feat_stride 1:base_size 2:pre_nms_topN 3:after_nms_topN 4:nms_thresh~ 5:min_size"},
    {"Reduction", "0:operation 1:reduce_all 2:coeff~ 3:axes 4:keepdims 5:fixbug0"},
    {"ReLU", "0:slope~"},
    {"Reshape", "0:w 1:h 2:c 3:permute 6:shape_expr 11:d"},
    {"ROIPooling", "0:pooled_width 1:pooled_height 2:spatial_scale~"},
    {"Scale", "0:scale_data_size 1:bias_term"},
    {"Sigmoid"},
    {"Slice", "0:slices 1:axis 2:indices"},
    {"Softmax", "0:axis 1:fixbug0"},
    {"Split"},
    {"SPP", "0:pooling_type 1:pyramid_height"},
    {"TanH"},
    {"Threshold", "0:threshold~"},
    {"Tile", "0:axis 1:tiles 2:repeats"},
    {"RNN", kRecurrent},
    {"LSTM", kRecurrent},
    {"BinaryOp", "0:op_type 1:with_scalar 2:b~"},
    {"UnaryOp", "0:op_type"},
    {"ConvolutionDepthWise", kConvolution},
    {"Padding", "0:top 1:bottom 2:left 3:right 4:type 5:value~ 6:per_channel_pad_data_size 7:front 8:behind"},
    {"Squeeze", "0:squeeze_w 1:squeeze_h 2:squeeze_c 3:axes 11:squeeze_d"},
    {"ExpandDims", "0:expand_w 1:expand_h 2:expand_c 3:axes"},
    {"Normalize", "0:across_spatial 1:channel_shared 2:eps~ 3:scale_data_size 4:across_channel 9:eps_mode"},
    {"Permute", "0:order_type"},
    {"PriorBox", "0:min_sizes~ 1:max_sizes~ 2:aspect_ratios~ 3:variance0~ 4:variance1~ 5:variance2~ 6:variance3~ "
                 "7:flip 8:clip 9:image_width 10:image_height 11:step_width~ 12:step_height~ 13:offset~ "
                 "14:step_mmdetection 15:center_mmdetection"},
    {"DetectionOutput", "0:num_class 1:nms_threshold~ 2:nms_top_k 3:keep_top_k 4:confidence_threshold~ 5:variance0~ "
                        "6:variance1~ 7:variance2~ 8:variance3~"},
    {"Interp", "0:resize_type 1:height_scale~ 2:width_scale~ 3:output_height 4:output_width 5:dynamic_target_size "
               "6:align_corner 9:size_expr"},
    {"DeconvolutionDepthWise", kDeconvolution},
    {"ShuffleChannel", "0:group 1:reverse"},
    {"InstanceNorm", "0:channels 1:eps~ 2:affine"},
    {"Clip", "0:min~ 1:max~"},
    {"Reorg", "0:stride 1:mode"},
    {"YoloDetectionOutput", kYolo},
    {"Quantize", "0:scale_data_size"},
    {"Dequantize", "0:scale_data_size 1:bias_data_size"},
    {"Yolov3DetectionOutput", kYolo},
    {"PSROIPooling", "0:pooled_width 1:pooled_height 2:spatial_scale~ 3:output_dim"},
    {"ROIAlign", "0:pooled_width 1:pooled_height 2:spatial_scale~ 3:sampling_ratio 4:aligned 5:version"},
    {"Packing", "0:out_elempack 1:use_padding 2:cast_type_from 3:cast_type_to"},
    {"Requantize",
     "0:scale_in_data_size 1:scale_out_data_size 2:bias_data_size 3:activation_type 4:activation_params~"},
    {"Cast", "0:type_from 1:type_to"},
    {"HardSigmoid", "0:alpha~ 1:beta~"},
    {"SELU", "0:alpha~ 1:lambda~"},
    {"HardSwish", "0:alpha~ 1:beta~"},
    {"Noop"},
    {"PixelShuffle", "0:upscale_factor 1:mode"},
    {"DeepCopy"},
    {"Mish"},
    {"StatisticsPooling", "0:include_stddev"},
    {"Swish"},
    {"Gemm", "0:alpha~ 1:beta~ 2:transA 3:transB 4:constantA 5:constantB 6:constantC 7:constantM 8:constantN "
             "9:constantK 10:constant_broadcast_type_C 11:output_N1M 12:output_elempack 13:output_elemtype "
             "14:output_transpose 18:int8_scale_term"},
    {"GroupNorm", "0:group 1:channels 2:eps~ 3:affine"},
    {"LayerNorm", "0:affine_size 1:eps~ 2:affine"},
    {"Softplus"},
    {"GRU", kRecurrent},
    {"MultiHeadAttention",
     "0:embed_dim 1:num_heads 2:weight_data_size 3:kdim 4:vdim 5:attn_mask 6:scale~ 7:kv_cache 18:int8_scale_term"},
    {"GELU", "0:fast_gelu"},
    {"Convolution1D", kConvolution},
    {"Pooling1D", kPooling},
    {"ConvolutionDepthWise1D", kConvolution},
    {"Convolution3D", kConvolution},
    {"ConvolutionDepthWise3D", kConvolution},
    {"Pooling3D", kPooling},
    {"MatMul", "0:transB"},
    {"Deconvolution1D", kDeconvolution},
    {"DeconvolutionDepthWise1D", kDeconvolution},
    {"Deconvolution3D", kDeconvolution3d},
    {"DeconvolutionDepthWise3D", kDeconvolution3d},
    {"Einsum", "0:equation"},
    {"DeformableConv2D", kConvolution},
    {"GLU", "0:axis"},
    {"Fold", kDeconvolution},
    {"Unfold", kConvolution},
    {"GridSample", "0:sample_type 1:padding_mode 2:align_corner 3:permute_fusion"},
    {"CumulativeSum", "0:axis"},
    {"CopyTo", "0:woffset 1:hoffset 2:coffset 9:starts 11:axes 13:doffset"},
    {"Erf"},
    {"Diag", "0:diagonal"},
    {"CELU", "0:alpha~"},
    {"Shrink", "0:bias~ 1:lambd~"},
    {"RMSNorm", "0:affine_size 1:eps~ 2:affine"},
    {"Spectrogram", "0:n_fft 1:power 2:hoplen 3:winlen 4:window_type 5:center 6:pad_type 7:normalized 8:onesided"},
    {"InverseSpectrogram", "0:n_fft 1:returns 2:hoplen 3:winlen 4:window_type 5:center 7:normalized"},
    {"Flip", "0:axes"},
    {"SDPA", "5:attn_mask 6:scale~ 7:kv_cache 18:int8_scale_term"},
    {"RotaryEmbed", "0:interleaved"},
});

} // namespace

LayerType::Parameter LayerType::parameter(std::int64_t id) const {
    for (std::string_view words = parameters; !words.empty();) {
        if (words == "...") words = kKernel;
        std::string_view word = takeUntil(words, ' ');
        if (layers::integerIn(takeUntil(word, ':')) == id) return {word.substr(0, word.find('~')), word.ends_with('~')};
    }
    return {};
}

const LayerType* layerTypeNamed(std::string_view name) {
    const auto* found = std::ranges::find(kTypes, name, &LayerType::name);
    return found != kTypes.end() ? found : nullptr;
}

const LayerType* layerTypeAt(std::int64_t index) {
    return index >= 0 && index < std::ssize(kTypes) ? &kTypes[index] : nullptr;
}

} // namespace netlens::ncnn
