#include "core/analysis/lifting/passes.h"

namespace netlens::lifting {

void matchConvolutionBias(Matcher& matcher, NodeId node) {
    Dataflow& flow = matcher.flow();
    const auto op = flow.as<Convolution>(node);
    if (!op || !op->bias.isNone() || !op->filter.shape || op->filter.shape->size() < 2) return;
    const NodeId sum = matcher.next(node);
    const auto bias = matcher.otherOperand(sum, Function::Add, flow.output(node));
    if (!bias || bias->source == kNone || !matcher.isFixed(bias->source) || !bias->shape) return;

    // It has one number for each channel, along the channels' axis.
    const Sizes& filter = *op->filter.shape;
    const Int channels = op->transposed ? filter[1] * op->groups : filter[0];
    const std::size_t fromEnd = op->channelsLast ? 1 : filter.size() - 1;
    const Sizes& shape = *bias->shape;
    if (shape.size() < fromEnd || shape.size() > filter.size() || !areEqual(shape[shape.size() - fromEnd], channels) ||
        product(shape) != channels)
        return;
    matcher.claim({op->transposed ? kTransposedConvolution : nameOf<Convolution>(),
                   Category::Layer,
                   node,
                   {{"input", op->input.source}, {"weight", op->filter.source}, {"bias", bias->source}}},
                  sum);
}

} // namespace netlens::lifting
