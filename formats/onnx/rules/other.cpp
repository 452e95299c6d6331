#include "formats/onnx/rules/common.h"

#include <algorithm>

// Signal processing, text, classical machine learning and optimizers.
namespace netlens::onnx::rules {
namespace {

Int binsOf(const Int& length, bool oneSided) {
    return oneSided ? floorDivide(length, 2) + 1 : length;
}

/// The last axis holds the real and the imaginary part. A one-sided inverse gives real numbers.
Fact fourierTransform(const Call& call) {
    const Sizes shape = operandShape(call, 0);
    const Fact given = attributeOrOperand(call, "axis", 2);
    const std::int64_t axis = !given.isNone() ? given.toInt().value() : call.op().version >= 20 ? -2 : 1;
    const bool toReal = call.flag("onesided") && call.flag("inverse");
    const Int natural = toReal ? (sizeAt(shape, axis) - 1) * 2 : sizeAt(shape, axis);
    const Int length = operand(call, 1).isNone() ? natural : operand(call, 1).toInt();
    return withShapeOf(
        call, withSize(withSize(shape, axis, binsOf(length, call.flag("onesided") && !toReal)), -1, toReal ? 1 : 2));
}

Fact shortTimeTransform(const Call& call) {
    const Sizes signal = operandShape(call, 0);
    const Fact window = operandOfRank(call, 2, 1);
    const Int length = !operand(call, 3).isNone() ? operand(call, 3).toInt() : window.asShape()[0];
    const Int frames = floorDivide(signal.at(1) - length, operand(call, 1).toInt()) + 1;
    return withShapeOf(call, {signal[0], frames, binsOf(length, call.flag("onesided", true)), 2});
}

Fact signalWindow(const Call& call) {
    return tensorFact(dtypeArgument(call, "output_datatype", kFloat32), Sizes{operand(call, 0).toInt()});
}

Fact melWeights(const Call& call) {
    return tensorFact(dtypeArgument(call, "output_datatype", kFloat32),
                      Sizes{binsOf(operand(call, 1).toInt(), true), operand(call, 0).toInt()});
}

Fact normalizedStrings(const Call& call) {
    if (call.has("stopwords")) return withShapeOf(call, withSize(operandShape(call, 0), -1, {}));
    return likeFirstOperand(call);
}

Fact splitStrings(const Call& call) {
    const Sizes shape = operandShape(call, 0);
    return resultsByPosition(call, {withShapeOf(call, withAxis(shape, -1, {})), tensorFact(kInt64, shape)});
}

Fact termFrequencies(const Call& call) {
    Int last = -1;
    for (const Int& index : call.arg("ngram_indexes").asInts()) last = maximum(last, index);
    return tensorFact(kFloat32, withSize(operandShape(call, 0), -1, last + 1));
}

/// The number of samples: the rows of a matrix, or 1 for a vector.
Int rowsOf(const Call& call) {
    const Sizes shape = operandShape(call, 0);
    return shape.size() > 1 ? shape.front() : Int(1);
}

Fact featuresAsFloats(const Call& call) {
    return tensorFact(kFloat32, operand(call, 0).shape);
}

Fact extractedFeatures(const Call& call) {
    const Sizes rows = sizesBetween(operandShape(call, 0), 0, -1);
    return withShapeOf(call, joined(rows.empty() ? Sizes{1} : rows, {product(operandShape(call, 1))}));
}

Fact encodedLabels(const Call& call) {
    const DType dtype = call.has("values_tensor")    ? call.arg("values_tensor").dtype
                        : call.has("values_strings") ? dtypeNamed("string")
                        : call.has("values_int64s")  ? kInt64
                        : call.has("values_floats")  ? kFloat32
                                                     : DType();
    return tensorFact(dtype, operand(call, 0).shape);
}

Fact regression(const Call& call) {
    const Int targets =
        call.number("n_targets", call.op().name.ends_with("LinearRegressor") ? call.number("targets", 1) : 1);
    return tensorFact(call.op().name.ends_with("Regressor") ? kFloat32 : operand(call, 0).dtype,
                      Sizes{rowsOf(call), targets});
}

/// With two classes, the number of scores depends on the kind of classifier and on the runtime, so it stays unknown.
Fact classification(const Call& call) {
    const bool named = call.has("classlabels_strings");
    const Sizes labels = call.ints(named                          ? "classlabels_strings"
                                   : call.has("classlabels_ints") ? "classlabels_ints"
                                                                  : "classlabels_int64s");
    const bool onePerClass = labels.size() > 2 && !call.op().name.ends_with("SVMClassifier");
    return resultsByPosition(
        call, {tensorFact(named ? dtypeNamed("string") : kInt64, Sizes{rowsOf(call)}),
               tensorFact(kFloat32, Sizes{rowsOf(call), onePerClass ? Int(std::ssize(labels)) : Int()})});
}

/// After the rate and the step count come the weights, their gradients, and the states of each.
Fact optimizerStep(const Call& call) {
    const Facts operands = call.inputs();
    require(operands.size() > 2 + call.outputCount());
    const std::size_t weights = operands.size() - 2 - call.outputCount();
    Facts results;
    for (std::size_t index = 0; index < call.outputCount(); ++index)
        results.push_back(tensorLike(operands[2 + index + (index < weights ? 0 : weights)]));
    return call.results(std::move(results));
}

} // namespace

OperatorRows otherRows() {
    using enum Category;
    return {
        {"DFT", {.shape = fourierTransform, .category = Arithmetic}},
        {"STFT", {.shape = shortTimeTransform, .category = Arithmetic}},
        {"HannWindow HammingWindow BlackmanWindow", {.shape = signalWindow, .category = Tensor}},
        {"MelWeightMatrix", {.shape = melWeights, .category = Tensor}},
        {"StringNormalizer", {normalizedStrings}},
        {"StringSplit", {splitStrings}},
        {"TfIdfVectorizer", {termFrequencies}},
        {"ai.onnx.ml::Binarizer ai.onnx.ml::Imputer", {likeFirstOperand}},
        {"ai.onnx.ml::Normalizer ai.onnx.ml::Scaler", {.shape = featuresAsFloats, .category = Normalization}},
        {"ai.onnx.ml::ArrayFeatureExtractor", {.shape = extractedFeatures, .category = Tensor}},
        {"ai.onnx.ml::LabelEncoder", {encodedLabels}},
        {"ai.onnx.ml::TreeEnsemble ai.onnx.ml::TreeEnsembleRegressor", {.shape = regression, .category = Layer}},
        {"ai.onnx.ml::TreeEnsembleClassifier", {.shape = classification, .category = Layer}},
        {"ai.onnx.ml::LinearRegressor ai.onnx.ml::SVMRegressor",
         {.shape = regression, .flops = uncountedFlops, .category = Layer}},
        {"ai.onnx.ml::LinearClassifier ai.onnx.ml::SVMClassifier",
         {.shape = classification, .flops = uncountedFlops, .category = Layer}},
        {"ai.onnx.preview.training::Adagrad ai.onnx.preview.training::Adam ai.onnx.preview.training::Momentum",
         {.shape = optimizerStep, .category = Arithmetic}},
    };
}

} // namespace netlens::onnx::rules
