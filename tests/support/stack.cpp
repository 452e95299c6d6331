#include "tests/support/stack.h"

#include "core/base/text.h"
#include "core/model/builder.h"
#include "tests/support/bytes.h"

#include <algorithm>
#include <map>

namespace netlens::test {

Stack::Stack(int layers) : steps{{.id = 1, .op = "mask", .inputs = {0}}} {
    for (int layer = 0; layer < layers; ++layer) insertLayer(steps.size());
}

void Stack::insertLayer(std::size_t position) {
    const int in = position == 1 ? 0 : steps[position - 1].id;
    const int id = lastId + 1;
    std::vector<Step> layer{{.op = "norm", .inputs = {in}, .weight = 1},
                            {.op = "linear", .inputs = {id}, .weight = static_cast<float>(id + 1)},
                            {.op = "linear", .inputs = {id}, .weight = static_cast<float>(id + 2)},
                            {.op = "matmul", .inputs = {id + 1, id + 2}},
                            {.op = "add", .inputs = {id + 3, 1}},
                            {.op = "softmax", .inputs = {id + 4}},
                            {.op = "linear", .inputs = {id + 5}, .weight = static_cast<float>(id + 6)},
                            {.op = "relu", .inputs = {id + 6}},
                            {.op = "add", .inputs = {in, id + 7}}};
    for (Step& step : layer) {
        step.id = ++lastId;
        step.layer = id;
    }
    redirect(position, in, lastId);
    steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(position), layer.begin(), layer.end());
}

void Stack::insertAfter(std::size_t position, std::string op) {
    const Step step{
        .id = ++lastId, .layer = steps[position].layer, .op = std::move(op), .inputs = {steps[position].id}};
    redirect(position, steps[position].id, step.id);
    steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(position) + 1, step);
}

void Stack::remove(std::size_t position, std::size_t count) {
    redirect(position, steps[position + count - 1].id, steps[position].inputs.front());
    const auto first = steps.begin() + static_cast<std::ptrdiff_t>(position);
    steps.erase(first, first + static_cast<std::ptrdiff_t>(count));
}

void Stack::redirect(std::size_t from, int old, int replacement) {
    for (std::size_t i = from; i < steps.size(); ++i) std::ranges::replace(steps[i].inputs, old, replacement);
    if (output == old) output = replacement;
}

std::shared_ptr<const Model> Stack::build() const {
    ModelBuilder builder;
    builder.setFormat("stack", "");
    const GraphId graph = builder.addGraph("forward");
    const auto typeOf = [&](const Step& step) {
        return builder.addType({dtypeNamed(step.dtype), Shape{{step.width}}});
    };
    std::map<int, ValueId> values{{0, builder.addValue("x", typeOf({}))}};
    std::map<std::string, int> countOfOp;
    for (const Step& step : steps)
        values[step.id] = builder.addValue(fmt::format("{}_{}", step.op, countOfOp[step.op]++), typeOf(step));

    std::map<int, std::size_t> layerNumbers;
    std::map<int, int> weightsInLayer;
    for (const Step& step : steps) {
        const std::size_t number = layerNumbers.emplace(step.layer, layerNumbers.size()).first->second;
        const std::string path = step.layer < 0 ? "" : fmt::format("layers.{}", number - 1);
        Node node{.name = builder.value(values[step.id]).name,
                  .op = builder.addOperator([](std::string_view) { return OperatorInfo(); }, step.op),
                  .scope = builder.scopeAt(path, '.'),
                  .outputs = {{"output", {values[step.id]}}},
                  .attributes = {{"dim", step.dim}},
                  .properties = {{"id", std::int64_t{step.id}}}};
        for (const int input : step.inputs)
            node.inputs.push_back({node.inputs.empty() ? Str("self") : Str("other"), {values.at(input)}});
        if (step.weight != 0) {
            const Str name = builder.intern(fmt::format("{}.part{}.weight", path, weightsInLayer[step.layer]++));
            const Bytes data = Bytes::owning(rawBytes<float>({step.weight}));
            const TensorId tensor =
                builder.addTensor({.name = name, .dtype = dtypeNamed("float32"), .shape = {1}, .data = data});
            node.inputs.push_back({"weight", {builder.addWeight(name, tensor)}});
        }
        builder.addNode(graph, std::move(node));
    }
    builder.graph(graph).inputs = {values[0]};
    builder.graph(graph).outputs = {values[output]};
    return std::move(builder).finish();
}

int stepIdOf(const Node& node) {
    return static_cast<int>(std::get<std::int64_t>(node.properties.front().value));
}

} // namespace netlens::test
