#include "formats/caffe/catalog.h"
#include "formats/caffe2/net/manual.h"
#include "formats/coreml/catalog.h"
#include "formats/darknet/catalog.h"
#include "formats/keras/catalog.h"
#include "formats/ncnn/catalog.h"
#include "formats/om/manual.h"
#include "formats/onnx/manual.h"
#include "formats/openvino/catalog.h"
#include "formats/pytorch/operators/manual.h"
#include "formats/tensorflow/catalog.h"
#include "formats/tflite/catalog.h"
#include "tests/support/files.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>

namespace netlens::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::vector<std::string> helpLines(const std::vector<OperatorHelp::Entry>& entries) {
    std::vector<std::string> lines;
    lines.reserve(entries.size());
    for (const auto& [name, text] : entries) lines.push_back(fmt::format("{}: {}", name, text));
    return lines;
}

OperatorHelp helpOfFirst(const Model& model, std::string_view op) {
    const Node& node = firstNodeWithOp(model, op);
    return model.operatorOf(node).info.help(model, node);
}

std::shared_ptr<const Model> oneOnnxNode(int set, const std::string& fields) {
    return loadBytes(
        fmt::format("ir_version: 8 opset_import {{ version: {} }} graph {{ node {{ output: 'y' {} }} }}", set, fields));
}

std::vector<std::string> onnxDefaults(int set, const std::string& op, const std::string& fields = {}) {
    return helpLines(helpOfFirst(*oneOnnxNode(set, "op_type: '" + op + "' " + fields), op).defaults);
}

TEST(OperatorHelp, EveryWordOfEveryManualHasItsSentence) {
    for (const glossary::Manual& manual : {onnx::manual(), caffe2::manual(), om::manual(), torch::manual(),
                                           tflite::manual(), coreml::manual(), keras::manual(), tensorflow::manual(),
                                           openvino::manual(), ncnn::manual(), caffe::manual(), darknet::manual()}) {
        for (const glossary::ManualRow& row : manual.rows) {
            if (row.operation == onnx::kNamesOnly) continue;
            for (std::string_view names = row.operators; !names.empty();) {
                const std::string_view name = takeUntil(names, ' ');
                EXPECT_NE(manual.describe(name), "") << name;
            }
            for (const std::int64_t set : {1, 7, 12, 0}) {
                for (const std::string_view words : {row.inputs, row.attributes}) {
                    for (const glossary::ManualWord& word : glossary::parseWords(words, set))
                        EXPECT_NE(glossary::describeArgument({&word, 1}, word.name), "")
                            << row.operators << ": " << word.name;
                }
                const std::vector<glossary::ManualWord> outputs = glossary::parseWords(row.outputs, set);
                for (std::size_t index = 1; index < outputs.size(); ++index)
                    EXPECT_NE(glossary::describeArgument({&outputs[index], 1}, outputs[index].name), "")
                        << row.operators;
            }
        }
    }
}

TEST(OperatorHelp, DefaultsAreThoseOfTheOperatorSet) {
    EXPECT_THAT(onnxDefaults(12, "Softmax"), ElementsAre("axis: 1"));
    EXPECT_THAT(onnxDefaults(13, "Softmax"), ElementsAre("axis: -1"));
    EXPECT_THAT(onnxDefaults(13, "Softmax", "attribute { name: 'axis' i: 0 }"), ElementsAre());
    EXPECT_THAT(onnxDefaults(13, "Reshape"), ElementsAre());
    EXPECT_THAT(onnxDefaults(14, "Reshape"), ElementsAre("allowzero: 0"));
    EXPECT_THAT(onnxDefaults(999, "Reshape"), ElementsAre());
    EXPECT_THAT(onnxDefaults(13, "Gemm", "attribute { name: 'transB' i: 1 }"), Contains("transA: 0"));
    EXPECT_THAT(onnxDefaults(13, "Conv"), Contains("pads: [0,…]"));
    EXPECT_THAT(onnxDefaults(13, "Conv", "attribute { name: 'auto_pad' s: 'SAME_UPPER' }"),
                Not(Contains(HasSubstr("pads"))));
}

