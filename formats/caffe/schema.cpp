#include "formats/caffe/schema.h"

#include "core/base/words.h"
#include "formats/common/layers/text.h"

#include <array>
#include <map>

namespace netlens::caffe {
namespace {

/// A field is `NUMBER:NAME[:KIND][@LAYER]`. Its kind is `b` for a flag, `f` for a real number, `s` for text, `F` and
/// `D` for the elements of a blob, `>MESSAGE`, or `=WORD,WORD,...` for a choice; without one it is a whole number. A
/// field named `x_param` is the message `x`, unless it says otherwise.
constexpr auto kMessages = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"net", "1:name:s 2:layers:>layers 3:input:s 4:input_dim 5:force_backward:b 6:state:>state 7:debug_info:b "
            "8:input_shape:>shape 100:layer:>layer"},
    {"layer",
     "1:name:s 2:type:s 3:bottom:s 4:top:s 5:loss_weight:f 6:param:>param 7:blobs:>blob 8:include:>rule "
     "9:exclude:>rule 10:phase:=TRAIN,TEST 11:propagate_down:b 100:transform_param 101:loss_param 102:accuracy_param "
     "103:argmax_param 104:concat_param 105:contrastive_loss_param 106:convolution_param 107:data_param "
     "108:dropout_param 109:dummy_data_param 110:eltwise_param 111:exp_param 112:hdf5_data_param 115:image_data_param "
     "117:inner_product_param 118:lrn_param 119:memory_data_param 120:mvn_param 121:pooling_param 122:power_param "
     "123:relu_param 125:softmax_param 126:slice_param 128:threshold_param 130:python_param 131:prelu_param "
     "132:spp_param 133:reshape_param 134:log_param:>exp 135:flatten_param 136:reduction_param 137:embed_param@Embed "
     "138:tile_param@Tile 139:batch_norm_param@BatchNorm 140:elu_param@ELU 141:bias_param@Bias 142:scale_param@Scale "
     "143:input_param@Input 144:crop_param@Crop 146:recurrent_param@LSTM,RNN 147:swish_param@Swish 148:clip_param@Clip "
     "202:permute_param@Permute 203:prior_box_param@PriorBox 204:detection_output_param@DetectionOutput "
     "206:norm_param@Normalize"},
    {"layers",
     "1:layer:>oldest 2:bottom:s 3:top:s 4:name:s "
     "5:type:=NONE,ACCURACY,BNLL,CONCAT,CONVOLUTION,DATA,DROPOUT,EUCLIDEAN_LOSS,FLATTEN,HDF5_DATA,HDF5_OUTPUT,IM2COL,"
     "IMAGE_DATA,INFOGAIN_LOSS,INNER_PRODUCT,LRN,MULTINOMIAL_LOGISTIC_LOSS,POOLING,RELU,SIGMOID,SOFTMAX,SOFTMAX_LOSS,"
     "SPLIT,TANH,WINDOW_DATA,ELTWISE,POWER,SIGMOID_CROSS_ENTROPY_LOSS,HINGE_LOSS,MEMORY_DATA,ARGMAX,THRESHOLD,DUMMY_"
     "DATA,SLICE,MVN,ABSVAL,SILENCE,CONTRASTIVE_LOSS,EXP,DECONVOLUTION 6:blobs:>blob 7:blobs_lr:f 8:weight_decay:f "
     "9:concat_param 10:convolution_param 11:data_param 12:dropout_param 13:hdf5_data_param 15:image_data_param "
     "17:inner_product_param 18:lrn_param 19:pooling_param 21:power_param 22:memory_data_param 23:argmax_param "
     "24:eltwise_param 25:threshold_param 26:dummy_data_param 27:accuracy_param 30:relu_param 31:slice_param "
     "32:include:>rule 33:exclude:>rule 34:mvn_param 35:loss_weight:f 36:transform_param 39:softmax_param "
     "40:contrastive_loss_param 41:exp_param 42:loss_param 1001:param:s"},
    {"oldest", "1:name:s 2:type:s 3:num_output 4:biasterm:b 5:weight_filler:>filler 6:bias_filler:>filler 7:pad "
               "8:kernelsize 9:group 10:stride 11:pool:=MAX,AVE,STOCHASTIC 12:dropout_ratio:f 13:local_size 14:alpha:f "
               "15:beta:f 16:source:s 17:scale:f 18:meanfile:s 19:batchsize 20:cropsize 21:mirror:b 22:k:f "
               "50:blobs:>blob 51:blobs_lr:f 52:weight_decay:f 65:concat_dim"},
    {"blob", "1:num 2:channels 3:height 4:width 5:data:F 6:diff:F 7:shape:>shape 8:double_data:D 9:double_diff:D"},
    {"shape", "1:dim"},
    {"state", "1:phase:=TRAIN,TEST 2:level 3:stage:s"},
    {"rule", "1:phase:=TRAIN,TEST 2:min_level 3:max_level 4:stage:s 5:not_stage:s"},
    {"param", "1:name:s 2:share_mode:=STRICT,PERMISSIVE 3:lr_mult:f 4:decay_mult:f"},
    {"filler", "1:type:s 2:value:f 3:min:f 4:max:f 5:mean:f 6:std:f 7:sparse 8:variance_norm:=FAN_IN,FAN_OUT,AVERAGE"},
    {"accuracy", "1:top_k 2:axis 3:ignore_label"},
    {"argmax", "1:out_max_val:b 2:top_k 3:axis"},
    {"batch_norm", "1:use_global_stats:b 2:moving_average_fraction:f 3:eps:f"},
    {"bias", "1:axis 2:num_axes 3:filler:>filler"},
    {"clip", "1:min:f 2:max:f"},
    {"concat", "1:concat_dim 2:axis"},
    {"contrastive_loss", "1:margin:f 2:legacy_version:b"},
    {"convolution", "1:num_output 2:bias_term:b 3:pad 4:kernel_size 5:group 6:stride 7:weight_filler:>filler "
                    "8:bias_filler:>filler 9:pad_h 10:pad_w 11:kernel_h 12:kernel_w 13:stride_h 14:stride_w "
                    "15:engine:=DEFAULT,CAFFE,CUDNN 16:axis 17:force_nd_im2col:b 18:dilation"},
    {"crop", "1:axis 2:offset"},
    {"data", "1:source:s 2:scale:f 3:mean_file:s 4:batch_size 5:crop_size 6:mirror:b 7:rand_skip "
             "8:backend:=LEVELDB,LMDB 10:prefetch"},
    {"detection_output",
     "1:num_classes 2:share_location:b 3:background_label_id 4:nms_param 6:code_type:=,CORNER,CENTER_SIZE,CORNER_SIZE "
     "7:keep_top_k 8:variance_encoded_in_target:b 9:confidence_threshold:f"},
    {"dropout", "1:dropout_ratio:f"},
    {"dummy_data", "1:data_filler:>filler 2:num 3:channels 4:height 5:width 6:shape:>shape"},
    {"eltwise", "1:operation:=PROD,SUM,MAX 2:coeff:f 3:stable_prod_grad:b"},
    {"elu", "1:alpha:f"},
    {"embed", "1:num_output 2:input_dim 3:bias_term:b 4:weight_filler:>filler 5:bias_filler:>filler"},
    {"exp", "1:base:f 2:scale:f 3:shift:f"},
    {"flatten", "1:axis 2:end_axis"},
    {"hdf5_data", "1:source:s 2:batch_size 3:shuffle:b"},
    {"image_data", "1:source:s 2:scale:f 3:mean_file:s 4:batch_size 5:crop_size 6:mirror:b 7:rand_skip 8:shuffle:b "
                   "9:new_height 10:new_width 11:is_color:b 12:root_folder:s"},
    {"inner_product", "1:num_output 2:bias_term:b 3:weight_filler:>filler 4:bias_filler:>filler 5:axis 6:transpose:b"},
    {"input", "1:shape:>shape"},
    {"loss", "1:ignore_label 2:normalize:b 3:normalization:=FULL,VALID,BATCH_SIZE,NONE"},
    {"lrn", "1:local_size 2:alpha:f 3:beta:f 4:norm_region:=ACROSS_CHANNELS,WITHIN_CHANNEL 5:k:f "
            "6:engine:=DEFAULT,CAFFE,CUDNN"},
    {"memory_data", "1:batch_size 2:channels 3:height 4:width"},
    {"mvn", "1:normalize_variance:b 2:across_channels:b 3:eps:f"},
    {"nms", "1:nms_threshold:f 2:top_k 3:eta:f"},
    {"norm", "1:across_spatial:b 2:scale_filler:>filler 3:channel_shared:b 4:eps:f"},
    {"permute", "1:order"},
    {"pooling", "1:pool:=MAX,AVE,STOCHASTIC 2:kernel_size 3:stride 4:pad 5:kernel_h 6:kernel_w 7:stride_h 8:stride_w "
                "9:pad_h 10:pad_w 11:engine:=DEFAULT,CAFFE,CUDNN 12:global_pooling:b 13:round_mode:=CEIL,FLOOR"},
    {"power", "1:power:f 2:scale:f 3:shift:f"},
    {"prelu", "1:filler:>filler 2:channel_shared:b"},
    {"prior_box", "1:min_size:f 2:max_size:f 3:aspect_ratio:f 4:flip:b 5:clip:b 6:variance:f 7:img_size 8:img_h "
                  "9:img_w 10:step:f 11:step_h:f 12:step_w:f 13:offset:f"},
    {"python", "1:module:s 2:layer:s 3:param_str:s"},
    {"recurrent", "1:num_output 2:weight_filler:>filler 3:bias_filler:>filler 5:expose_hidden:b"},
    {"reduction", "1:operation:=,SUM,ASUM,SUMSQ,MEAN 2:axis 3:coeff:f"},
    {"relu", "1:negative_slope:f 2:engine:=DEFAULT,CAFFE,CUDNN"},
    {"reshape", "1:shape:>shape 2:axis 3:num_axes"},
    {"scale", "1:axis 2:num_axes 3:filler:>filler 4:bias_term:b 5:bias_filler:>filler"},
    {"slice", "1:slice_dim 2:slice_point 3:axis"},
    {"softmax", "1:engine:=DEFAULT,CAFFE,CUDNN 2:axis"},
    {"spp", "1:pyramid_height 2:pool:=MAX,AVE,STOCHASTIC"},
    {"swish", "1:beta:f"},
    {"threshold", "1:threshold:f"},
    {"tile", "1:axis 2:tiles"},
    {"transform", "1:scale:f 2:mirror:b 3:crop_size 4:mean_file:s 5:mean_value:f 6:force_color:b 7:force_gray:b"},
});

