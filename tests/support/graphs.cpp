#include "tests/support/graphs.h"

#include "core/base/text.h"

#include <random>

namespace netlens::test {
namespace {

OperatorInfo madeUpOperator(std::string_view name) {
    return {name == "assert" ? Category::Bookkeeping : name == "linear" ? Category::Layer : Category::Arithmetic};
}

} // namespace

GraphMaker::GraphMaker()
    : m_graph(m_builder.addGraph("forward")), m_type(m_builder.addType({dtypeNamed("float32"), Shape{{1}, {64}}})) {}

ValueId GraphMaker::input(std::string_view name) {
    const ValueId value = m_builder.addValue(name, m_type);
    return m_builder.graph(m_graph).inputs.emplace_back(value);
}

ValueId GraphMaker::weight(std::string_view name, std::int64_t size) {
    return m_builder.addWeight(name, m_builder.addTensor({m_builder.intern(name), dtypeNamed("float32"), {size}}));
}

ValueId GraphMaker::node(std::string_view op, const std::vector<ValueId>& inputs, std::string_view scope) {
    const Str name = m_builder.intern(fmt::format("{}_{}", op, m_builder.model().nodes.size()));
    const ValueId result = m_builder.addValue(name, m_type);
    m_builder.addNode(m_graph, {.name = name,
                                .op = m_builder.addOperator(madeUpOperator, op),
                                .scope = m_builder.scopeAt(scope, '.'),
                                .inputs = {{"input", inputs}},
                                .outputs = {{"output", {result}}}});
    return result;
}

void GraphMaker::output(ValueId value) {
    m_builder.graph(m_graph).outputs.push_back(value);
}

std::shared_ptr<const Model> residualModel(int layers, bool scoped) {
    GraphMaker maker;
    ValueId value = maker.node("embedding", {maker.input(), maker.weight("table", 100)});
    const ValueId mask = maker.input("mask");
    for (int layer = 0; layer < layers; ++layer) {
        const auto scope = [&](std::string_view inner) {
            return scoped ? fmt::format("layers.{}{}", layer, inner) : "";
        };
        const ValueId normal = maker.node("norm", {value}, scope(".norm"));
        const ValueId up =
            maker.node("linear", {normal, maker.weight(fmt::format("up{}", layer), 10)}, scope(".mlp.up"));
        const ValueId masked = maker.node("mul", {up, mask}, scope(".mlp"));
        const ValueId down =
            maker.node("linear", {masked, maker.weight(fmt::format("down{}", layer), 20)}, scope(".mlp.down"));
        value = maker.node("add", {value, down}, scope(""));
    }
    maker.output(maker.node("softmax", {value}));
    return maker.finish();
}

std::shared_ptr<const Model> randomModel(std::uint32_t seed, int nodes) {
    std::mt19937 random(seed);
    const auto below = [&](std::size_t count) { return static_cast<std::uint32_t>(random() % count); };
    GraphMaker maker;
    std::vector<ValueId> values;
    for (std::uint32_t count = 1 + below(seed % 5 == 0 ? 30 : 3); count > 0; --count)
        values.push_back(maker.input(fmt::format("x{}", count)));
    const std::size_t reach = 2 + below(12);
    const auto operands = [&] {
        std::vector<ValueId> chosen;
        for (std::uint32_t count = below(4); count > 0; --count) {
            chosen.push_back(
                values[values.size() - 1 - below(below(8) == 0 ? values.size() : std::min(reach, values.size()))]);
        }
        return chosen;
    };
    std::string scope;
    for (int index = 0; index < nodes; ++index) {
        if (seed % 3 != 0 && below(4) == 0)
            scope = below(2) == 0 ? fmt::format("{}.m{}", scope, below(3)) : scope.substr(0, scope.rfind('.'));
        std::vector<GraphId> branches;
        for (std::uint32_t count = below(30) == 0 ? 2 : 0; count > 0; --count) {
            maker.use(branches.emplace_back(maker.builder().addGraph("branch")));
            maker.output(maker.node("neg", {maker.node("sin", operands()), maker.input("carried")}));
            maker.use(0);
        }
        values.push_back(maker.node(std::string(1 + below(4) * below(6), 'o'), operands(), scope));
        Node& node = maker.builder().node(maker.lastNode());
        node.subgraphs = branches;
        const std::vector<NodeId>& earlier = maker.builder().graph(0).nodes;
        if (below(20) == 0) node.controlInputs.push_back(earlier[below(earlier.size())]);
        // This one points forward, and so may close a cycle.
        if (below(60) == 0)
            maker.builder().node(earlier[below(earlier.size())]).controlInputs.push_back(maker.lastNode());
        if (below(15) == 0) maker.output(values.back());
    }
    return maker.finish();
}

} // namespace netlens::test
