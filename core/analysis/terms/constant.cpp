#include "core/analysis/terms/constant.h"

#include "core/analysis/tensor/content.h"
#include "core/analysis/tensor/scan.h"
#include "core/analysis/terms/scalar_functions.h"
#include "core/base/hash.h"
#include "core/base/saturate.h"

#include <algorithm>
#include <bit>

namespace netlens::terms {
namespace {

using Kind = Elements::Kind;

/// A longer expression is evaluated into a table, so that nothing recurses deeply.
constexpr std::size_t kLongestExpression = 64;
constexpr std::size_t kMostWeightsNamed = 64;

Constant wholeOf(std::shared_ptr<const Elements> elements, Extents shape) {
    return {std::move(elements), View::whole(std::move(shape))};
}

Constant expression(Kind kind, Function function, std::vector<Constant> operands, bool integral) {
    auto elements = std::make_shared<Elements>();
    elements->kind = kind;
    elements->function = function;
    elements->integral = integral;
    elements->key = hashCombine(static_cast<std::uint64_t>(kind) * 2 + (integral ? 1 : 0), static_cast<int>(function));
    elements->origin.quantized = kind == Kind::Dequantized;
    const Extents shape = operands.at(0).view.shape;
    for (Constant& operand : operands) {
        if (operand.view.shape != shape) operand = viewed(operand, expanding(operand.view.shape, shape));
        elements->size += operand.elements->size;
        elements->key = hashCombine(elements->key, keyOf(operand));
        // Scales and zero points are a part of their weight.
        Provenance origin = operand.elements->origin;
        if (kind == Kind::Dequantized && &operand != operands.data()) origin = {.unreadable = origin.unreadable};
        elements->origin.add(origin);
    }
    elements->operands = std::move(operands);
    Constant result = wholeOf(elements, shape);
    return elements->size <= kLongestExpression ? result : tableConstant(shape, readAll(result), elements->origin);
}

/// `id` may be `kNone`. The key must tell this tensor from all others of its model.
Constant denseConstant(Tensor tensor, TensorId id, std::uint64_t key, bool blocked = false) {
    auto elements = std::make_shared<Elements>();
    Provenance& origin = elements->origin;
    if (id != kNone) origin.weights = {id};
    origin.storedElements = countOf(tensor.shape);
    origin.quantized = origin.stepUnknown = tensor.encodedSize || !tensor.wrapped.empty();
    origin.blocked = blocked;
    origin.unreadable =
        tensor.dtype.encoding == Encoding::Complex || (tensor.data.missing() && origin.storedElements > 0);
    try {
        if (!origin.unreadable) requireProportionate(tensor, ElementReader(tensor).count());
    } catch (const Error&) {
        origin.unreadable = true;
    }
    if (!isInteger(tensor.dtype)) origin.floatBits = tensor.dtype.bits;
    View view = origin.unreadable || origin.storedElements == 0 ? View::whole(tensor.shape) : viewOf(tensor);
    elements->kind = Kind::Stored;
    elements->key = key;
    elements->tensor = {.dtype = tensor.dtype, .data = std::move(tensor.data), .bigEndian = tensor.bigEndian};
    return {std::move(elements), std::move(view)};
}

/// The scales or the zero points of the tensor `id`, ready to be broadcast to it: those of `table`, or without one the
/// single `number`.
Constant quantizationParameter(const Model& model, TensorId id, TensorId table, double number) {
    if (table == kNone) return scalarConstant({number});
    const Tensor& tensor = model.tensors[id];
    const Quantization quantization = tensor.quantization.value_or(Quantization());
    const Constant numbers = denseConstant(model.tensors[table], kNone, hashCombine(1, table));
    if (numbers.view.count() == 1) return viewed(numbers, View::whole({}));
    if (quantization.groupSize == 0)
        return spreadAlong(numbers, shapes::axisOf(quantization.axis, tensor.shape.size()), tensor.shape);
    return viewed(spreadAlong(numbers, 0, {countOf(tensor.shape)}), View::whole(tensor.shape));
}

} // namespace

void Provenance::add(const Provenance& other) {
    for (const TensorId weight : other.weights) {
        if (weights.size() < kMostWeightsNamed && std::ranges::count(weights, weight) == 0) weights.push_back(weight);
    }
    storedElements = saturatingAdd(storedElements, other.storedElements);
    if (floatBits == 0 || (other.floatBits != 0 && other.floatBits < floatBits)) floatBits = other.floatBits;
    quantized = quantized || other.quantized;
    stepUnknown = stepUnknown || other.stepUnknown;
    blocked = blocked || other.blocked;
    unreadable = unreadable || other.unreadable;
}

Constant scalarConstant(Approximate number) {
    return tableConstant({}, {number});
}

Constant tableConstant(Extents shape, Numbers numbers, Provenance origin) {
    shapes::require(countOf(shape) == std::ssize(numbers));
    auto elements = std::make_shared<Elements>();
    for (const Approximate& number : numbers)
        elements->key = hashCombine(elements->key, std::bit_cast<std::uint64_t>(number.value));
    elements->origin = std::move(origin);
    elements->table = std::move(numbers);
    return wholeOf(std::move(elements), std::move(shape));
}

Constant tensorConstant(const Model& model, TensorId id) {
    Tensor tensor = model.tensors[id];
    if (tensor.sparse) {
        try {
            Progress unwatched;
            tensor = TensorContent(model, id, Reading::Stored, unwatched).elements();
        } catch (const Error&) {
            tensor.data = {};
        }
    }
    Constant codes = denseConstant(tensor, id, hashCombine(1, id));
    const std::optional<Quantization>& quantization = model.tensors[id].quantization;
    if (!quantization) return codes;
    return dequantize(
        codes, quantizationParameter(model, id, quantization->zeroPoints, static_cast<double>(quantization->zeroPoint)),
        quantizationParameter(model, id, quantization->scales, quantization->scale));
}

Constant storedConstant(const Model& model, ValueId value) {
    const Value& stored = model.values[value];
    if (!stored.facts || stored.facts->originalShape.empty()) return tensorConstant(model, stored.tensor);
    Tensor tensor{.dtype = model.tensors[stored.tensor].dtype, .shape = stored.facts->originalShape};
    try {
        if (stored.facts->original != nullptr) tensor = stored.facts->original(model, value);
    } catch (const Error&) {
        // Its elements then count as missing.
    }
    return denseConstant(std::move(tensor), stored.tensor, hashCombine(2, stored.tensor),
                         model.typeOf(value).layout != stored.facts->originalLayout);
}

Constant dequantize(const Constant& codes, const Constant& zeroPoints, const Constant& scales) {
    return expression(Kind::Dequantized, Function::Other, {codes, zeroPoints, scales}, false);
}

Constant apply(Function function, std::vector<Constant> operands, bool integral) {
    if (!canEvaluate(function, operands.size())) throw shapes::Undecided();
    // Adding 0 or multiplying by 1 is left out, so that a weight can still be compared as it is stored.
    for (std::size_t side = 0; side < 2 && (function == Function::Add || function == Function::Multiply); ++side) {
        const Elements& elements = *operands[side].elements;
        const Constant& other = operands[1 - side];
        if (elements.kind != Kind::Table || elements.table.size() != 1 || !elements.origin.weights.empty()) continue;
        const bool isNeutral = elements.table[0].is(function == Function::Add ? 0 : 1);
        const bool isZero = function == Function::Multiply && elements.table[0].is(0) && side == 0;
        if (isZero) return operands[0];
        if (isNeutral) return viewed(other, expanding(other.view.shape, operands[0].view.shape));
    }
    return expression(Kind::Function, function, std::move(operands), integral);
}

Constant viewed(const Constant& constant, const View& outer) {
    if (std::optional<View> view = compose(constant.view, outer)) return {constant.elements, std::move(*view)};
    return {expression(Kind::Function, Function::Other, {constant}, false).elements, outer};
}

Constant spreadAlong(const Constant& numbers, std::size_t axis, const Extents& shape) {
    Extents sizes(shape.size(), 1);
    sizes.at(axis) = numbers.view.count();
    return viewed(numbers, repeating(sizes, shape, true));
}

std::uint64_t keyOf(const View& view) {
    std::uint64_t key = hashCombine(view.count(), view.offset);
    for (const View::Run& run : view.runs) key = hashCombine(hashCombine(key, run.size), run.stride);
    return key;
}

std::uint64_t keyOf(const Constant& constant) {
    return hashCombine(constant.elements->key, keyOf(constant.view));
}

} // namespace netlens::terms
