#include "core/model/notes.h"
#include "et_xnnpack_generated.h"
#include "formats/executorch/delegates/xnnpack_operators.h"
#include "formats/executorch/delegates/xnnpack_unknown.h"
#include "tests/formats/executorch/checks.h"
#include "tests/formats/executorch/writer.h"

namespace netlens::executorch {
namespace {

std::shared_ptr<const Model> loadDelegate(const std::string& backend, const std::string& blob) {
    Writer out;
    const int x = out.planned();
    const int y = out.planned();
    out.delegate(backend, blob, {x, y});
    return loadBytes(out.finish({x}, {y}));
}

/// One node with the fields of a fully connected layer, whose weights are 2 by 3, of four bits, scaled in groups.
std::string fourBitLinearBlob(std::uint8_t tag, std::uint32_t filterId) {
    flatbuffers::FlatBufferBuilder out;
    const auto tensor = [&](std::int16_t type, const std::vector<std::uint32_t>& dims, std::uint32_t constant,
                            std::uint32_t external, std::uint32_t id) {
        return xnn::CreateTensorDirect(out, type, &dims, constant, external, id);
    };
    const auto filter = tensor(10, {2, 3}, 1, UINT32_MAX, 7);
    const auto groups = xnn::CreatePerGroup(out, 0, 0, 3, 0, 2, 2);
    const std::vector values{
        xnn::CreateValue(out, xnn::Content::Tensor, tensor(1, {1, 3}, 0, 0, 0).Union()),
        xnn::CreateValue(out, xnn::Content::Tensor, tensor(1, {1, 2}, 0, 1, 1).Union()),
        xnn::CreateValue(out, xnn::Content::QuantizedTensor,
                         xnn::CreateQuantizedTensor(out, filter, xnn::Quantization::PerGroup, groups.Union()).Union())};
    const auto start = out.StartTable();
    flatbuffers::voffset_t field = 0;
    for (const std::uint32_t id : {0U, filterId, UINT32_MAX, 1U})
        out.AddElement(flatbuffers::FieldIndexToOffset(field++), id, 0U);
    const flatbuffers::Offset<xnn::Fields> fields(out.EndTable(start));
    const std::vector nodes{xnn::CreateNode(out, tag, fields, 0, xnn::CreateClamp(out, 0, 6))};
    const std::vector constants{xnn::CreateConstant(out), xnn::CreateConstant(out, 0, 4),
                                xnn::CreateConstant(out, 4, 4)};
    const std::vector<std::uint32_t> inputs{0};
    const std::vector<std::uint32_t> outputs{1};
    out.Finish(xnn::CreateGraphDirect(out, "0", &nodes, &values, &inputs, &outputs, nullptr, &constants), "XN01");
    return bytesOf(0) + "XH00" + bytesOf<std::uint16_t>(30) + bytesOf(32) + bytesOf(out.GetSize()) +
           bytesOf(32 + out.GetSize()) + bytesOf<std::uint64_t>(8) + std::string(2, '\0') + contentOf(out) + "wwwwssss";
}

TEST(ExecuTorchDelegates, WiresInnerGraphsBothWays) {
    for (const auto& [file, backend] : {std::pair("et060_xnnpack_partial.pte", "XnnpackBackend"),
                                        std::pair("et4361d62_xnnpack_xn00_headerless.pte", "XnnpackBackend"),
                                        std::pair("et021_vulkan_partial.pte", "VulkanBackend")}) {
        SCOPED_TRACE(file);
        const auto model = sample(file);
        const std::vector<const Node*> calls = nodesWithOp(*model, backend);
        ASSERT_GT(calls.size(), 1);
        for (const Node* call : calls) {
            EXPECT_EQ(call->kind, Node::Kind::Wrapper);
            const Graph& inner = model->graphs[call->subgraphs.at(0)];
            for (const NodeId node : inner.nodes) EXPECT_EQ(model->nodes[node].backend, backend);
            for (const ValueId input : inner.inputs) {
                ASSERT_THAT(call->inputs[0].values, testing::Contains(model->values[input].boundTo));
                EXPECT_EQ(typeText(*model, input), typeText(*model, model->values[input].boundTo));
            }
            for (std::size_t index = 0; index < inner.outputs.size(); ++index) {
                const ValueId outer = call->outputs[0].values.at(index);
                EXPECT_EQ(model->values[outer].boundTo, inner.outputs[index]);
                EXPECT_EQ(typeText(*model, outer), typeText(*model, inner.outputs[index]));
            }
        }
        EXPECT_THAT(sourceOf(*model, inputOf(firstNodeWithOp(*model, "aten::cumsum"))),
                    testing::ContainsRegex("[Mm]ul"));
        EXPECT_THAT(model->warnings, IsEmpty());
    }
}

TEST(ExecuTorchDelegates, SumsUpWhatRanWhere) {
    const auto model = sample("et060_xnnpack_partial.pte");
    // Three linear layers: (8 * 12 + 12 * 12 + 12 * 3 + 27) floats.
    EXPECT_THAT(propertyText(*model, "XnnpackBackend"),
                testing::AllOf(HasSubstr("Operators: 6, Calls: 3"), HasSubstr("Weights: 1.18 KiB")));
    EXPECT_EQ(propertyText(*model, "portable"), "{Operators: 3}");
    EXPECT_THAT(describeDatum(*model, *operationsOfBackend(*model, "XnnpackBackend"), SIZE_MAX),
                testing::AllOf(HasSubstr("\"convolution\""), testing::Not(HasSubstr("layer_norm"))));
}

TEST(ExecuTorchDelegates, ShowsQuantizationAndFusedClamps) {
    const auto model = sample("et141_xnnpack_int8.pte");
    const Node& conv = firstNodeWithOp(*model, "XNNConv2d");
    EXPECT_EQ(attributeText(*model, conv.properties, "Fused activation"), "ReLU");
    EXPECT_EQ(attributeText(*model, conv.attributes, "kernel_height"), "3");
    EXPECT_EQ(typeText(*model, inputOf(conv)), "qint8[1,16,16,3]");
    EXPECT_GT(model->values[inputOf(conv)].facts->scaling.value().scale, 0);
    const Tensor& scales = model->tensors.at(weightOf(*model, conv, 1).quantization.value().scales);
    EXPECT_EQ(describeType(scales), "float32[8]");
    EXPECT_GT(scales.data.number<float>(28), 0);

    const auto dynamic = sample("et110_xnnpack_dynamic_int8.pte");
    const Value& input = dynamic->values[inputOf(firstNodeWithOp(*dynamic, "XNNFullyConnected"))];
    EXPECT_THAT(attributeText(*dynamic, input.properties, "Quantization"), HasSubstr("dynamic"));

    const auto vulkan = sample("et141_vulkan_cnn.pte");
    EXPECT_EQ(attributeText(*vulkan, firstNodeWithOp(*vulkan, "et_vk::conv_with_clamp").attributes, "output_min"),
              "0.0");
}

TEST(ExecuTorchDelegates, ReadsFourBitWeights) {
    const auto model = loadDelegate("XnnpackBackend", fourBitLinearBlob(2, 7));
    const Node& linear = firstNodeWithOp(*model, "XNNFullyConnected");
    EXPECT_EQ(linear.inputs.size(), 2);
    EXPECT_EQ(attributeText(*model, linear.properties, "Fused activation"), "ReLU6");
    const Tensor& filter = weightOf(*model, linear, 1);
    EXPECT_EQ(filter.data.readAll(), "wwww");
    EXPECT_THAT(filter.strides, ElementsAre(4, 1));
    EXPECT_EQ(filter.quantization.value().zeroPoint, 8);
    EXPECT_EQ(filter.quantization->groupSize, 3);
    EXPECT_EQ(describeType(model->tensors[filter.quantization->scales]), "bfloat16[2]");
    EXPECT_EQ(model->tensors[filter.quantization->scales].data.readAll(), "ssss");
}

TEST(ExecuTorchDelegates, AnUnknownOperatorOrADamagedBlobCostsAWarning) {
    const auto unknown = loadDelegate("XnnpackBackend", fourBitLinearBlob(200, 7));
    EXPECT_THAT(opsOf(*unknown, 1), ElementsAre("XNNOperator200"));
    EXPECT_THAT(unknown->warnings, ElementsAre(HasSubstr("XNNOperator200")));
    EXPECT_THAT(sourcesOf(*unknown, firstNodeWithOp(*unknown, "XNNOperator200")),
                ElementsAre("input_0", "delegate_0.constant_7"));
    EXPECT_EQ(sourceOf(*unknown, unknown->graphs[0].outputs[0]), "XNNOperator200");

    const auto damaged = loadDelegate("XnnpackBackend", fourBitLinearBlob(2, 99));
    EXPECT_EQ(damaged->graphs.size(), 1);
    EXPECT_EQ(sourceOf(*damaged, damaged->graphs[0].outputs[0]), "XnnpackBackend");
    EXPECT_THAT(damaged->warnings, ElementsAre(HasSubstr("value 99")));
}

TEST(ExecuTorchDelegates, AnUnknownOperatorGetsNoEdgeFromAnAxisOrFlags) {
    InnerGraph graph{.values = std::vector<Value>(5), .nodes = std::vector<Node>(4), .inputs = {{0}}, .outputs = {4}};
    graph.nodes[0] = {.inputs = {{"input", {0}}}, .outputs = {{"output", {1}}}};
    // The first has an axis of 0 and flags of 3. The last names no value that is ready.
    wireUnknownXnnNodes(graph, {{1, {0, 1, 2, 3}}, {2, {2, 3}}, {3, {kNone, 4}}});
    EXPECT_THAT(graph.nodes[1].inputs.at(0).values, ElementsAre(1));
    EXPECT_EQ(outputOf(graph.nodes[1]), 2);
    EXPECT_THAT(graph.nodes[2].inputs.at(0).values, ElementsAre(2));
    EXPECT_EQ(outputOf(graph.nodes[2]), 3);
    EXPECT_TRUE(graph.nodes[3].inputs.empty() && graph.nodes[3].outputs.empty());
}

TEST(ExecuTorchDelegates, EveryXnnpackOperatorIsDescribed) {
    for (std::uint8_t tag = 1; tag <= 47; ++tag) {
        const XnnOperator* op = findXnnOperator(tag);
        ASSERT_NE(op, nullptr);
        const OperatorInfo info = xnnOperatorInfo("XNN" + std::string(op->name));
        EXPECT_NE(info.category, Category::Other) << op->name;
        EXPECT_NE(info.description, "") << op->name;
    }
}

TEST(ExecuTorchDelegates, AClosedBackendIsOneNode) {
    const auto demo = sample("et110_opaque_demo_delegate.pte");
    const Node& call = firstNodeWithOp(*demo, "BackendWithCompilerDemo");
    EXPECT_THAT(sourcesOf(*demo, call), ElementsAre("input_0", "input_1", "input_2"));
    EXPECT_EQ(attributeText(*demo, call.attributes, "max_value"), "[4]");
    EXPECT_EQ(attributeText(*demo, call.properties, "Compiled size"), "151 B");
    EXPECT_THAT(demo->warnings, ElementsAre(HasSubstr("BackendWithCompilerDemo")));

    const auto mps = sample("et060_opaque_mps_delegate.pte");
    EXPECT_EQ(mps->nodes[0].outputs[0].values.size(), 2);
    EXPECT_EQ(attributeText(*mps, mps->nodes[0].properties, "Operators"), "8");
}

TEST(ExecuTorchDelegates, AViewBeforeTheOutputsIsAnInput) {
    Writer out;
    const int x = out.tensor({{4}, 0});
    const int y = out.tensor({{4}, 16});
    out.delegate("Vendor", "blob", {out.tensor({{2, 2}, 0}), y});
    const auto model = loadBytes(out.finish({x}, {y}));
    EXPECT_THAT(sourcesOf(*model, firstNodeWithOp(*model, "Vendor")), ElementsAre("view"));
}

TEST(ExecuTorchDelegates, TellsWhatHeadersHold) {
    const auto property = [](const std::string& blob, std::string_view name) {
        const auto model = loadDelegate("Vendor", blob);
        return attributeText(*model, model->nodes[0].properties, name);
    };
    const auto block = [](std::string name, std::string data) {
        name.resize(16);
        name += bytesOf<std::uint64_t>(data.size()) + bytesOf<std::uint64_t>(0);
        data.resize((data.size() + 15) / 16 * 16);
        return name + data;
    };
    EXPECT_EQ(property(block("vela_bin_stream", "") + block("cmd_data", "abc") + block("scratch_size", bytesOf(144)) +
                           block("vela_end_stream", ""),
                       "Contents"),
              "{cmd_data: 3 B, scratch_size: 144 B}");
    EXPECT_EQ(property(bytesOf(0x5678ABCD) + bytesOf<std::uint64_t>(1) + bytesOf<std::uint64_t>(512), "Context binary"),
              "512 B");
    EXPECT_EQ(property(R"(CMJR{"key": "model_0", "functionName": "forward"})", "Key"), "model_0");
    const std::string index =
        R"({"nodes":[{"name":"root","dataRegion":{"size":0}},{"name":"weight.bin","dataRegion":{"size":4}}]})";
    EXPECT_EQ(property("data" + std::string(index.rbegin(), index.rend()), "Contents"), "{weight.bin: 4 B}");
}

TEST(ExecuTorchDelegates, SizesInsideAreBoundsIfTheArgumentsVary) {
    const auto model = test::loadData("executorch/xnnpack_bounded.pte");
    const Node& linear = firstNodeWithOp(*model, "XNNFullyConnected");
    EXPECT_TRUE(model->typeOf(linear.outputs[0].values[0]).shape->at(0).symbol.starts_with("≤"));
    EXPECT_TRUE(model->typeOf(linear.inputs[1].values[0]).shape->at(0).isStatic());
}

TEST(ExecuTorchDelegates, ABlobPastTheEndOfTheFileCostsOneWarning) {
    const auto model = test::loadData("executorch/segment_past_end.pte");
    EXPECT_EQ(nodesWithOp(*model, "aten::relu").size(), 1U);
    EXPECT_THAT(model->warnings, testing::ElementsAre(testing::HasSubstr("delegate cannot be read")));
}

TEST(ExecuTorchDelegates, OnlyTheEdgesOfAClosedOneAreGuessed) {
    const auto guesses = [](const char* name) {
        return std::ranges::count_if(test::loadData(name)->nodes, &Node::edgesGuessed);
    };
    EXPECT_GT(guesses("executorch/et060_opaque_mps_delegate.pte"), 0);
    EXPECT_EQ(guesses("executorch/et141_xnnpack_int8.pte"), 0);
}

} // namespace
} // namespace netlens::executorch
