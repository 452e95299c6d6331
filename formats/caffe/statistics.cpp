#include "formats/caffe/statistics.h"

#include "core/analysis/tensor/element_reader.h"
#include "formats/common/protobuf/fields.h"

#include <algorithm>

namespace netlens::caffe {
namespace {

bool hasFactor(const Model& model, const Node& layer) {
    const std::vector<Port>& ports = layer.inputs;
    return ports.size() == 4 && ports[3].name == "factor" &&
           model.tensors[model.values[ports[3].values.front()].tensor].elementCount() == 1;
}

Tensor dividedByFactor(const Model& model, ValueId sums) {
    // Layers of any type may share the sums.
    const Node& layer = model.nodes[*std::ranges::find_if(
        model.values[sums].consumers, [&](NodeId reader) { return hasFactor(model, model.nodes[reader]); })];
    const ElementReader factor(model.tensors[model.values[layer.inputs[3].values.front()].tensor]);
    Tensor tensor = model.tensors[model.values[sums].tensor];
    std::vector<double> numbers = ElementReader(tensor).numbers(0, tensor.elementCount());
    const double divisor = factor.numbers(0, 1).front();
    for (double& number : numbers) number = divisor == 0 ? 0 : number / divisor;
    tensor.dtype = dtypeNamed("float32");
    tensor.data =
        Bytes::owning(protobuf::elementBytes(std::vector<float>(numbers.begin(), numbers.end()), sizeof(float)));
    return tensor;
}

} // namespace

void noteBatchNormFactor(const Node& batchNorm, ModelBuilder& builder) {
    if (!hasFactor(builder.model(), batchNorm)) return;
    for (const std::size_t index : {1, 2}) {
        Value& sums = builder.value(batchNorm.inputs[index].values.front());
        if (sums.tensor == kNone) continue;
        sums.setFacts({.originalShape = builder.tensor(sums.tensor).shape, .original = dividedByFactor});
    }
}

} // namespace netlens::caffe
