#pragma once

#include <string_view>

namespace netlens::tensorflow {

/// The families of TensorFlow's own operators, for `matchesAnyWord`. A graph does not tell them from a user's.
constexpr std::string_view kBuiltInOperators =
    "*Accumulator* *Backprop* *Bincount *BoundingBox* *CandidateSampler *Cholesky* *Dataset* *DedupData* *FFT* *Grad "
    "*Gradient *GradV2 *GradV3 *Image* *Iterator* *Matrix* *Minibatch* *Optional* *PartitionedCall *Pool* *PyFunc* "
    "*Quantize* *Reader* *Segment* *Sparse* *Stage* *StatsAggregator* *Summary* *Table* *TopK* *TPU* *Unstage* "
    "*Variable* _* Abort Accumulate* Adjust* AllToAll Angle Anonymous* ApproximateEqual AsString BandedTriangularSolve "
    "Barrier* Batch* Bessel* Betainc Bitcast BoostedTrees* Broadcast* Bucketize CheckNumerics* CheckPinned Collective* "
    "Complex* CompositeTensorVariant* CompressElement ComputeAccidentalHits ComputeBatchSize Conj* ConsumeMutexLock "
    "ControlTrigger Conv ConvertToCooTensor Copy* CountUpTo CropAndResize CropAndResizeGradBoxes Cross* CTC* Cudnn* "
    "Cumulative* DataFormat* Dawsn Debug* DeepCopy Delete* Dense* Dequantize Deserialize* Destroy* DeviceIndex Diag* "
    "Digamma Dilation2D DisableCopyOnRead DistributedSave DTensorRestoreV2 DummyIterationCounter DummyMemoryCache "
    "DummySeedGenerator Dynamic* EditDistance Eig Empty EmptyTensorMap Encode* Erfinv Expint Extract* Fact Fake* "
    "FileSystemSetConfiguration Fingerprint FresnelCos FresnelSin Fused* Generate* GetElementAtIndex GetOptions "
    "GetSession* GetTpuTaskId GlobalIterId GuaranteeConst Histogram* HSVToRGB Igamma* Imag ImmutableConst ImportEvent "
    "Infeed* Inplace* Invert* IsBoostedTrees* IsotonicRegression KMC2ChainInitialization KmeansPlusPlusInitialization "
    "KthOrderStatistic LeftShift Lgamma LinSpace ListDiff Load* LowerBound Lu MakeUnique Map* MatchingFiles "
    "MlirPassthroughOp Multinomial Mutex* Nccl* Ndtri NearestNeighbors NegTrain NextAfter NonDeterministicInts "
    "NthElement OrderedMap* Outfeed* Parallel* ParameterizedTruncatedNormal Parse* Polygamma PopulationCount "
    "Prelinearize* Print* Qr Ragged* Random* ReadFile Real RecordInput Recv ReduceJoin Ref* Regex* Relayout* "
    "RemoteCall RequantizationRangePerChannel RequantizePerChannel Resource* Reverse RGBToHSV RightShift Risc* Rng* "
    "ScaleAndTranslate Scatter* Sdca* SelfAdjointEig* Send Serialize* SetSize Sharded* Skipgram SobolSample "
    "SpaceToBatch Spence Stack* Stateful* Stateless* StaticRegex* StochasticCastToInt StridedSlice* Substr Svd "
    "SyncDevice Tensor* Timestamp ToBool TpuHandleToProtoKey Tridiagonal* TRTEngineOp Truncate* Unbatch "
    "UncompressElement Unicode* UniformDequantize UniformRequantize Unique* UnravelIndex Unsorted* "
    "UpdateTaskIdAndGlobalCoreArray UpperBound VarIsInitializedOp WindowOp WorkerHeartbeat Write* Xdivy Xla* Xlog* "
    "Zeta";

} // namespace netlens::tensorflow