/// `word` is `NAME[:KIND][@LAYER]`.
FieldType parseField(std::string_view word) {
    using enum FieldType::Kind;
    constexpr std::string_view kMarks = "bfsFD>="; // in the order of `FieldType::Kind`, from `Flag` on
    constexpr std::string_view kSuffix = "_param";
    std::string_view kind = takeUntil(word, '@');
    const std::string_view layerType = word;
    const std::string_view name = takeUntil(kind, ':');
    if (!kind.empty())
        return {name, static_cast<FieldType::Kind>(kMarks.find(kind.front()) + 1), kind.substr(1), layerType};
    return name.ends_with(kSuffix) ? FieldType{name, Message, name.substr(0, name.size() - kSuffix.size()), layerType}
                                   : FieldType{name};
}

} // namespace

const FieldType* fieldOf(std::string_view message, std::uint32_t number) {
    static const auto kFields = [] {
        std::map<std::pair<std::string_view, std::int64_t>, FieldType> fields;
        for (auto [name, words] : kMessages) {
            while (!words.empty()) {
                std::string_view word = takeUntil(words, ' ');
                const std::int64_t own = layers::integerIn(takeUntil(word, ':')).value_or(0);
                fields[{name, own}] = parseField(word);
            }
        }
        return fields;
    }();
    const auto found = kFields.find({message, number});
    return found != kFields.end() ? &found->second : nullptr;
}

std::string_view upgradedType(std::string_view name) {
    if (matchesAnyWord("SoftmaxLoss", name, Spelling::Loose)) return "SoftmaxWithLoss";
    if (name == "conv") return "Convolution";
    if (name == "pool") return "Pooling";
    for (std::string_view types =
             "AbsVal Accuracy ArgMax BNLL Concat ContrastiveLoss Convolution Data Deconvolution Dropout DummyData "
             "Eltwise EuclideanLoss Exp Flatten HDF5Data HDF5Output HingeLoss Im2col ImageData InfogainLoss "
             "InnerProduct LRN MemoryData MultinomialLogisticLoss MVN Pooling Power ReLU Sigmoid "
             "SigmoidCrossEntropyLoss Silence Slice Softmax Split TanH Threshold WindowData";
         !types.empty();) {
        if (const std::string_view type = takeUntil(types, ' '); matchesAnyWord(type, name, Spelling::Loose))
            return type;
    }
    return name;
}

} // namespace netlens::caffe
