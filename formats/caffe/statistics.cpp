#include "formats/caffe/statistics.h"

#include "core/analysis/tensor/element_reader.h"
#include "formats/common/protobuf/fields.h"

namespace netlens::caffe {
namespace {

Tensor dividedByFactor(const Model& model, ValueId sums) {
    const Node& layer = model.nodes[model.values[sums].consumers.front()];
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

void noteStatistics(const Node& batchNorm, ModelBuilder& builder) {
    const std::vector<Port>& ports = batchNorm.inputs;
    if (ports.size() != 4 || ports[3].name != "factor") return;
    if (builder.tensor(builder.value(ports[3].values.front()).tensor).elementCount() != 1) return;
    for (const std::size_t index : {1, 2}) {
        Value& sums = builder.value(ports[index].values.front());
        sums.setFacts({.originalShape = builder.tensor(sums.tensor).shape, .original = dividedByFactor});
    }
}

} // namespace netlens::caffe
