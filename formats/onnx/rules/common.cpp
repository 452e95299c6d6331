#include "formats/onnx/rules/common.h"

#include "formats/onnx/dtypes.h"

namespace netlens::onnx::rules {

Fact operand(const Call& call, std::size_t position) {
    for (const Port& port : call.node().inputs) {
        if (position < port.values.size()) {
            Fact fact = call.factOf(port.values[position]);
            if (fact.kind == Fact::Kind::Unknown) fact.kind = Fact::Kind::Tensor;
            return fact;
        }
        if (position == 0) break;
        position -= std::max<std::size_t>(port.values.size(), 1);
    }
    return noneFact();
}

Fact operandOfRank(const Call& call, std::size_t position, std::size_t rank) {
    Fact fact = operand(call, position);
    if (fact.isNone()) return fact;
    if (!fact.shape) fact.shape.emplace(rank);
    require(fact.shape->size() == rank);
    return fact;
}

Sizes operandShape(const Call& call, std::size_t position) {
    Fact fact = operand(call, position);
    if (!fact.shape) throw Undecided();
    return std::move(*fact.shape);
}

Fact attributeOrOperand(const Call& call, std::string_view name, std::size_t position) {
    const Datum* attribute = call.attribute(name);
    return attribute != nullptr ? factOfDatum(*attribute) : operand(call, position);
}

Sizes integerArgument(const Call& call, std::string_view name, std::size_t position) {
    const Fact numbers = attributeOrOperand(call, name, position);
    return numbers.isNone() ? Sizes() : integersOf(numbers);
}

DType dtypeArgument(const Call& call, std::string_view name, DType fallback) {
    const Int number = call.number(name, 0);
    return number.is(0) ? fallback : number.known() ? dtypeNumbered(number.value()) : DType();
}

Fact resultsByPosition(const Call& call, const Facts& results) {
    Facts present;
    std::size_t position = 0;
    for (const Port& port : call.node().outputs) {
        for (std::size_t index = 0; index < port.values.size(); ++index)
            present.push_back(position + index < results.size() ? results[position + index] : Fact());
        position += std::max<std::size_t>(port.values.size(), 1);
    }
    return call.results(std::move(present));
}

Fact likeFirstOperand(const Call& call) {
    return call.results({tensorLike(operand(call, 0))});
}

Fact withShapeOf(const Call& call, Sizes shape) {
    return tensorFact(operand(call, 0).dtype, std::move(shape));
}

Int uncountedFlops(const Call& /*call*/) {
    return {};
}

} // namespace netlens::onnx::rules
