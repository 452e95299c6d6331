#include "formats/coreml/schema.h"

#include <array>

// The kinds of models.
namespace netlens::coreml {
namespace {

// clang-format off
constexpr auto kModelKinds = std::to_array<Kind>({
    {200, "pipelineClassifier"}, {201, "pipelineRegressor"}, {202, "pipeline"},
    {300, "glmRegressor",
     "1=weights:[DoubleArray] 2=offset:[double] 3=postEvaluationTransform:PostEvaluationTransform"},
    {301, "supportVectorRegressor",
     "1=kernel:Kernel 2=sparseSupportVectors:bytes 3=denseSupportVectors:bytes 4=coefficients:Coefficients "
     "5=rho:double"},
    {302, "treeEnsembleRegressor",
     "1=treeEnsemble:TreeEnsembleParameters 2=postEvaluationTransform:TreeEnsemblePostEvaluationTransform"},
    {303, "neuralNetworkRegressor",
     "5=arrayInputShapeMapping:NeuralNetworkMultiArrayShapeMapping "
     "6=imageInputShapeMapping:NeuralNetworkImageShapeMapping 10=updateParams:NetworkUpdateParameters"},
    {304, "bayesianProbitRegressor",
     "1=numberOfFeatures 2=bias:bytes 3=features:bytes 10=regressionInputFeatureName:string "
     "11=optimismInputFeatureName:string 12=samplingScaleInputFeatureName:string "
     "13=samplingTruncationInputFeatureName:string 20=meanOutputFeatureName:string "
     "21=varianceOutputFeatureName:string 22=pessimisticProbabilityOutputFeatureName:string "
     "23=sampledProbabilityOutputFeatureName:string"},
    {400, "glmClassifier",
     "1=weights:[DoubleArray] 2=offset:[double] 3=postEvaluationTransform:PostEvaluationTransform2 "
     "4=classEncoding:ClassEncoding 100=stringClassLabels:StringVector 101=int64ClassLabels:Int64Vector"},
    {401, "supportVectorClassifier",
     "1=kernel:Kernel 2=numberOfSupportVectorsPerClass:[int] 3=sparseSupportVectors:bytes "
     "4=denseSupportVectors:bytes 5=coefficients:[Coefficients] 6=rho:[double] 7=probA:[double] 8=probB:[double] "
     "100=stringClassLabels:StringVector 101=int64ClassLabels:Int64Vector"},
    {402, "treeEnsembleClassifier",
     "1=treeEnsemble:TreeEnsembleParameters 2=postEvaluationTransform:TreeEnsemblePostEvaluationTransform "
     "100=stringClassLabels:StringVector 101=int64ClassLabels:Int64Vector"},
    {403, "neuralNetworkClassifier",
     "5=arrayInputShapeMapping:NeuralNetworkMultiArrayShapeMapping "
     "6=imageInputShapeMapping:NeuralNetworkImageShapeMapping 10=updateParams:NetworkUpdateParameters "
     "100=stringClassLabels:StringVector 101=int64ClassLabels:Int64Vector 200=labelProbabilityLayerName:string"},
    {404, "kNearestNeighborsClassifier",
     "1=nearestNeighborsIndex:bytes 3=numberOfNeighbors:Int64Parameter 100=stringClassLabels:StringVector "
     "101=int64ClassLabels:Int64Vector 110=defaultStringLabel:string 111=defaultInt64Label "
     "200=uniformWeighting:Empty 210=inverseDistanceWeighting:Empty"},
    {500, "neuralNetwork",
     "5=arrayInputShapeMapping:NeuralNetworkMultiArrayShapeMapping "
     "6=imageInputShapeMapping:NeuralNetworkImageShapeMapping 10=updateParams:NetworkUpdateParameters"},
    {501, "itemSimilarityRecommender",
     "1=itemItemSimilarities:bytes 2=itemStringIds:StringVector 3=itemInt64Ids:Int64Vector "
     "10=itemInputFeatureName:string 11=numRecommendationsInputFeatureName:string "
     "12=itemRestrictionInputFeatureName:string 13=itemExclusionInputFeatureName:string "
     "20=recommendedItemListOutputFeatureName:string 21=recommendedItemScoreOutputFeatureName:string"},
    {502, "mlProgram"},
    {555, "customModel", "10=className:string 30=parameters:[ParametersEntry2] 40=description:string"},
    {556, "linkedModel", "1=linkedModelFile:LinkedModelFile"},
    {560, "classConfidenceThresholding", "100=precisionRecallCurves:bytes"},
    {600, "oneHotEncoder",
     "1=stringCategories:StringVector 2=int64Categories:Int64Vector 10=outputSparse:bool "
     "11=handleUnknown:HandleUnknown"},
    {601, "imputer",
     "1=imputedDoubleValue:double 2=imputedInt64Value 3=imputedStringValue:string 4=imputedDoubleArray:DoubleVector "
     "5=imputedInt64Array:Int64Vector 6=imputedStringDictionary:StringToDoubleMap "
     "7=imputedInt64Dictionary:Int64ToDoubleMap 11=replaceDoubleValue:double 12=replaceInt64Value "
     "13=replaceStringValue:string"},
    {602, "featureVectorizer", "1=inputList:[InputColumn]"},
    {603, "dictVectorizer", "1=stringToIndex:StringVector 2=int64ToIndex:Int64Vector"},
    {604, "scaler", "1=shiftValue:[double] 2=scaleValue:[double]"},
    {606, "categoricalMapping",
     "1=stringToInt64Map:StringToInt64Map 2=int64ToStringMap:Int64ToStringMap 101=strValue:string 102=int64Value"},
    {607, "normalizer", "1=normType:NormType"}, {609, "arrayFeatureExtractor", "1=extractIndex:[int]"},
    {610, "nonMaximumSuppression",
     "1=pickTop:PickTop 100=stringClassLabels:StringVector 101=int64ClassLabels:Int64Vector 110=iouThreshold:double "
     "111=confidenceThreshold:double 200=confidenceInputFeatureName:string 201=coordinatesInputFeatureName:string "
     "202=iouThresholdInputFeatureName:string 203=confidenceThresholdInputFeatureName:string "
     "210=confidenceOutputFeatureName:string 211=coordinatesOutputFeatureName:string"},
    {900, "identity"},
    {2000, "textClassifier",
     "1=revision 10=language:string 100=modelParameterData:bytes 200=stringClassLabels:StringVector"},
    {2001, "wordTagger",
     "1=revision 10=language:string 20=tokensOutputFeatureName:string 21=tokenTagsOutputFeatureName:string "
     "22=tokenLocationsOutputFeatureName:string 23=tokenLengthsOutputFeatureName:string 100=modelParameterData:bytes"
     " 200=stringTags:StringVector"},
    {2002, "visionFeaturePrint", "20=scene:Scene 21=objects:Objects"},
    {2003, "soundAnalysisPreprocessing", "20=vggish:Empty"},
    {2004, "gazetteer",
     "1=revision 10=language:string 100=modelParameterData:bytes 200=stringClassLabels:StringVector"},
    {2005, "wordEmbedding", "1=revision 10=language:string 100=modelParameterData:bytes"},
    {2006, "audioFeaturePrint", "20=sound:Sound"}, {3000, "serializedModel", "1=identifier:string 2=model:bytes"},
});
// clang-format on

} // namespace

std::span<const Kind> modelKinds() {
    return kModelKinds;
}

} // namespace netlens::coreml
