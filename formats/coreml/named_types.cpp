#include "formats/coreml/schema.h"

#include <array>

// The messages and enumerations inside layers, models and descriptions.
namespace netlens::coreml {
namespace {

// clang-format off
constexpr auto kNamedTypes = std::to_array<NamedType>({
    {"EdgeSizes", "1=startEdgeSize 2=endEdgeSize"}, {"BorderAmounts", "10=borderAmounts:[EdgeSizes]"},
    {"ValidPadding", "1=paddingAmounts:BorderAmounts"},
    {"SamePaddingMode", "0=BOTTOM_RIGHT_HEAVY 1=TOP_LEFT_HEAVY", true},
    {"SamePadding", "1=asymmetryMode:SamePaddingMode"}, {"PoolingType", "0=MAX 1=AVERAGE 2=L2", true},
    {"ValidCompletePadding", "10=paddingAmounts:[int]"}, {"ActivationLinear", "1=alpha:float 2=beta:float"},
    {"Empty", ""}, {"ActivationLeakyReLU", "1=alpha:float"}, {"ActivationPReLU", "1=alpha:weights"},
    {"ActivationParametricSoftplus", "1=alpha:weights 2=beta:weights"}, {"PaddingConstant", "1=value:float"},
    {"InterpolationMode", "0=NN 1=BILINEAR", true},
    {"LinearUpsampleMode", "0=DEFAULT 1=ALIGN_CORNERS_TRUE 2=ALIGN_CORNERS_FALSE", true},
    {"Method", "0=STRICT_ALIGN_ENDPOINTS_MODE 1=ALIGN_ENDPOINTS_MODE 2=UPSAMPLE_MODE 3=ROI_ALIGN_MODE", true},
    {"SamplingMode", "1=samplingMethod:Method"},
    {"Coordinates",
     "0=CORNERS_HEIGHT_FIRST 1=CORNERS_WIDTH_FIRST 2=CENTER_SIZE_HEIGHT_FIRST 3=CENTER_SIZE_WIDTH_FIRST", true},
    {"BoxCoordinatesMode", "1=boxMode:Coordinates"},
    {"Operation", "0=SQRT 1=RSQRT 2=INVERSE 3=POWER 4=EXP 5=LOG 6=ABS 7=THRESHOLD", true},
    {"ReduceOperation", "0=SUM 1=AVG 2=PROD 3=LOGSUM 4=SUMSQUARE 5=L1 6=L2 7=MAX 8=MIN 9=ARGMAX", true},
    {"ReduceAxis", "0=CHW 1=HW 2=C 3=H 4=W", true}, {"ReshapeOrder", "0=CHANNEL_FIRST 1=CHANNEL_LAST", true},
    {"ReorganizationType", "0=SPACE_TO_DEPTH 1=DEPTH_TO_SPACE 2=PIXEL_SHUFFLE", true},
    {"SliceAxis", "0=CHANNEL_AXIS 1=HEIGHT_AXIS 2=WIDTH_AXIS", true},
    {"Activation",
     "5=linear:ActivationLinear 10=ReLU:Empty 15=leakyReLU:ActivationLeakyReLU "
     "20=thresholdedReLU:ActivationLeakyReLU 25=PReLU:ActivationPReLU 30=tanh:Empty 31=scaledTanh:ActivationLinear "
     "40=sigmoid:Empty 41=sigmoidHard:ActivationLinear 50=ELU:ActivationLeakyReLU 60=softsign:Empty "
     "70=softplus:Empty 71=parametricSoftplus:ActivationParametricSoftplus"},
    {"LSTM",
     "10=sequenceOutput:bool 20=hasBiasVectors:bool 30=forgetBias:bool 40=hasPeepholeVectors:bool "
     "50=coupledInputAndForgetGate:bool 60=cellClipThreshold:float"},
    {"LSTMWeight",
     "1=inputGateWeightMatrix:weights 2=forgetGateWeightMatrix:weights 3=blockInputWeightMatrix:weights "
     "4=outputGateWeightMatrix:weights 20=inputGateRecursionMatrix:weights 21=forgetGateRecursionMatrix:weights "
     "22=blockInputRecursionMatrix:weights 23=outputGateRecursionMatrix:weights 40=inputGateBiasVector:weights "
     "41=forgetGateBiasVector:weights 42=blockInputBiasVector:weights 43=outputGateBiasVector:weights "
     "60=inputGatePeepholeVector:weights 61=forgetGatePeepholeVector:weights 62=outputGatePeepholeVector:weights"},
    {"CustomLayerParamValue", "10=doubleValue:double 20=stringValue:string 30=intValue 40=longValue 50=boolValue:bool"},
    {"ParametersEntry", "1=key:string 2=value:CustomLayerParamValue"},
    {"GeluMode", "0=EXACT 1=TANH_APPROXIMATION 2=SIGMOID_APPROXIMATION", true},
    {"ScatterMode",
     "0=SCATTER_UPDATE 1=SCATTER_ADD 2=SCATTER_SUB 3=SCATTER_MUL 4=SCATTER_DIV 5=SCATTER_MAX 6=SCATTER_MIN", true},
    {"PoolingType3D", "0=MAX 1=AVERAGE", true}, {"Pooling3DPaddingType", "0=CUSTOM 1=VALID 2=SAME", true},
    {"DoubleArray", "1=value:[double]"}, {"PostEvaluationTransform", "0=NoTransform 1=Logit 2=Probit", true},
    {"RBFKernel", "1=gamma:double"}, {"PolyKernel", "1=degree 2=c:double 3=gamma:double"},
    {"SigmoidKernel", "1=gamma:double 2=c:double"},
    {"Kernel", "1=linearKernel:Empty 2=rbfKernel:RBFKernel 3=polyKernel:PolyKernel 4=sigmoidKernel:SigmoidKernel"},
    {"Coefficients", "1=alpha:[double]"},
    {"TreeEnsembleParameters", "1=nodes:bytes 2=numPredictionDimensions 3=basePredictionValue:[double]"},
    {"TreeEnsemblePostEvaluationTransform",
     "0=NoTransform 1=Classification_SoftMax 2=Regression_Logistic 3=Classification_SoftMaxWithZeroClassReference", true},
    {"NeuralNetworkMultiArrayShapeMapping", "0=RANK5_ARRAY_MAPPING 1=EXACT_ARRAY_MAPPING", true},
    {"NeuralNetworkImageShapeMapping", "0=RANK5_IMAGE_MAPPING 1=RANK4_IMAGE_MAPPING", true},
    {"CategoricalCrossEntropyLossLayer", "1=input:string 2=target:string"},
    {"LossLayer",
     "1=name:string 10=categoricalCrossEntropyLossLayer:CategoricalCrossEntropyLossLayer "
     "11=meanSquaredErrorLossLayer:CategoricalCrossEntropyLossLayer"},
    {"DoubleRange", "1=minValue:double 2=maxValue:double"},
    {"DoubleParameter", "1=defaultValue:double 10=range:DoubleRange"}, {"Int64Range", "1=minValue 2=maxValue"},
    {"Int64Set", "1=values:[int]"}, {"Int64Parameter", "1=defaultValue 10=range:Int64Range 11=set:Int64Set"},
    {"SGDOptimizer", "1=learningRate:DoubleParameter 2=miniBatchSize:Int64Parameter 3=momentum:DoubleParameter"},
    {"AdamOptimizer",
     "1=learningRate:DoubleParameter 2=miniBatchSize:Int64Parameter 3=beta1:DoubleParameter 4=beta2:DoubleParameter "
     "5=eps:DoubleParameter"},
    {"Optimizer", "10=sgdOptimizer:SGDOptimizer 11=adamOptimizer:AdamOptimizer"},
    {"BoolParameter", "1=defaultValue:bool"},
    {"NetworkUpdateParameters",
     "1=lossLayers:[LossLayer] 2=optimizer:Optimizer 3=epochs:Int64Parameter 10=shuffle:BoolParameter "
     "20=seed:Int64Parameter"},
    {"PostEvaluationTransform2", "0=Logit 1=Probit", true}, {"ClassEncoding", "0=ReferenceClass 1=OneVsRest", true},
    {"StringVector", "1=vector:[string]"}, {"Int64Vector", "1=vector:[int]"},
    {"CustomModelParamValue",
     "10=doubleValue:double 20=stringValue:string 30=intValue 40=longValue 50=boolValue:bool 60=bytesValue:bytes"},
    {"ParametersEntry2", "1=key:string 2=value:CustomModelParamValue"}, {"StringParameter", "1=defaultValue:string"},
    {"LinkedModelFile", "1=linkedModelFileName:StringParameter 2=linkedModelSearchPath:StringParameter"},
    {"HandleUnknown", "0=ErrorOnUnknown 1=IgnoreUnknown", true}, {"DoubleVector", "1=vector:[double]"},
    {"MapEntry", "1=key:string 2=value:double"}, {"StringToDoubleMap", "1=map:[MapEntry]"},
    {"MapEntry2", "1=key 2=value:double"}, {"Int64ToDoubleMap", "1=map:[MapEntry2]"},
    {"InputColumn", "1=inputColumn:string 2=inputDimensions"}, {"MapEntry3", "1=key:string 2=value"},
    {"StringToInt64Map", "1=map:[MapEntry3]"}, {"MapEntry4", "1=key 2=value:string"},
    {"Int64ToStringMap", "1=map:[MapEntry4]"}, {"NormType", "0=LMax 1=L1 2=L2", true}, {"PickTop", "1=perClass:bool"},
    {"SceneVersion", "0=SCENE_VERSION_INVALID 1=SCENE_VERSION_1 2=SCENE_VERSION_2", true},
    {"Scene", "1=version:SceneVersion"}, {"ObjectsVersion", "0=OBJECTS_VERSION_INVALID 1=OBJECTS_VERSION_1", true},
    {"Objects", "1=version:ObjectsVersion 100=output:[string]"},
    {"SoundVersion", "0=SOUND_VERSION_INVALID 1=SOUND_VERSION_1", true}, {"Sound", "1=version:SoundVersion"},
    {"ImageSize", "1=width 2=height"}, {"EnumeratedImageSizes", "1=sizes:[ImageSize]"},
    {"SizeRange", "1=lowerBound 2=upperBound"}, {"ImageSizeRange", "1=widthRange:SizeRange 2=heightRange:SizeRange"},
    {"ColorSpace", "0=INVALID_COLOR_SPACE 10=GRAYSCALE 20=RGB 30=BGR 40=GRAYSCALE_FLOAT16", true},
    {"Image",
     "1=width 2=height 21=enumeratedSizes:EnumeratedImageSizes 31=imageSizeRange:ImageSizeRange "
     "3=colorSpace:ColorSpace"},
    {"ArrayDataType",
     "0=INVALID_ARRAY_DATA_TYPE 65568=FLOAT32 65600=DOUBLE 131104=INT32 131080=INT8 65552=FLOAT16", true},
    {"Shape", "1=shape:[int]"}, {"EnumeratedShapes", "1=shapes:[Shape]"}, {"ShapeRange", "1=sizeRanges:[SizeRange]"},
    {"Array",
     "1=shape:[int] 2=dataType:ArrayDataType 21=enumeratedShapes:EnumeratedShapes 31=shapeRange:ShapeRange "
     "41=intDefaultValue 51=floatDefaultValue:float 61=doubleDefaultValue:double"},
    {"Dictionary", "1=int64KeyType:Empty 2=stringKeyType:Empty"},
    {"Sequence", "1=int64Type:Empty 3=stringType:Empty 101=sizeRange:SizeRange"}, {"State", "1=arrayType:Array"},
    {"Feature",
     "1=int64Type:Empty 2=doubleType:Empty 3=stringType:Empty 4=imageType:Image 5=multiArrayType:Array "
     "6=dictionaryType:Dictionary 7=sequenceType:Sequence 8=stateType:State 1000=isOptional:bool"},
    {"NeuralNetworkImageScaler",
     "10=channelScale:float 20=blueBias:float 21=greenBias:float 22=redBias:float 30=grayBias:float"},
    {"NeuralNetworkMeanImage", "1=meanImage:[float]"},
    {"Preprocessing", "1=featureName:string 10=scaler:NeuralNetworkImageScaler 11=meanImage:NeuralNetworkMeanImage"},
});
// clang-format on

} // namespace

std::span<const NamedType> namedTypes() {
    return kNamedTypes;
}

} // namespace netlens::coreml
