#include "core/analysis/compare/wording.h"
#include "core/analysis/shapes/infer.h"
#include "core/analysis/tensor/element_reader.h"
#include "core/base/words.h"
#include "core/model/stack_trace.h"
#include "core/operations/rules.h"
#include "tests/support/comparing.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <random>

namespace netlens::test {
namespace {

using compare::kA;
using compare::Rewrite;
using testing::Contains;
using testing::Field;
using testing::IsEmpty;

const compare::LiftedFindings& findingsOf(const compare::Comparison& comparison) {
    if (!comparison.lifted) throw std::logic_error("The stored nodes were compared.");
    return *comparison.lifted;
}

auto isRewrite(Rewrite::Kind kind, std::size_t count) {
    return testing::AllOf(Field(&Rewrite::kind, kind), Field(&Rewrite::count, count));
}

TEST(Conversions, ListTheRewritesThatTheConverterMade) {
    using enum Rewrite::Kind;
    const auto source = loadData("conversions/unet.pt2");
    const compare::Comparison delegated = compared(source, loadData("conversions/unet_xnnpack.pte"));
    EXPECT_TRUE(delegated.same());
    EXPECT_THAT(findingsOf(delegated).rewrites,
                testing::ElementsAre(isRewrite(Decomposed, 14), isRewrite(BatchNormFolded, 14),
                                     isRewrite(Transposed, 14), isRewrite(Delegated, 38)));
    const compare::Comparison quantized = compared(source, loadData("conversions/unet_qdq.onnx"));
    EXPECT_TRUE(quantized.same());
    EXPECT_THAT(findingsOf(quantized).rewrites,
                Contains(AllOf(isRewrite(Quantized, 30),
                               Field(&Rewrite::error, testing::Optional(testing::DoubleNear(0.007, 0.001))))));
    EXPECT_THAT(findingsOf(quantized).chosenInputs, testing::ElementsAre("image[2,3,24,24]"));
}

TEST(Conversions, LendTheSourcesModulesAndCodeWhicheverComesFirst) {
    const compare::Comparison comparison =
        compared(loadData("conversions/unet_xnnpack.pte"), loadData("conversions/unet.pt2"));
    const Model& program = *comparison.models[kA];
    std::vector<std::string_view> paths;
    for (const Node& node : program.nodes) {
        if (program.operatorOf(node).name != "XNNConv2d") continue;
        paths.push_back(program.scopes.at(node.scope).path);
        EXPECT_FALSE(stackTraceOf(node).empty());
    }
    ASSERT_EQ(paths.size(), 15);
    EXPECT_EQ(paths[5], "down.2.1.conv");
}

TEST(Conversions, OfTheCorpusDifferOnlyWhereAFaultWasPlanted) {
    for (const std::string family : {"unet", "vit", "llama"}) {
        const std::optional<std::string> folder = corpusPath("conversions/" + family);
        if (!folder) GTEST_SKIP();
        const auto source = loadFile(*folder + "/model.pt2");
        for (const std::string name :
             {"core.pt2", "traced.pt", "legacy.onnx", "dynamo.onnx", "portable.pte", "xnnpack.pte"}) {
            const compare::Comparison comparison = compared(source, loadFile(*folder + "/" + name));
            EXPECT_THAT(differenceLines(comparison), IsEmpty()) << family << " " << name;
            EXPECT_TRUE(comparison.same()) << family << " " << name;
        }
        const auto truth = nlohmann::json::parse(readFile(*folder + "/truth.json"));
        for (const auto& [name, fault] : truth["faults"].items()) {
            const compare::Comparison comparison = compared(source, loadFile(*folder + "/" + name));
            ASSERT_EQ(comparison.entryCount(), 1) << family << " " << name;
            EXPECT_EQ(comparison.differences.at(0).module, fault["module"].get<std::string>());
        }
    }
}

TEST(Conversions, PairRealOfflineModelsWithTheirSources) {
    for (const auto& [source, compiled, weights] :
         {std::tuple("nanotrack_head.onnx", "conversions/real/nanotrack_head.om", 56),
          std::tuple("nanotrack_v3_head.onnx", "public/om/ascend_wide_nanotrack_head.om", 88)}) {
        const std::optional<std::string> first = corpusPath(std::string("conversions/real/") + source);
        const std::optional<std::string> second = corpusPath(compiled);
        if (!first || !second) GTEST_SKIP();
        const compare::Comparison comparison = compared(loadFile(*first), loadFile(*second));
        EXPECT_THAT(comparison.differences, IsEmpty());
        EXPECT_EQ(comparison.identicalWeights, weights);
        const Model& model = *comparison.models[kA];
        for (NodeId node = 0; node < model.nodes.size(); ++node)
            EXPECT_TRUE(model.operatorOf(model.nodes[node]).name != "Conv" || comparison.nodes.has(kA, node))
                << model.nodes[node].name;
    }
}

TEST(Conversions, DoNotCallAFusedActivationRemoved) {
    const std::optional<std::string> early = corpusPath("public/om/ge_proto_00001_BeforeSummaryHandle.txt");
    const std::optional<std::string> late = corpusPath("public/om/ge_proto_00035_GenerateTaskAfter.txt");
    if (!early || !late) GTEST_SKIP();
    const compare::Comparison comparison = compared(loadFile(*early), loadFile(*late));
    EXPECT_THAT(comparison.differences, IsEmpty());
    EXPECT_THAT(findingsOf(comparison).rewrites, Contains(isRewrite(Rewrite::Kind::Fused, 25)));
    EXPECT_FALSE(comparison.same());
}

TEST(Conversions, OfOtherFormatsShowNoFalseDifference) {
    for (const auto& [source, converted] : {std::pair("tflite/cnn_float.tflite", "tflite/cnn_int8.tflite"),
                                            std::pair("tflite/cnn_float.tflite", "tflite/cnn_float16.tflite"),
                                            std::pair("openvino/cnn.xml", "openvino/cnn_fp16.xml"),
                                            std::pair("caffe/residual.prototxt", "ncnn/residual_fp16.param"),
                                            std::pair("darknet/detector.cfg", "ncnn/detector.param"),
                                            std::pair("coreml/residual.mlmodel", "coreml/residual_8bit.mlmodel")}) {
        const std::optional<std::string> folder = corpusPath("more/made");
        if (!folder) GTEST_SKIP();
        const compare::Comparison comparison =
            compared(loadFile(*folder + "/" + source), loadFile(*folder + "/" + converted), compare::Level::Lifted);
        EXPECT_TRUE(comparison.differences.empty()) << converted << ": " << differenceLines(comparison).front();
        EXPECT_GT(findingsOf(comparison).operations.same, 5) << converted;
        EXPECT_TRUE(comparison.same() || !std::string_view(converted).starts_with("tflite")) << converted;
    }
}

TEST(Conversions, NoModelDiffersFromItself) {
    forEachModel([](const std::string& path, const std::shared_ptr<const Model>& model) {
        if (model->nodes.size() > 300) return;
        const compare::Comparison comparison = compared(model, model, compare::Level::Lifted);
        EXPECT_TRUE(comparison.differences.empty()) << path << ": " << differenceLines(comparison).front();
    });
}

/// Edits a node so that the model computes something else. An edit returns false if it does not apply to the node,
/// which it may have changed all the same.
class GraphEditor {
public:
    GraphEditor(Model& model, NodeId node, std::mt19937& random)
        : m_model(model), m_random(random), m_node(model.nodes.edit()[node]) {}

