#include "core/analysis/lifting/passes.h"

namespace netlens::lifting {
namespace {

constexpr int kLongestBroadcast = 8;

/// Whether the operand is one matrix, perhaps repeated for each item of a batch.
bool isOneMatrix(Dataflow& flow, const Fact& operand) {
    if (!operand.shape || operand.shape->size() < 2) return false;
    const Sizes matrix = sizesFrom(*operand.shape, -2);
    ValueId value = flow.source(operand.source);
    for (int step = 0; step < kLongestBroadcast; ++step) {
        const Sizes shape = flow.fact(value).shape.value_or(Sizes());
        if (shape.size() < 2 || sizesFrom(shape, -2) != matrix) return false;
        if (product(sizesBetween(shape, 0, -2)).is(1)) return true;
        const NodeId node = flow.producer(value);
        if (!flow.is<Expand>(node) && !flow.is<Reshape>(node) && !flow.is<Identity>(node)) return false;
        value = flow.input(node);
    }
    return false;
}

bool isBias(Matcher& matcher, const Fact& operand, const Int& outputs) {
    return operand.source != kNone && matcher.isFixed(operand.source) && operand.shape && !operand.shape->empty() &&
           areEqual(operand.shape->back(), outputs) && product(*operand.shape) == outputs;
}

} // namespace

void matchLinear(Matcher& matcher, NodeId node) {
    Dataflow& flow = matcher.flow();
    const auto op = flow.as<MatrixProduct>(node);
    if (!op || op->transposeLeft || op->alpha != 1 || (!op->addend.isNone() && op->beta != 1)) return;
    if (matcher.isFixed(op->left.source) || op->right.source == kNone || !matcher.isFixed(op->right.source)) return;
    if (!isOneMatrix(flow, op->right)) return;
    const Int outputs = sizeAt(op->right.asShape(), op->transposeRight ? -2 : -1);
    if (!op->addend.isNone() && !isBias(matcher, op->addend, outputs)) return;

    // The axes before the last may be flattened for the product, and restored after it.
    const NodeId flatten = matcher.freeProducer(op->left);
    const bool isFlattened =
        flow.is<Reshape>(flatten) && flow.fact(flow.output(node)).shape.value_or(Sizes()).size() == 2;
    const bool isRestored = isFlattened && flow.keepsLastAxis(matcher.next(node));
    NodeId last = isRestored ? matcher.next(node) : node;
    ValueId bias = op->addend.source;
    if (bias == kNone) {
        const auto addend = matcher.otherOperand(matcher.next(last), Function::Add, flow.output(last));
        if (addend && isBias(matcher, *addend, outputs)) {
            bias = addend->source;
            last = matcher.next(last);
        }
    }
    const auto stepOn = [&](ValueId input) {
        return Unit::Step{
            nameOf<Linear>(), Category::Layer, node, {{"input", input}, {"weight", op->right.source}, {"bias", bias}}};
    };
    const bool flattensOnlyRows = isFlattened && flow.keepsLastAxis(flatten);
    if (flattensOnlyRows && matcher.claim(stepOn(flow.input(flatten)), last)) return;
    // Several layers may share the flattening, so that none can claim it. Naming the value before it as the input keeps
    // it from showing as a change of layout on their edges.
    if (matcher.claim(stepOn(op->left.source), last) && flattensOnlyRows) {
        for (Unit::Operand& operand : matcher.lifting().units.back().steps.front().operands) {
            if (operand.name == "input") operand.value = flow.input(flatten);
        }
    }
}

} // namespace netlens::lifting
