#include "formats/onnx/rules/common.h"

// Quantization, and the operators that compute on quantized tensors.
namespace netlens::onnx::rules {
namespace {

Requantize quantize(const Call& call) {
    const Fact zeroPoint = operand(call, 2);
    const DType dtype = dtypeArgument(call, "output_dtype", zeroPoint.isNone() ? dtypeNamed("uint8") : zeroPoint.dtype);
    return {operand(call, 0), operand(call, 1), zeroPoint, dtype, call.number("axis", 1)};
}

Requantize dequantize(const Call& call) {
    const Fact scale = operand(call, 1);
    return {operand(call, 0), scale, operand(call, 2), dtypeArgument(call, "output_dtype", scale.dtype),
            call.number("axis", 1)};
}

Fact dynamicallyQuantized(const Call& call) {
    const DType codes = dtypeNamed("uint8");
    return resultsByPosition(
        call, {tensorFact(codes, operand(call, 0).shape), tensorFact(kFloat32, Sizes()), tensorFact(codes, Sizes())});
}

template <std::size_t kFilter, std::size_t kBias>
Convolution quantizedConvolution(const Call& call) {
    return convolutionOf(call, kFilter, kBias);
}

template <std::size_t kRight, std::size_t kAddend>
MatrixProduct quantizedProduct(const Call& call) {
    return productOf(call, kRight, kAddend);
}

/// The stored shape of its weight is that of the packed blocks.
MatrixProduct blockQuantizedProduct(const Call& call) {
    const Fact weight = operand(call, 1);
    MatrixProduct op{operand(call, 0), tensorFact(weight.dtype, Sizes{call.number("K"), call.number("N")}),
                     operand(call, 5)};
    op.right.source = weight.source;
    return op;
}

/// Each operand is followed by its scale and its zero point.
Elementwise quantizedBinary(const Call& call) {
    return {functionOf(call), {operand(call, 0), operand(call, 3)}, operand(call, 0).dtype};
}

Elementwise quantizedWhere(const Call& call) {
    return {Function::Where, {operand(call, 0), operand(call, 1), operand(call, 4)}, operand(call, 1).dtype};
}

Concatenate quantizedConcat(const Call& call) {
    Concatenate op{.axis = call.integer("axis"), .dtype = operand(call, 1).dtype};
    const Facts operands = call.inputs();
    for (std::size_t position = 2; position < operands.size(); position += 3) op.inputs.push_back(operands[position]);
    return op;
}

/// A byte of the table holds several numbers along its last axis.
Fact blockQuantizedGather(const Call& call) {
    Fact table = operand(call, 0);
    if (table.dtype.name == "uint8")
        table.shape =
            withSize(table.asShape(), -1, sizeAt(table.asShape(), -1) * floorDivide(8, call.number("bits", 4)));
    table.dtype = operand(call, 2).dtype;
    table.items = nullptr;
    return resultOf(Gather{table, operand(call, 1), call.integer("gather_axis", 0)});
}

DType sumsOfIntegers(const Call& /*call*/) {
    return dtypeNamed("int32");
}

/// The dtype of an operand, such as the result's zero point; float32 if the operand is left out.
template <std::size_t kPosition>
DType dtypeOfOperand(const Call& call) {
    const Fact given = operand(call, kPosition);
    return given.isNone() ? kFloat32 : given.dtype;
}

/// The rules of an operation whose result is given another dtype.
template <auto Read, auto DTypeOf>
OperatorRules requantizing() {
    return inferredAs<Read>().asFused().withShape(
        [](const Call& call) { return tensorFact(DTypeOf(call), resultOf(Read(call)).shape); });
}

} // namespace

OperatorRows quantizedRows() {
    using enum Function;
    return {
        {"QuantizeLinear com.microsoft::QuantizeLinear", inferredAs<quantize>()},
        {"DequantizeLinear com.microsoft::DequantizeLinear", inferredAs<dequantize>()},
        {"DynamicQuantizeLinear", {.shape = dynamicallyQuantized, .category = Category::Quantization}},
        {"ConvInteger", requantizing<quantizedConvolution<1, kNoOperand>, sumsOfIntegers>()},
        {"QLinearConv com.microsoft::QLinearConv", requantizing<quantizedConvolution<3, 8>, dtypeOfOperand<7>>()},
        {"MatMulInteger", requantizing<quantizedProduct<1, kNoOperand>, sumsOfIntegers>()},
        {"QLinearMatMul", requantizing<quantizedProduct<3, kNoOperand>, dtypeOfOperand<7>>()},
        {"com.microsoft::QGemm", requantizing<quantizedProduct<3, 6>, dtypeOfOperand<8>>()},
        {"com.microsoft::MatMulIntegerToFloat", requantizing<quantizedProduct<1, 6>, dtypeOfOperand<2>>()},
        {"com.microsoft::DynamicQuantizeMatMul", inferredAs<quantizedProduct<1, 4>>().asFused()},
        {"com.microsoft::MatMulNBits com.microsoft::MatMulBnb4", inferredAs<blockQuantizedProduct>().asFused()},
        {"com.microsoft::GatherBlockQuantized", {.shape = blockQuantizedGather, .category = Category::Embedding}},
        {"com.microsoft::QLinearAdd", inferredAs<quantizedBinary>(Add).asFused()},
        {"com.microsoft::QLinearMul", inferredAs<quantizedBinary>(Multiply).asFused()},
        {"com.microsoft::QLinearWhere", inferredAs<quantizedWhere>(Where).asFused()},
        {"com.microsoft::QLinearConcat", inferredAs<quantizedConcat>().asFused()},
        {"com.microsoft::QLinearAveragePool", inferredAs<windowedPooling>(Mean).asFused()},
        {"com.microsoft::QLinearGlobalAveragePool", inferredAs<globalPooling>(Mean).asFused()},
        {"com.microsoft::QLinearSigmoid com.microsoft::QLinearLeakyRelu com.microsoft::QLinearSoftmax",
         {.shape = likeFirstOperand, .category = Category::Activation}},
    };
}

} // namespace netlens::onnx::rules