    bool changeAttribute() {
        for (Attribute& attribute : m_node.attributes) {
            if (!matchesAnyWord("eps epsilon padding_top padding_left pads padding stride strides subsampling_width",
                                attribute.name))
                continue;
            Datum& datum = attribute.value.as<DatumList>() != nullptr ? std::get<DatumList>(attribute.value).at(0)
                                                                      : attribute.value;
            datum = datum.as<std::int64_t>() != nullptr ? Datum(*datum.as<std::int64_t>() + 1) : Datum(0.05);
            return true;
        }
        return false;
    }

    bool changeOperator() {
        const OperatorId other = m_random() % m_model.operators.size();
        const auto kindOf = [&](OperatorId op) {
            using enum ops::Function;
            const OperatorRules* rules = m_model.operators[op].info.rules;
            const ops::Function function =
                rules != nullptr && rules->operationIndex == ops::kOperationIndex<ops::Elementwise> ? rules->function
                                                                                                    : Other;
            return function == Add || function == Multiply                         ? 1
                   : function == Sigmoid || function == Negate || function == Gelu ? 2
                                                                                   : 0;
        };
        if (!isOnData() || kindOf(m_node.op) == 0 || kindOf(other) != kindOf(m_node.op)) return false;
        const ops::Function before = m_model.operatorOf(m_node).info.rules->function;
        m_node.op = other;
        return m_model.operatorOf(m_node).info.rules->function != before;
    }

