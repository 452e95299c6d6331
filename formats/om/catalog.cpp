#include "formats/om/catalog.h"

#include "core/base/text.h"
#include "formats/common/glossary/glossary.h"
#include "formats/om/fusions.h"
#include "formats/om/manual.h"
#include "formats/om/rules.h"
#include "formats/om/shape_rules.h"

#include <algorithm>
#include <array>

namespace netlens::om {
namespace {

/// `TransData` changes only the layout, which the types of its input and its output state.
ops::Identity sameElements(const ops::Call& call) {
    return {call.input(0)};
}

/// Operators that are no neutral operation, and whose names other formats do not share.
ops::OperatorRows categoryRows() {
    using enum Category;
    return {
        ops::OperatorRow("TransData", ops::describedAs<sameElements>()).withHelp([] {
            return Text::tr("Converts between memory layouts.");
        }),
        {"GraphOp PartitionedCall StatefulPartitionedCall", Delegate,
         [] { return Text::tr("Runs a part of the network that was compiled by itself."); }},
        {"Aipp Preprocess DynamicImageData ImageData", Tensor,
         [] { return Text::tr("Crops, converts and normalizes an image in hardware."); }},
        {"Send Recv SendNotify RecvNotify", Control, [] { return Text::tr("Synchronizes two streams."); }},
        {"MemSet AtomicAddrClean DynamicAtomicAddrClean", Bookkeeping,
         [] { return Text::tr("Clears memory that another operator adds into."); }},
        {"FrameworkOp", Other, [] { return Text::tr("An operator of the source framework, run on the AI CPU."); }},
        {"Conv2DCompress FullyConnectionCompress "
         "QuantBatchMatmul WeightQuantBatchMatmul GroupedMatmul Conv2DBackpropFilter Conv3DBackpropInput DynamicRNN "
         "DynamicGRU CommonLSTM CommonGRU BasicLSTMCell FFN",
         Layer},
        {"FlashAttentionScore PromptFlashAttention IncreFlashAttention FusedInferAttentionScore", Attention},
        {"SwiGlu GeGlu HSwish HSigmoid", Activation},
        {"BNTrainingReduce BNTrainingUpdate INTrainingReduce INTrainingUpdate INInfer AddLayerNorm AddRmsNorm LpNorm",
         Normalization},
        {"PoolingAve PoolingMax MaxPoolWithArgmax Unpooling", Pooling},
        {"Axpy FusedMulAdd FusedMulAddN RotaryMul BinaryMath VectorOps VectorCombine Threshold", Arithmetic},
        {"SquareSum SquareSumAll ReduceStd ReduceMeanWithCount", Reduction},
        {"ConfusionTranspose Reformat TransShape Bitcast TensorMove MemcpyAsync", Shape},
        {"PhonyConcat PhonySplit FileConstant Variable Assign AippConfig Reportop BatchMultiClassNonMaxSuppression "
         "SSDDetectionOutput PriorBox Proposal Yolo YoloV3DetectionOutput",
         Tensor},
        {"AscendQuant AscendDequant AscendRequant AscendAntiQuant AscendDequantS16 AscendRequantS16 AscendWeightQuant "
         "DynamicQuant",
         Quantization},
        {"DropOutDoMask DropOutGenMask", Dropout},
        {"StatelessWhile Merge Enter Exit StreamActive StreamMerge LabelSet LabelGotoEx LabelSwitchByIndex", Control},
        {"NoOp Assert ControlTrigger EndGraph", Bookkeeping},
    };
}

/// Takes one suffix off a name: "ConcatV2D" gives "ConcatV2", and that gives "Concat". D suffixes a variant whose
/// operands became attributes, and T one of HiAI's.
std::string_view withoutVariantSuffix(std::string_view name) {
    if (name.ends_with('D') || name.ends_with('T')) return name.substr(0, name.size() - 1);
    const bool versioned = name.size() > 2 && name[name.size() - 2] == 'V' && name.back() >= '0' && name.back() <= '9';
    return name.substr(0, name.size() - (versioned ? 2 : 0));
}

OperatorHelp helpOfNode(const Model& model, const Node& node) {
    std::string_view name = model.operatorOf(node).name;
    for (int suffixes = 0; suffixes <= 2; ++suffixes, name = withoutVariantSuffix(name)) {
        if (const glossary::ManualRow* row = manual().find(name).row) return manual().help(*row, node);
    }
    return model.operatorOf(node).info.description.empty() ? OperatorHelp() : manual().help({}, node);
}

} // namespace

OperatorInfo operatorInfo(std::string_view name, std::int64_t version) {
    static const ops::OperatorTable kTable(
        {withFusions(operationRows()), withFusions(shapeRows()), withFusions(tensorRows()), categoryRows()},
        Spelling::Loose,
        "N auto_pad axis=1 data_format dilations groups noop_with_empty_axes num_output "
        "num_split padding pads Tidx Tpaddings Tperm Tshape use_cudnn_on_gpu");
    OperatorInfo info = kTable.lookUp(name, version, glossary::lookUp(name));
    if (info.description.empty()) info.description = manual().describe(name);
    info.help = helpOfNode;
    // A variant takes other arguments, so it gets the plain operator's category and help but not its rules.
    for (int suffixes = 0; suffixes < 2 && info.description.empty(); ++suffixes) {
        name = withoutVariantSuffix(name);
        OperatorInfo plain = kTable.lookUp(name, version, glossary::lookUp(name));
        if (info.category == Category::Other) info.category = plain.category;
        info.description = std::move(plain.description);
    }
    return info;
}

bool isBookkeeping(std::string_view attribute) {
    static const std::unordered_set<std::string_view> kNotes{"DstT",
                                                             "INPUT_IS_VAR",
                                                             "LxFusionOptimized",
                                                             "OUTPUT_IS_VAR",
                                                             "OwnerGraphIsUnknown",
                                                             "SrcT",
                                                             "T",
                                                             "async_flag",
                                                             "broacast_real_dim_cnt",
                                                             "core_type_value",
                                                             "customized_op_def",
                                                             "funcName",
                                                             "fusion_scope",
                                                             "group_id",
                                                             "ignore_pred_format",
                                                             "imply_type",
                                                             "inferred_format",
                                                             "input_output_size",
                                                             "input_src_format_int",
                                                             "input_tensor_indexs",
                                                             "isCheckSupported",
                                                             "is_atomic_node",
                                                             "is_first_node",
                                                             "is_input_const",
                                                             "is_last_node",
                                                             "judge_match_idx",
                                                             "kernelSo",
                                                             "model_cache_offset",
                                                             "needCheckCpu",
                                                             "needCheckTf",
                                                             "need_re_precompile",
                                                             "node_def",
                                                             "opKernelLib",
                                                             "op_para_size",
                                                             "op_unique_key",
                                                             "optionalInputMode",
                                                             "original_op_names",
                                                             "output_alignment_vector",
                                                             "output_memsize_vector",
                                                             "output_src_format_int",
                                                             "output_tensor_indexs",
                                                             "pass_name",
                                                             "pass_name_ub",
                                                             "support_fixpipe_ability",
                                                             "t_in_datatype",
                                                             "t_out_datatype",
                                                             "to_be_deleted",
                                                             "topic_type",
                                                             "true_branch_stream",
                                                             "ub_atomic_params",
                                                             "use_cudnn_on_gpu",
                                                             "workspaceSize",
                                                             "workspace_reuse_flag",
                                                             "wspMode"};
    static constexpr auto kPrefixes =
        std::to_array<std::string_view>({"_", "tvm_", "tbe_", "atomic_", "automic_", "continuous_", "graphop_",
                                         "op_tiling_", "compile_info_", "npucl_", "attr_", "globalworkspace_"});
    return std::ranges::any_of(kPrefixes, [&](std::string_view prefix) { return attribute.starts_with(prefix); }) ||
           attribute.ends_with("_pattern") || attribute.ends_with("_kernelname") || kNotes.contains(attribute);
}

} // namespace netlens::om
