#include "formats/coreml/schema.h"

#include <array>

// The layers of a neural network.
namespace netlens::coreml {
namespace {

// clang-format off
constexpr auto kLayerKinds = std::to_array<Kind>({
    {100, "convolution",
     "1=outputChannels 2=kernelChannels 10=nGroups 20=kernelSize:[int] 30=stride:[int] 40=dilationFactor:[int] "
     "50=valid:ValidPadding 51=same:SamePadding 60=isDeconvolution:bool 70=hasBias:bool 90=weights:weights "
     "91=bias:weights 100=outputShape:[int]"},
    {120, "pooling",
     "1=type:PoolingType 10=kernelSize:[int] 20=stride:[int] 30=valid:ValidPadding 31=same:SamePadding "
     "32=includeLastPixel:ValidCompletePadding 50=avgPoolExcludePadding:bool 60=globalPooling:bool"},
    {130, "activation",
     "5=linear:ActivationLinear 10=ReLU:Empty 15=leakyReLU:ActivationLeakyReLU "
     "20=thresholdedReLU:ActivationLeakyReLU 25=PReLU:ActivationPReLU 30=tanh:Empty 31=scaledTanh:ActivationLinear "
     "40=sigmoid:Empty 41=sigmoidHard:ActivationLinear 50=ELU:ActivationLeakyReLU 60=softsign:Empty "
     "70=softplus:Empty 71=parametricSoftplus:ActivationParametricSoftplus"},
    {140, "innerProduct",
     "1=inputChannels 2=outputChannels 10=hasBias:bool 20=weights:weights 21=bias:weights "
     "22=int8DynamicQuantize:bool"},
    {150, "embedding", "1=inputDim 2=outputChannels 10=hasBias:bool 20=weights:weights 21=bias:weights"},
    {160, "batchnorm",
     "1=channels 5=computeMeanVar:bool 6=instanceNormalization:bool 10=epsilon:float 15=gamma:weights "
     "16=beta:weights 17=mean:weights 18=variance:weights"},
    {165, "mvn", "1=acrossChannels:bool 2=normalizeVariance:bool 3=epsilon:float"},
    {170, "l2normalize", "1=epsilon:float"}, {175, "softmax"},
    {180, "lrn", "1=alpha:float 2=beta:float 3=localSize 4=k:float"},
    {190, "crop", "1=cropAmounts:BorderAmounts 5=offset:[int]"},
    {200, "padding",
     "1=constant:PaddingConstant 2=reflection:Empty 3=replication:Empty 10=paddingAmounts:BorderAmounts"},
    {210, "upsample",
     "1=scalingFactor:[int] 7=fractionalScalingFactor:[float] 5=mode:InterpolationMode "
     "6=linearUpsampleMode:LinearUpsampleMode"},
    {211, "resizeBilinear", "1=targetSize:[int] 2=mode:SamplingMode"},
    {212, "cropResize",
     "1=targetSize:[int] 2=normalizedCoordinates:bool 3=mode:SamplingMode 4=boxIndicesMode:BoxCoordinatesMode "
     "5=spatialScale:float"},
    {220, "unary", "1=type:Operation 2=alpha:float 3=epsilon:float 4=shift:float 5=scale:float"},
    {230, "add", "1=alpha:float"}, {231, "multiply", "1=alpha:float"}, {240, "average"},
    {245, "scale", "1=shapeScale:[int] 2=scale:weights 3=hasBias:bool 4=shapeBias:[int] 5=bias:weights"},
    {250, "bias", "1=shape:[int] 2=bias:weights"}, {260, "max"}, {261, "min"}, {270, "dot", "1=cosineSimilarity:bool"},
    {280, "reduce", "1=mode:ReduceOperation 2=epsilon:float 3=axis:ReduceAxis"},
    {290, "loadConstant", "1=shape:[int] 2=data:weights"}, {300, "reshape", "1=targetShape:[int] 2=mode:ReshapeOrder"},
    {301, "flatten", "1=mode:ReshapeOrder"}, {310, "permute", "1=axis:[int]"},
    {320, "concat", "100=sequenceConcat:bool"}, {330, "split", "1=nOutputs"},
    {340, "sequenceRepeat", "1=nRepetitions"}, {345, "reorganizeData", "1=mode:ReorganizationType 2=blockSize"},
    {350, "slice", "1=startIndex 2=endIndex 3=stride 4=axis:SliceAxis"},
    {400, "simpleRecurrent",
     "1=inputVectorSize 2=outputVectorSize 10=activation:Activation 15=sequenceOutput:bool 20=hasBiasVector:bool "
     "30=weightMatrix:weights 31=recursionMatrix:weights 32=biasVector:weights 100=reverseInput:bool"},
    {410, "gru",
     "1=inputVectorSize 2=outputVectorSize 10=activations:[Activation] 15=sequenceOutput:bool 20=hasBiasVectors:bool"
     " 30=updateGateWeightMatrix:weights 31=resetGateWeightMatrix:weights 32=outputGateWeightMatrix:weights "
     "50=updateGateRecursionMatrix:weights 51=resetGateRecursionMatrix:weights 52=outputGateRecursionMatrix:weights "
     "70=updateGateBiasVector:weights 71=resetGateBiasVector:weights 72=outputGateBiasVector:weights "
     "100=reverseInput:bool"},
    {420, "uniDirectionalLSTM",
     "1=inputVectorSize 2=outputVectorSize 10=activations:[Activation] 15=params:LSTM 20=weightParams:LSTMWeight "
     "100=reverseInput:bool"},
    {430, "biDirectionalLSTM",
     "1=inputVectorSize 2=outputVectorSize 10=activationsForwardLSTM:[Activation] "
     "11=activationsBackwardLSTM:[Activation] 15=params:LSTM 20=weightParams:[LSTMWeight]"},
    {500, "custom", "10=className:string 20=weights:[weights] 30=parameters:[ParametersEntry] 40=description:string"},
    {600, "copy"}, {605, "branch", "1=ifBranch:network 2=elseBranch:network"},
    {615, "loop", "1=maxLoopIterations 2=conditionVar:string 3=conditionNetwork:network 4=bodyNetwork:network"},
    {620, "loopBreak"}, {625, "loopContinue"},
    {635, "rangeStatic", "1=endValue:float 2=startValue:float 3=stepSizeValue:float"},
    {640, "rangeDynamic", "2=startValue:float 3=stepSizeValue:float"}, {660, "clip", "1=minVal:float 2=maxVal:float"},
    {665, "ceil"}, {670, "floor"}, {680, "sign"}, {685, "round"}, {700, "exp2"}, {710, "sin"}, {715, "cos"},
    {720, "tan"}, {730, "asin"}, {735, "acos"}, {740, "atan"}, {750, "sinh"}, {755, "cosh"}, {760, "tanh"},
    {770, "asinh"}, {775, "acosh"}, {780, "atanh"}, {790, "erf"}, {795, "gelu", "1=mode:GeluMode"},
    {815, "equal", "1=alpha:float"}, {820, "notEqual", "1=alpha:float"}, {825, "lessThan", "2=alpha:float"},
    {827, "lessEqual", "2=alpha:float"}, {830, "greaterThan", "2=alpha:float"}, {832, "greaterEqual", "2=alpha:float"},
    {840, "logicalOr"}, {845, "logicalXor"}, {850, "logicalNot"}, {855, "logicalAnd"}, {865, "modBroadcastable"},
    {870, "minBroadcastable"}, {875, "maxBroadcastable"}, {880, "addBroadcastable"}, {885, "powBroadcastable"},
    {890, "divideBroadcastable"}, {895, "floorDivBroadcastable"}, {900, "multiplyBroadcastable"},
    {905, "subtractBroadcastable"}, {920, "tile", "1=reps:[int]"}, {925, "stack", "1=axis"}, {930, "gather", "1=axis"},
    {935, "scatter", "1=axis 2=mode:ScatterMode"}, {940, "gatherND"}, {945, "scatterND", "1=mode:ScatterMode"},
    {950, "softmaxND", "1=axis"}, {952, "gatherAlongAxis", "1=axis"},
    {954, "scatterAlongAxis", "1=axis 2=mode:ScatterMode"}, {960, "reverse", "1=reverseDim:[bool]"},
    {965, "reverseSeq", "1=batchAxis 2=sequenceAxis"}, {975, "splitND", "1=axis 2=numSplits 3=splitSizes:[int]"},
    {980, "concatND", "1=axis 2=interleave:bool"}, {985, "transpose", "1=axes:[int]"},
    {995, "sliceStatic",
     "1=beginIds:[int] 2=beginMasks:[bool] 3=endIds:[int] 4=endMasks:[bool] 5=strides:[int] 6=squeezeMasks:[bool]"},
    {1000, "sliceDynamic",
     "2=beginMasks:[bool] 3=endIds:[int] 4=endMasks:[bool] 5=strides:[int] 6=squeezeMasks:[bool]"},
    {1005, "slidingWindows", "1=axis 2=windowSize 3=step"}, {1015, "topK", "1=axis 2=K 3=useBottomK:bool"},
    {1020, "argMin", "1=axis 2=removeDim:bool"}, {1025, "argMax", "1=axis 2=removeDim:bool"},
    {1040, "embeddingND", "1=vocabSize 2=embeddingSize 3=hasBias:bool 20=weights:weights 21=bias:weights"},
    {1045, "batchedMatmul",
     "1=transposeA:bool 2=transposeB:bool 5=weightMatrixFirstDimension 6=weightMatrixSecondDimension 7=hasBias:bool "
     "8=weights:weights 9=bias:weights 10=int8DynamicQuantize:bool"},
    {1065, "getShape"}, {1070, "loadConstantND", "1=shape:[int] 2=data:weights"}, {1080, "fillLike", "1=value:float"},
    {1085, "fillStatic", "1=value:float 2=targetShape:[int]"}, {1090, "fillDynamic", "1=value:float"},
    {1100, "broadcastToLike"}, {1105, "broadcastToStatic", "1=targetShape:[int]"}, {1110, "broadcastToDynamic"},
    {1120, "squeeze", "1=axes:[int] 2=squeezeAll:bool"}, {1125, "expandDims", "1=axes:[int]"},
    {1130, "flattenTo2D", "1=axis"}, {1135, "reshapeLike"}, {1140, "reshapeStatic", "1=targetShape:[int]"},
    {1145, "reshapeDynamic"}, {1150, "rankPreservingReshape", "1=targetShape:[int]"},
    {1155, "constantPad", "1=value:float 2=padAmounts:[int] 3=padToGivenOutputSizeMode:bool"},
    {1170, "randomNormalLike", "1=seed 2=mean:float 3=stdDev:float"},
    {1175, "randomNormalStatic", "1=seed 2=mean:float 3=stdDev:float 4=outputShape:[int]"},
    {1180, "randomNormalDynamic", "1=seed 2=mean:float 3=stdDev:float"},
    {1190, "randomUniformLike", "1=seed 2=minVal:float 3=maxVal:float"},
    {1195, "randomUniformStatic", "1=seed 2=minVal:float 3=maxVal:float 4=outputShape:[int]"},
    {1200, "randomUniformDynamic", "1=seed 2=minVal:float 3=maxVal:float"},
    {1210, "randomBernoulliLike", "1=seed 2=prob:float"},
    {1215, "randomBernoulliStatic", "1=seed 2=prob:float 3=outputShape:[int]"},
    {1220, "randomBernoulliDynamic", "1=seed 2=prob:float"},
    {1230, "categoricalDistribution", "1=seed 2=numSamples 3=isLogits:bool 4=eps:float 5=temperature:float"},
    {1250, "reduceL1", "1=axes:[int] 2=keepDims:bool 3=reduceAll:bool"},
    {1255, "reduceL2", "1=axes:[int] 2=keepDims:bool 3=reduceAll:bool"},
    {1260, "reduceMax", "1=axes:[int] 2=keepDims:bool 3=reduceAll:bool"},
    {1265, "reduceMin", "1=axes:[int] 2=keepDims:bool 3=reduceAll:bool"},
    {1270, "reduceSum", "1=axes:[int] 2=keepDims:bool 3=reduceAll:bool"},
    {1275, "reduceProd", "1=axes:[int] 2=keepDims:bool 3=reduceAll:bool"},
    {1280, "reduceMean", "1=axes:[int] 2=keepDims:bool 3=reduceAll:bool"},
    {1285, "reduceLogSum", "1=axes:[int] 2=keepDims:bool 3=reduceAll:bool"},
    {1290, "reduceSumSquare", "1=axes:[int] 2=keepDims:bool 3=reduceAll:bool"},
    {1295, "reduceLogSumExp", "1=axes:[int] 2=keepDims:bool 3=reduceAll:bool"}, {1313, "whereNonZero"},
    {1315, "matrixBandPart", "1=numLower 2=numUpper"}, {1320, "lowerTriangular", "1=k"},
    {1325, "upperTriangular", "1=k"}, {1330, "whereBroadcastable"},
    {1350, "layerNormalization", "1=normalizedShape:[int] 2=eps:float 3=gamma:weights 4=beta:weights"},
    {1400, "NonMaximumSuppression",
     "1=iouThreshold:float 2=scoreThreshold:float 3=maxBoxes 4=perClassSuppression:bool"},
    {1450, "oneHot", "1=oneHotVectorSize 2=axis 3=onValue:float 4=offValue:float"},
    {1455, "cumSum", "1=axis 2=excludeFinalSum:bool 3=reverse:bool"},
    {1460, "clampedReLU", "1=alpha:float 2=beta:float"}, {1461, "argSort", "1=axis 2=descending:bool"},
    {1465, "pooling3d",
     "1=type:PoolingType3D 2=kernelDepth 3=kernelHeight 4=kernelWidth 5=strideDepth 6=strideHeight 7=strideWidth "
     "15=paddingType:Pooling3DPaddingType 8=customPaddingFront 9=customPaddingBack 10=customPaddingTop "
     "11=customPaddingBottom 12=customPaddingLeft 13=customPaddingRight 14=countExcludePadding:bool"},
    {1466, "globalPooling3d", "1=type:PoolingType3D"}, {1470, "sliceBySize", "2=size 3=axis"},
    {1471, "convolution3d",
     "1=outputChannels 2=inputChannels 10=nGroups 20=kernelDepth 21=kernelHeight 22=kernelWidth 31=strideDepth "
     "32=strideHeight 33=strideWidth 40=dilationDepth 41=dilationHeight 42=dilationWidth 50=hasBias:bool "
     "60=weights:weights 61=bias:weights 70=paddingType:Pooling3DPaddingType 80=customPaddingFront "
     "81=customPaddingBack 82=customPaddingTop 83=customPaddingBottom 84=customPaddingLeft 85=customPaddingRight "
     "86=isDeconvolution:bool 87=outputShape:[int]"},
});
// clang-format on

} // namespace

std::span<const Kind> layerKinds() {
    return kLayerKinds;
}

} // namespace netlens::coreml