    bool changePermutation() {
        for (Attribute& attribute : m_node.attributes) {
            auto* order = std::get_if<DatumList>(&attribute.value);
            if (order == nullptr || !matchesAnyWord("perm dims", attribute.name) || order->size() != 4) continue;
            std::swap((*order)[m_random() % 3], order->back());
            return isOnData();
        }
        return false;
    }

    bool swapOperands() {
        std::vector<ValueId*> operands;
        for (Port& port : m_node.inputs) {
            for (ValueId& value : port.values) operands.push_back(&value);
        }
        const bool isOrdered = matchesAnyWord("*Concat* aten::cat MatMul aten::bmm XNNBatchMatrixMultiply",
                                              m_model.operatorOf(m_node).name);
        if (!isOrdered || !isOnData() || operands.size() != 2 || *operands[0] == *operands[1]) return false;
        std::swap(*operands[0], *operands[1]);
        return true;
    }

    bool changeWeight() {
        for (const Port& port : m_node.inputs) {
            const TensorId id = port.values.empty() ? kNone : m_model.values[m_model.resolve(port.values[0])].tensor;
            if (id == kNone || m_model.tensors[id].elementCount() < 100 || m_model.tensors[id].dtype.bits > 32)
                continue;
            Tensor& tensor = m_model.tensors[id];
            if (tensor.dtype.encoding == Encoding::Bool) continue;
            std::string bytes(tensor.data.size(), '\0');
            tensor.data.read(0, bytes);
            // One element, by a few steps of an integer or by a few per cent of a real number.
            const std::size_t width = elementWidth(tensor.dtype);
            char& byte = bytes.at((tensor.offset + m_random() % tensor.elementCount()) * width + (width == 4 ? 2 : 0));
            byte = static_cast<char>(byte ^ 4);
            tensor.data = Bytes::owning(bytes);
            return true;
        }
        return false;
    }

private:
    /// Whether the result looks like an activation: float32, with three or more axes and none of size 1. An edit of
    /// arithmetic on sizes or masks might leave the results as they are.
    [[nodiscard]] bool isOnData() const {
        const Type& type = m_model.typeOf(m_node.outputs.at(0).values.at(0));
        return type.dtype.name == "float32" && type.shape && type.shape->size() > 2 &&
               std::ranges::count(*type.shape, Dim{1}) == 0;
    }

    Model& m_model;
    std::mt19937& m_random;
    Node& m_node;
};

/// Tries each kind of edit `rounds` times on `converted`, and expects none to be called the same as `source`.
void expectEditsToShow(const std::shared_ptr<const Model>& source, const Model& converted, int rounds) {
    std::mt19937 random(converted.nodes.size());
    int made = 0;
    for (const auto edit : {&GraphEditor::changeAttribute, &GraphEditor::changeOperator,
                            &GraphEditor::changePermutation, &GraphEditor::swapOperands, &GraphEditor::changeWeight}) {
        auto edited = std::make_shared<Model>(converted);
        for (int tries = 0, done = 0; tries < 400 && done < rounds; ++tries) {
            const NodeId id = random() % converted.nodes.size();
            const Node& node = converted.nodes[id];
            GraphEditor editor(*edited, id, random);
            const bool applies = (editor.*edit)();
            if (!applies) {
                edited->nodes.edit()[id] = node;
                continue;
            }
            EXPECT_FALSE(compared(source, edited, compare::Level::Lifted).same())
                << converted.operatorOf(node).name << " " << node.name;
            edited = std::make_shared<Model>(converted);
            ++done;
            ++made;
        }
    }
    EXPECT_GE(made, 3 * rounds);
}

TEST(Conversions, ThatWereEditedAreNeverCalledTheSame) {
    const auto source = loadData("conversions/unet.pt2");
    for (const std::string name : {"unet_xnnpack.pte", "unet_qdq.onnx"}) {
        Progress progress;
        expectEditsToShow(source, *withEvidentShapes(loadData("conversions/" + name), progress), 1);
    }
}

TEST(Conversions, OfTheCorpusThatWereEditedAreNeverCalledTheSame) {
    for (const std::string name : {"vit/dynamo.onnx", "vit/portable.pte", "llama/xnnpack.pte", "llama/legacy.onnx"}) {
        const std::optional<std::string> path = corpusPath("conversions/" + name);
        if (!path) GTEST_SKIP();
        Progress progress;
        expectEditsToShow(loadFile(path->substr(0, path->rfind('/')) + "/model.pt2"),
                          *withEvidentShapes(loadFile(*path), progress), 1);
    }
}

} // namespace
} // namespace netlens::test
