#include "core/analysis/shapes/interpreter.h"
#include "core/base/words.h"
#include "core/model/builder.h"
#include "formats/caffe2/net/catalog.h"
#include "formats/executorch/delegates/xnnpack_operators.h"
#include "formats/om/catalog.h"
#include "formats/onnx/catalog.h"
#include "formats/pytorch/operators/catalog.h"
#include "tests/support/files.h"
#include "tests/support/inference.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <map>

// That each format's operators become the same neutral operations.
namespace netlens::test::neutral {
namespace {

using namespace ops;
using Inputs = std::vector<std::pair<Str, std::vector<std::int64_t>>>;

Datum ints(std::initializer_list<std::int64_t> numbers) {
    return integerList(numbers);
}

/// A model of one node, whose inputs are the values 0, 1, ...
class OneNode {
public:
    OneNode(OperatorCatalog catalog, std::string_view name, const Inputs& inputs, Attributes attributes = {},
            std::int64_t version = 0) {
        ModelBuilder builder;
        Node node{.op = builder.addOperator(catalog, name, {}, version), .attributes = std::move(attributes)};
        for (const auto& [port, shape] : inputs)
            node.inputs.push_back({port, {builder.addValue(port, builder.addType({kFloat32, shapeOf(shape)}))}});
        node.outputs.push_back({"output", {builder.addValue("y")}});
        builder.addNode(builder.addGraph("main"), std::move(node));
        m_model = std::move(builder).finish();
    }

