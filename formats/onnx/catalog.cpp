#include "formats/onnx/catalog.h"

#include "core/model/describe.h"
#include "formats/common/glossary/glossary.h"
#include "formats/onnx/rules/rules.h"

#include <array>

namespace netlens::onnx {

OperatorInfo operatorInfo(std::string_view name, std::int64_t version) {
    using namespace rules;
    static const ops::OperatorTable kTable{layerRows(),     attentionRows(), imageRows(),   elementRows(),
                                           layoutRows(),    indexingRows(),  controlRows(), sequenceRows(),
                                           quantizedRows(), otherRows()};
    return kTable.lookUp(name, version, glossary::lookUp(shortOperatorName(name)));
}

std::span<const glossary::PortNames> portNames() {
    static constexpr auto kNames = std::to_array<glossary::PortNames>({
        {"Conv ConvTranspose", "X W B", "Y"},
        {"Gemm", "A B C", "Y"},
        {"MatMul Add Sub Mul Div Mod And Or Xor Equal Less LessOrEqual Greater GreaterOrEqual", "A B", "Y"},
        {"Pow", "X Y", "Z"},
        {"BatchNormalization", "X scale B input_mean input_var", "Y running_mean running_var"},
        {"LayerNormalization", "X Scale B", "Y Mean InvStdDev"},
        {"InstanceNormalization GroupNormalization RMSNormalization", "X scale B", "Y"},
        {"LSTM", "X W R B sequence_lens initial_h initial_c P", "Y Y_h Y_c"},
        {"GRU RNN", "X W R B sequence_lens initial_h", "Y Y_h"},
        {"Attention", "Q K V attn_mask past_key past_value", "Y present_key present_value qk_matmul_output"},
        {"RotaryEmbedding", "X cos_cache sin_cache position_ids", "Y"},
        {"PRelu", "X slope", "Y"},
        {"Clip", "input min max", "output"},
        {"MaxPool", "X", "Y Indices"},
        {"Resize", "X roi scales sizes", "Y"},
        {"Upsample", "X scales", "Y"},
        {"Reshape Expand", "data shape", "output"},
        {"Squeeze Unsqueeze ReduceSum ReduceMean ReduceMax ReduceMin ReduceProd ReduceL1 ReduceL2", "data axes",
         "output"},
        {"Concat Sum Max Min Mean Einsum SequenceConstruct", "inputs*", "output"},
        {"Split", "input split", "outputs*"},
        {"Slice", "data starts ends axes steps", "output"},
        {"Gather GatherElements GatherND", "data indices", "output"},
        {"ScatterElements ScatterND", "data indices updates", "output"},
        {"Pad", "data pads constant_value axes", "output"},
        {"Tile", "input repeats", "output"},
        {"Range", "start limit delta", "output"},
        {"Where", "condition X Y", "output"},
        {"TopK", "X K", "Values Indices"},
        {"CumSum", "x axis", "y"},
        {"Dropout", "data ratio training_mode", "output mask"},
        {"QuantizeLinear", "x y_scale y_zero_point", "y"},
        {"DequantizeLinear", "x x_scale x_zero_point", "y"},
        {"DynamicQuantizeLinear", "x", "y y_scale y_zero_point"},
        {"QLinearConv", "x x_scale x_zero_point w w_scale w_zero_point y_scale y_zero_point B", "y"},
        {"QLinearMatMul", "a a_scale a_zero_point b b_scale b_zero_point y_scale y_zero_point", "y"},
        {"ConvInteger", "x w x_zero_point w_zero_point", "y"},
        {"MatMulInteger", "A B a_zero_point b_zero_point", "Y"},
        {"com.microsoft::MatMulNBits", "A B scales zero_points g_idx bias", "Y"},
        {"NonMaxSuppression", "boxes scores max_output_boxes_per_class iou_threshold score_threshold",
         "selected_indices"},
        {"If", "cond", "outputs*"},
        {"Loop", "M cond v_initial*", "outputs*"},
    });
    return kNames;
}

} // namespace netlens::onnx
