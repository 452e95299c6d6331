#include "formats/onnx/catalog.h"

#include "core/model/describe.h"
#include "formats/common/glossary/glossary.h"
#include "formats/onnx/help.h"
#include "formats/onnx/rules.h"

namespace netlens::onnx {
namespace {

/// Operators that are no neutral operation, and whose names other formats do not share.
ops::OperatorRows categoryRows() {
    using enum Category;
    return {
        {"DeformConv FusedMatMul MoE QMoE LinearClassifier LinearRegressor SVMClassifier SVMRegressor TreeEnsemble "
         "TreeEnsembleClassifier TreeEnsembleRegressor",
         Layer},
        {"QAttention PackedAttention SparseAttention", Attention},
        {"BiasGelu QuickGelu QLinearSigmoid QLinearLeakyRelu QLinearSoftmax", Activation},
        {"SkipLayerNormalization SimplifiedLayerNormalization SkipSimplifiedLayerNormalization Normalizer Scaler",
         Normalization},
        {"QLinearAveragePool QLinearGlobalAveragePool", Pooling},
        {"EmbedLayerNormalization RotaryEmbedding GatherBlockQuantized", Embedding},
        {"QLinearAdd QLinearMul Det DFT STFT", Arithmetic},
        {"NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss", Reduction},
        {"Constant ConstantOfShape EyeLike Trilu Compress CenterCropPad Col2Im AffineGrid TensorScatter Bernoulli "
         "Multinomial RandomNormal RandomNormalLike RandomUniform RandomUniformLike SequenceAt SequenceConstruct "
         "SequenceEmpty SequenceErase SequenceInsert SequenceLength SplitToSequence ConcatFromSequence Optional "
         "OptionalGetElement OptionalHasElement QLinearConcat",
         Tensor},
        {"DynamicQuantizeLinear", Quantization},
        {"SequenceMap", Control},
    };
}

} // namespace

OperatorInfo operatorInfo(std::string_view name, std::int64_t version) {
    static const ops::OperatorTable kTable({operationRows(), categoryRows()}, Spelling::Loose);
    const std::string_view shortName = shortOperatorName(name);
    return withHelp(kTable.lookUp(shortName, version, glossary::lookUp(shortName)), name);
}

} // namespace netlens::onnx
