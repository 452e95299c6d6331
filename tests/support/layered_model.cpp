#include "tests/support/layered_model.h"

#include "tests/support/bytes.h"

#include <numeric>

namespace netlens::test {
namespace {

OperatorInfo layeredCatalog(std::string_view name) {
    if (name == "aten::linear" || name == "aten::conv2d") return {Category::Layer, "Multiplies by a weight."};
    return {Category::Activation};
}

template <typename Number>
ValueId addCountingWeight(ModelBuilder& builder, const std::string& name, Str dtype) {
    std::vector<Number> numbers(32);
    std::iota(numbers.begin(), numbers.end(), 0);
    const std::string bytes = rawBytes(numbers);
    return builder.addWeight(
        name,
        builder.addTensor(
            {.name = builder.intern(name), .dtype = dtypeNamed(dtype), .shape = {4, 8}, .data = Bytes::owning(bytes)}));
}

} // namespace

ModelBuilder layeredModel(int layers) {
    ModelBuilder builder;
    builder.setFormat("layered", "A model in layers");
    const GraphId graph = builder.addGraph("forward");
    const TypeId type = builder.addType({dtypeNamed("float32"), shapeOf(std::vector{1, 64})});
    ValueId flowing = builder.addValue("x", type);
    builder.graph(graph).inputs = {flowing};
    for (int layer = 0; layer < layers; ++layer) {
        const std::string path = fmt::format("model.layers.{}.", layer);
        const auto add = [&](std::string_view op, const char* name, const char* module) -> Node& {
            Node node{.name = builder.intern(fmt::format("{}_{}", name, layer)),
                      .op = builder.addOperator(layeredCatalog, op),
                      .scope = builder.scopeAt(path + module, '.'),
                      .inputs = {{"input", {flowing}}}};
            flowing = builder.addValue(node.name, type);
            node.outputs = {{{}, {flowing}}};
            return builder.node(builder.addNode(graph, std::move(node)));
        };
        const std::string weightName = path + "self_attn.q_proj.weight";
        const ValueId weight = layer % 2 == 1 ? addCountingWeight<std::int8_t>(builder, weightName, "int8")
                                              : addCountingWeight<float>(builder, weightName, "float32");
        add("aten::linear", "linear", "self_attn.q_proj").inputs.push_back({"weight", {weight}});
        add("aten::softmax", "softmax", "self_attn").backend = "NPU";
        add("aten::conv2d", "conv", "mlp").attributes = {{"stride", integerList(std::vector{layer, 2})}};
        add("aten::relu", "relu", "mlp");
        builder.scope(builder.scopeAt(path + "self_attn", '.')).className = "models.Attention";
    }
    builder.graph(graph).outputs = {flowing};
    return builder;
}

ElementId elementNamed(const Hierarchy& hierarchy, std::string_view name) {
    for (ElementId id = 0; id < hierarchy.elements.size(); ++id) {
        const Element& element = hierarchy.elements[id];
        if (element.node != kNone && hierarchy.model->nodes[element.node].name == name) return id;
        if (element.scope != kNone && hierarchy.model->scopes[element.scope].path == name) return id;
    }
    throw std::runtime_error("No element is named " + std::string(name));
}

} // namespace netlens::test