    [[nodiscard]] std::optional<Operation> operation() const {
        FactSource types(*m_model);
        return operationOf(Call(types, m_model->nodes[0]));
    }
    template <typename Op>
    [[nodiscard]] Op as() const {
        return std::get<Op>(operation().value());
    }
    [[nodiscard]] const OperatorInfo& info() const { return m_model->operators[0].info; }

private:
    std::shared_ptr<const Model> m_model;
};

TEST(Operations, AConvolutionIsTheSameInEveryFormat) {
    const Inputs channelsFirst{{"input", {1, 4, 9, 9}}, {"weight", {6, 2, 3, 5}}};
    const Inputs channelsLast{{"input", {1, 9, 9, 4}}, {"filter", {6, 3, 5, 2}}};
    const Datum zero = std::int64_t{0};
    const Datum one = std::int64_t{1};
    const Datum two = std::int64_t{2};
    const std::vector<OneNode> nodes{
        {torch::operatorInfo,
         "aten::conv2d",
         channelsFirst,
         {{"stride", ints({2})}, {"padding", ints({1, 0})}, {"groups", two}}},
        {onnx::operatorInfo,
         "Conv",
         channelsFirst,
         {{"strides", ints({2, 2})}, {"pads", ints({1, 0, 1, 0})}, {"group", two}}},
        {caffe2::operatorInfo,
         "Conv",
         channelsLast,
         {{"order", Str("NHWC")}, {"stride", two}, {"pad_t", one}, {"pad_b", one}, {"group", two}}},
        {executorch::xnnOperatorInfo,
         "XNNConv2d",
         channelsLast,
         {{"padding_top", one},
          {"padding_bottom", one},
          {"padding_left", zero},
          {"padding_right", zero},
          {"kernel_height", std::int64_t{3}},
          {"kernel_width", std::int64_t{5}},
          {"subsampling_height", two},
          {"subsampling_width", two},
          {"groups", two}}}};
    for (const OneNode& node : nodes) {
        const auto op = node.as<Convolution>();
        EXPECT_EQ(node.info().category, Category::Layer);
        EXPECT_EQ(op.filter.shape, (Sizes{6, 2, 3, 5}));
        EXPECT_EQ(op.filter.source, 1U);
        EXPECT_TRUE(op.bias.isNone());
        EXPECT_TRUE(op.groups.is(2));
        EXPECT_EQ(resultOf(op).shape, (op.channelsLast ? Sizes{1, 5, 3, 6} : Sizes{1, 6, 5, 3}));
        EXPECT_TRUE(flopsOf(op, resultOf(op)).is(2 * 90 * 30));
    }
    EXPECT_EQ(OneNode(om::operatorInfo, "Conv2D", channelsFirst).as<Convolution>().filter.shape, (Sizes{6, 2, 3, 5}));
}

TEST(Operations, AnElementwiseFunctionIsTheSameInEveryFormat) {
    const Inputs operands{{"self", {2, 1}}, {"other", {3}}};
    const std::vector<OneNode> nodes{
        {torch::operatorInfo, "aten::mul", operands}, {torch::operatorInfo, "aten::mul_", operands},
        {onnx::operatorInfo, "Mul", operands},        {caffe2::operatorInfo, "Mul", operands},
        {om::operatorInfo, "Mul", operands},          {executorch::xnnOperatorInfo, "XNNMultiply", operands}};
    for (const OneNode& node : nodes) {
        EXPECT_EQ(node.as<Elementwise>().function, Function::Multiply);
        EXPECT_EQ(resultOf(node.as<Elementwise>()).shape, (Sizes{2, 3}));
        EXPECT_EQ(node.info().category, Category::Arithmetic);
        EXPECT_FALSE(node.info().rules->fused);
    }
    EXPECT_TRUE(OneNode(torch::operatorInfo, "aten::_add_relu", operands).info().rules->fused);
    EXPECT_FALSE(OneNode(torch::operatorInfo, "vendor::mul", operands).operation());
}

TEST(Operations, DependOnTheOperatorsVersion) {
    const auto softmax = [](std::int64_t version) {
        return OneNode(onnx::operatorInfo, "Softmax", {{"input", {2, 3, 4}}}, {}, version).as<Softmax>();
    };
    EXPECT_TRUE(softmax(1).flattens);
    EXPECT_TRUE(softmax(1).axis.is(1));
    EXPECT_FALSE(softmax(13).flattens);
    EXPECT_TRUE(softmax(13).axis.is(-1));
}

/// Counts, by format, the nodes whose operation gives a shape, which must be the one that the file stores.
void checkAgainstStoredShapes(const std::string& path, std::map<std::string, int>& checked) {
    const auto model = loadFile(path);
    Progress progress;
    Interpreter facts(*model, progress);
    for (const Node& node : model->nodes) {
        const Call call(facts, node);
        const std::optional<Operation> op = operationOf(call);
        const std::optional<Sizes> stored = ifKnown([&] { return call.outputShape(); });
        if (!op || !stored) continue;
        const std::optional<Sizes> found = ifKnown([&] {
            const Fact result = std::visit(
                [](const auto& each) {
                    if constexpr (requires { resultOf(each); }) {
                        return resultOf(each);
                    } else {
                        return Fact();
                    }
                },
                *op);
            return (result.isList() ? result.asItems().at(0) : result).asShape();
        });
        if (!found) continue;
        const auto mayBeEqual = [](const Int& a, const Int& b) { return !a.known() || !b.known() || a == b; };
        EXPECT_TRUE(std::ranges::equal(*found, *stored, mayBeEqual)) << path << ": " << node.name;
        ++checked[std::string(model->format)];
    }
}

TEST(Operations, GiveTheShapesThatFilesStore) {
    std::vector<std::string> folders{dataPath("export"), dataPath("executorch"), dataPath("onnx")};
    if (const auto conversions = corpusPath("conversions")) folders.push_back(*conversions);
    std::map<std::string, int> checked;
    for (const std::string& folder : folders) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (matchesAnyWord(".pt2 .pte .onnx", entry.path().extension().string()))
                checkAgainstStoredShapes(entry.path(), checked);
        }
    }
    EXPECT_GT(checked["pytorch-export"], 50);
    EXPECT_GT(checked["executorch"], 50);
    EXPECT_GT(checked["onnx"], 5);
}

} // namespace
} // namespace netlens::test::neutral
