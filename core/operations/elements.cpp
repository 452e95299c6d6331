#include "core/operations/results.h"

#include <algorithm>

// Operations that compute each element from those at the same position, or from those along some axes.
namespace netlens::ops {

std::optional<Category> categoryOfElementwise(Function function) {
    if (function == Function::Other) return std::nullopt;
    return function >= Function::Clamp ? Category::Activation : Category::Arithmetic;
}

Fact resultOf(const Elementwise& op) {
    if (!op.broadcasts) return op.operands.at(0).isTensor() ? tensorFact(op.dtype, op.operands[0].shape) : Fact();
    if (std::ranges::none_of(op.operands, &Fact::isTensor)) return {};
    Sizes shape;
    for (const Fact& operand : op.operands) {
        if (operand.isNumber() || operand.isNone() || operand.kind == Fact::Kind::Text) continue;
        if (!operand.shape) return tensorFact(op.dtype, std::nullopt);
        shape = broadcast(shape, *operand.shape);
    }
    return tensorFact(op.dtype, std::move(shape));
}

Fact resultOf(const Softmax& op) {
    return tensorFact(op.dtype, op.input.shape);
}

Fact resultOf(const Normalization& op) {
    return tensorLike(op.input);
}

Fact resultOf(const Dropout& op) {
    return tensorLike(op.input);
}

Fact resultOf(const Reduction& op) {
    const Sizes& shape = op.input.asShape();
    const bool all = op.axes.empty() || shape.empty();
    return tensorFact(op.dtype,
                      all ? Sizes(op.keepsAxes ? shape.size() : 0, 1) : reduced(shape, op.axes, op.keepsAxes));
}

Fact resultOf(const Cast& op) {
    Fact result = tensorFact(op.dtype, op.input.shape);
    if (op.input.isTensor() && op.input.items) return withElements(std::move(result), *op.input.items);
    return withElement(std::move(result), op.input.scalar());
}

Fact resultOf(const Requantize& op) {
    return tensorFact(op.dtype, op.input.shape);
}

} // namespace netlens::ops
