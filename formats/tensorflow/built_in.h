#pragma once

#include <string_view>

namespace netlens::tensorflow {

/// The families of TensorFlow's own operators, for `matchesAnyWord`. A graph does not tell them from a user's.
constexpr std::string_view kBuiltInOperators =
    "_* *Grad *GradV2 *GradV3 *Gradient *Backprop* *PartitionedCall *PyFunc* *Reader* *Table* *Variable* *Iterator* "
    "*Dataset* *Optional* *Accumulator* *Sparse* *TPU* *Matrix* *FFT* *Image* *Segment* *CandidateSampler *Stage* "
    "*Unstage* *Summary* *Bincount *BoundingBox* *Cholesky* *TopK* *Pool* *Quantize* Abort Accumulate* Adjust* Angle "
    "ApproximateEqual AsString Barrier* Batch* Bessel* Betainc Bitcast BoostedTrees* Broadcast* Bucketize CTC* "
    "CheckNumerics* Collective* Complex* Conj* Conv Copy* ControlTrigger CountUpTo CropAndResize Cross* Cudnn* "
    "Cumulative* DataFormat* Debug* DeepCopy Delete* Dense* Dequantize Deserialize* Destroy* Diag* Digamma "
    "Dilation2D Dynamic* EditDistance Empty Encode* Erfinv Extract* Fact Fake* Fingerprint Fused* Generate* "
    "GetSession* GuaranteeConst HSVToRGB Histogram* Igamma* Imag ImmutableConst Infeed* Inplace* Invert* "
    "IsotonicRegression LeftShift Lgamma LinSpace ListDiff Load* LowerBound Lu Map* MatchingFiles Multinomial Mutex* "
    "Nccl* Ndtri NextAfter NthElement OrderedMap* Outfeed* Parallel* ParameterizedTruncatedNormal Parse* Polygamma "
    "PopulationCount Print* Qr RGBToHSV Ragged* Random* ReadFile Real RecordInput Recv ReduceJoin Ref* Regex* "
    "RemoteCall Resource* Reverse RightShift Rng* ScaleAndTranslate Scatter* Sdca* SelfAdjointEig* Send Serialize* "
    "SetSize Sharded* SpaceToBatch Stack* Stateful* Stateless* StaticRegex* StridedSlice* Substr Svd Tensor* Timestamp "
    "ToBool TRTEngineOp Tridiagonal* Truncate* Unbatch Unicode* Unique* UnravelIndex Unsorted* UpperBound "
    "VarIsInitializedOp Write* Xdivy Xla* Xlog* Zeta";

} // namespace netlens::tensorflow