TEST(OperatorHelp, PortsAreThoseOfTheOperatorSet) {
    const auto secondPort = [](int set, const std::string& fields) {
        return std::string(oneOnnxNode(set, "input: ['a', 'b'] " + fields)->nodes[0].inputs[1].name);
    };
    EXPECT_EQ(secondPort(10, "op_type: 'Resize'"), "scales");
    EXPECT_EQ(secondPort(11, "op_type: 'Resize'"), "roi");
    EXPECT_EQ(secondPort(23, "op_type: 'Attention'"), "K");
    EXPECT_EQ(secondPort(23, "op_type: 'Attention' domain: 'com.microsoft'"), "weights");
    EXPECT_EQ(secondPort(23, "op_type: 'Attention' domain: 'mine'"), "input1");
}

TEST(OperatorHelp, OnlyKnownOperatorsHaveAPage) {
    EXPECT_EQ(helpOfFirst(*oneOnnxNode(13, "op_type: 'Conv'"), "Conv").page,
              "https://onnx.ai/onnx/operators/onnx__Conv.html");
    EXPECT_THAT(helpOfFirst(*oneOnnxNode(13, "op_type: 'QGemm' domain: 'com.microsoft'"), "com.microsoft::QGemm").page,
                testing::EndsWith("ContribOperators.md#com.microsoft.QGemm"));
    for (const char* fields : {"op_type: 'Conv/../x'", "op_type: 'Conv' domain: 'mine'"})
        EXPECT_EQ(oneOnnxNode(13, fields)->operators[0].info.help, nullptr);
    for (const glossary::ManualRow& row : torch::manual().rows)
        EXPECT_FALSE(row.page.ends_with('.') && row.operators.find('*') != std::string_view::npos) << row.operators;
}

TEST(OperatorHelp, PyTorchsDefaultsComeFromItsSchemas) {
    const OperatorHelp help = helpOfFirst(*loadData("export/cnn_torch2.14.pt2"), "aten::conv2d");
    EXPECT_THAT(helpLines(help.defaults), Contains("groups: 1"));
    EXPECT_THAT(helpLines(help.inputs), Contains("weight: The learned filters."));
    EXPECT_THAT(helpLines(help.attributes), Contains(HasSubstr("groups: The number of groups")));
    EXPECT_EQ(help.page, "https://docs.pytorch.org/docs/stable/generated/torch.nn.functional.conv2d.html");
}

TEST(OperatorHelp, ADefaultGoesWhenTheSameIsSaidInAnotherWay) {
    const glossary::Manual manual = caffe2::manual();
    const glossary::ManualRow& row = *manual.find("Conv").row;
    EXPECT_THAT(helpLines(manual.help(row, {}).defaults), Contains("stride: 1"));
    EXPECT_THAT(helpLines(manual.help(row, {.attributes = {{"stride_h", std::int64_t{2}}}}).defaults),
                Not(Contains("stride: 1")));
}

TEST(OperatorHelp, OnnxAndXnnpackNodesHaveALineForEverything) {
    std::size_t checked = 0;
    forEachModel([&](const std::string& path, const std::shared_ptr<const Model>& model) {
        for (const Node& node : model->nodes) {
            const Operator& op = model->operatorOf(node);
            if (op.info.help == nullptr || (model->format != "onnx" && !op.name.starts_with("XNN"))) continue;
            const OperatorHelp help = op.info.help(*model, node);
            const auto expectLines = [&](const auto& named, const std::vector<OperatorHelp::Entry>& entries) {
                for (const auto& each : named) {
                    EXPECT_NE(std::ranges::find(entries, std::string_view(each.name), &OperatorHelp::Entry::name),
                              entries.end())
                        << path << ": " << op.name << ": " << each.name;
                }
            };
            expectLines(node.inputs, help.inputs);
            expectLines(node.outputs, help.outputs);
            expectLines(node.attributes, help.attributes);
            ++checked;
        }
    });
    EXPECT_GT(checked, 0U);
}

} // namespace
} // namespace netlens::test
