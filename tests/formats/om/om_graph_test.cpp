#include "core/model/describe.h"
#include "formats/om/catalog.h"
#include "tests/support/files.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>

// What an OM graph's operators, edges and attributes become.
namespace netlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> portNamesOf(const std::vector<Port>& ports) {
    std::vector<std::string> names;
    names.reserve(ports.size());
    for (const Port& port : ports) names.emplace_back(port.name);
    return names;
}

std::vector<std::string> runsAfter(const Model& model, std::string_view op) {
    std::vector<std::string> names;
    for (const NodeId node : firstNodeWithOp(model, op).controlInputs) names.emplace_back(model.nodes[node].name);
    return names;
}

constexpr const char* kCompiledDump = R"(name: "net"
graph {
  op { name: "second" type: "Data" attr { key: "index" value { i: 1 } } }
  op { name: "first" type: "Data" attr { key: "index" value { i: 0 } }
       output_desc { dtype: DT_FROM_THE_FUTURE shape { dim: 4 dim: 196 } layout: "ND" } }
  op { name: "block/conv/Convblock/act/Relu" type: "Conv2D" input: "first:0" input: "second:0" stream_id: 2
       workspace_bytes: 1024 workspace_bytes: 2048 future_field: 1
       attr { key: "groups" value { i: 1 } }
       attr { key: "strides" value { list { i: 2 i: 2 } } }
       attr { key: "auto_pad" value { s: "NOTSET" } }
       attr { key: "tvm_magic" value { s: "ELF" } }
       attr { key: "_ir_attr_names" value { list { s: "strides" s: "groups" } } }
       attr { key: "_engine_type" value { s: "AIcoreEngine" } }
       attr { key: "_input_name_idx_key" value { list { s: "image" s: "__input1" } } }
       attr { key: "_input_name_idx_value" value { list { i: 0 i: 1 } } }
       attr { key: "_datadump_original_op_names" value { list { s: "block/conv/Conv" s: "block/act/Relu"
                                                                s: "block/act/Relu" } } }
       input_desc { dtype: DT_FLOAT shape { dim: 1 dim: 4 dim: 14 dim: 14 } }
       output_desc { dtype: DT_FLOAT16 shape { dim: 1 dim: 1 dim: 7 dim: 7 dim: 16 } layout: "NC1HWC0"
                     attr { key: "origin_format" value { s: "NCHW" } }
                     attr { key: "origin_data_type" value { s: "DT_FLOAT" } }
                     attr { key: "origin_shape" value { list { i: 1 i: 3 i: 7 i: 7 } } } } }
}
attr { key: "soc_version" value { s: "Ascend310" } }
attr { key: "atc_version" value { s: "7.6" } }
attr { key: "memory_size" value { i: 4096 } })";

TEST(OmGraph, ControlEdgesCarryNoValue) {
    const auto model = loadData("om/edges.om");
    EXPECT_THAT(runsAfter(*model, "SplitD"), ElementsAre("clean"));
    EXPECT_THAT(runsAfter(*model, "Send"), ElementsAre("split"));
    EXPECT_THAT(runsAfter(*model, "AddN"), ElementsAre("recv"));
    EXPECT_EQ(firstNodeWithOp(*model, "AddN").inputs.size(), 3);
    EXPECT_TRUE(firstNodeWithOp(*model, "Send").inputs.empty());
    EXPECT_EQ(model->graphs[0].outputs.size(), 2);
}

TEST(OmGraph, ListsControlEdgesThatEndAtNoNode) {
    const auto model = loadData("om/edges.om");
    EXPECT_EQ(attributeText(*model, firstNodeWithOp(*model, "Recv").properties, "Runs after"), R"(["x:0"])");
    EXPECT_EQ(attributeText(*model, model->graphs[0].properties, "Runs after"), R"(["send", "clean"])");
}

TEST(OmGraph, AnUnconnectedSlotKeepsItsPlace) {
    const auto model = loadData("om/edges.om");
    const Node& node = firstNodeWithOp(*model, "DynamicRNN");
    EXPECT_TRUE(node.inputs.at(1).values.empty());
    EXPECT_THAT(node.inputs.at(2).values, ElementsAre(valueNamed(*model, "scope::pad:0")));
}

TEST(OmGraph, NamesPorts) {
    const auto model = loadData("om/table_64.om");
    EXPECT_THAT(portNamesOf(firstNodeWithOp(*model, "Conv2D").inputs), ElementsAre("x", "filter", "bias", "offset_w"));
    EXPECT_THAT(portNamesOf(firstNodeWithOp(*model, "Relu").inputs), ElementsAre("input"));
    EXPECT_THAT(portNamesOf(loadBytes(kCompiledDump)->nodes.at(0).inputs), ElementsAre("image", "filter"));
}

TEST(OmGraph, ShowsTheDeviceLayoutBesideTheOriginal) {
    const auto model = loadBytes(kCompiledDump);
    const ValueId result = model->nodes.at(0).outputs.at(0).values.at(0);
    const Attributes origin = model->values[result].shownProperties();
    EXPECT_EQ(describeType(model->typeOf(result)), "float16[1,1,7,7,16] NC1HWC0");
    EXPECT_EQ(attributeText(*model, origin, "Original layout"), "NCHW");
    EXPECT_EQ(attributeText(*model, origin, "Original shape"), "[1, 3, 7, 7]");
    EXPECT_EQ(attributeText(*model, origin, "Original type"), "float32");
    EXPECT_EQ(describeType(model->typeOf(valueNamed(*model, "first:0"))), "[4,196]");
    const auto types = loadData("om/data_types.om");
    EXPECT_EQ(types->typeOf(valueNamed(*types, "c_blocked:0")).layout, "FRACTAL_Z:16");
}

TEST(OmGraph, TellsWhatTheCompilerMadeOfANode) {
    const auto model = loadBytes(kCompiledDump);
    const Node& node = model->nodes.at(0);
    EXPECT_EQ(node.backend, "AIcoreEngine");
    EXPECT_EQ(model->scopes.at(node.scope).path, "block/conv");
    EXPECT_EQ(attributeText(*model, node.properties, "Fused from"), R"(["block/conv/Conv", "block/act/Relu"])");
    EXPECT_EQ(attributeText(*model, node.properties, "Stream"), "2");
    EXPECT_EQ(attributeText(*model, node.properties, "Workspace"), "3 KiB");
    EXPECT_EQ(attributeText(*model, node.properties, "Reads its inputs as"), R"({image: "float32[1,4,14,14]"})");
    EXPECT_EQ(describeDatum(*model, node.attributes), R"({strides: [2, 2], groups: 1, auto_pad: "NOTSET"})");
    EXPECT_EQ(attributeText(*model, node.internals, "tvm_magic"), "ELF");
}

TEST(OmGraph, DescribesTheModelAndItsEnds) {
    const auto model = loadBytes(kCompiledDump);
    EXPECT_EQ(propertyText(*model, "Chip"), "Ascend310");
    EXPECT_EQ(propertyText(*model, "Compiler version"), "7.6");
    EXPECT_EQ(propertyText(*model, "Working memory"), "4 KiB");
    EXPECT_THAT(model->graphs[0].inputs, ElementsAre(valueNamed(*model, "first:0"), valueNamed(*model, "second:0")));
    EXPECT_EQ(model->graphs[0].outputs, model->nodes.at(0).outputs.at(0).values);
}

TEST(OmGraph, ReadsEveryKindOfAttributeInEveryForm) {
    for (const char* name : {"attributes.om", "attributes.air", "attributes.json", "ge_proto_attributes.txt"}) {
        SCOPED_TRACE(name);
        const auto model = loadData(std::string("om/") + name);
        const Node& node = firstNodeWithOp(*model, "Everything");
        const auto expected = {std::pair("text", "a \"b\"\\ é\\x0a"),
                               {"zero", "0"},
                               {"no", "False"},
                               {"tiny", "1e-05"},
                               {"infinite", "-inf"},
                               {"unset", "None"},
                               {"no_ints", "[]"},
                               {"untyped_list", "[4, 5]"},
                               {"int_rows", "[[1, 2], [3]]"},
                               {"real_rows", "[[0.5], [1.0, 2.0]]"},
                               {"types", R"(["float16", "int64", "bool", "bfloat16", "int4"])"},
                               {"func", "{group: {depth: 3}}"},
                               {"descs", R"(["float32[2,3]", "float32"])"},
                               {"tensors", "[int16[2], int16[2]]"},
                               {"formula", "(s0 * 2)"}};
        for (const auto& [attribute, text] : expected)
            EXPECT_EQ(attributeText(*model, node.attributes, attribute), text);
        EXPECT_EQ(node.subgraphs.size(), 2);
        EXPECT_EQ(describeType(model->typeOf(valueNamed(*model, "all:0"))), "float32[s0,3]");
    }
}

TEST(OmGraph, ReadsJsonThatAnotherToolSavedAgain) {
    const auto model = loadBytes(R"({"graph": [{"op": [{"name": "x", "type": "Data", "future": {"a": 1},
        "output_desc": [{"dtype": "DT_INT8", "shape": {"dim": [2.0, "3", -1]}}]}]}]})");
    EXPECT_EQ(describeType(model->typeOf(valueNamed(*model, "x:0"))), "int8[2,3,?]");
}

TEST(OmGraph, ExpandsCompressedNames) {
    const auto model = loadData("om/compressed_attributes.om");
    const Attributes& attributes = firstNodeWithOp(*model, "Conv2D").attributes;
    EXPECT_EQ(attributeText(*model, attributes, "knob_129"), "129");
    EXPECT_EQ(attributeText(*model, attributes, "notes"), R"(["b", "NHWC", "a"])");
    EXPECT_FALSE(tensorNamed(*model, "small_w").data.missing());
}

TEST(OmGraph, MatchesNamesAsBytes) {
    const auto model = loadData("om/not_utf8.om");
    const Node& sum = firstNodeWithOp(*model, "Add");
    EXPECT_EQ(sum.inputs.at(0).values, firstNodeWithOp(*model, "Conv2D").outputs.at(0).values);
    EXPECT_EQ(sum.inputs.at(1).values, firstNodeWithOp(*model, "Abs").outputs.at(0).values);
}

TEST(OmGraph, BindsSubgraphsToTheirOwners) {
    const auto model = loadData("om/subgraphs.om");
    EXPECT_EQ(model->roots.size(), 1);
    EXPECT_EQ(model->resolve(firstNodeWithOp(*model, "Less").inputs.at(0).values.at(0)), valueNamed(*model, "x:0"));

    const auto calls = loadData("om/multi_model_64.om");
    const ValueId result = firstNodeWithOp(*calls, "RealDiv").inputs.at(0).values.at(0);
    EXPECT_EQ(calls->resolve(result), firstNodeWithOp(*calls, "Mul").outputs.at(0).values.at(0));
}

TEST(OmGraph, WarnsOfWhatLeadsNowhere) {
    const auto model = loadBytes(R"(graph { name: "a" op { name: "n" type: "If" input: "gone:0" subgraph_name: "b" } }
                                    graph { name: "b" op { name: "m" type: "If" subgraph_name: "b" } })");
    EXPECT_EQ(model->nodes.size(), 2);
    EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("subgraph b"), HasSubstr("gone:0")));
}

TEST(OmGraph, RefusesEndlessNesting) {
    std::string dump;
    for (int index = 0; index < 1000; ++index) {
        dump += "graph { name: '" + std::to_string(index) + "' op { name: 'n' subgraph_name: '" +
                std::to_string(index + 1) + "' } }";
    }
    EXPECT_THAT(refusalOf(dump), HasSubstr("levels deep"));
}

TEST(OmGraph, KnowsOperatorsByTheirVariantNames) {
    EXPECT_EQ(om::operatorInfo("Conv2D").category, Category::Layer);
    EXPECT_EQ(om::operatorInfo("Conv2DBackpropInputD").category, Category::Layer);
    EXPECT_EQ(om::operatorInfo("ConcatV2D").category, Category::Tensor);
    EXPECT_EQ(om::operatorInfo("CastT").category, Category::Shape);
    EXPECT_EQ(om::operatorInfo("vector_ops").category, Category::Arithmetic);
    EXPECT_EQ(om::operatorInfo("SobelCustom").category, Category::Other);
    EXPECT_THAT(om::operatorInfo("TransData").description, HasSubstr("layouts"));
}

TEST(OmGraph, WithoutNetOutputTheDeclaredOutputsCount) {
    const auto model = loadData("om/graph_outputs.air");
    ASSERT_EQ(model->graphs[0].outputs.size(), 2U);
    EXPECT_EQ(model->values[model->graphs[0].outputs[0]].name, "top:0");
    EXPECT_EQ(model->values[model->graphs[0].outputs[1]].name, "logits:0");
}

TEST(OmGraph, ShowsVersionDeclaredInputsAndHowTensorsAreStored) {
    const auto model = loadBytes(R"(version: 3 graph { input: "x:0" op { name: "x" type: "Data" output_desc {} }
        op { name: "r" type: "Relu" input: "x:0" is_input_const: false
             output_desc { name: "y" size: 64 device_type: "NPU" cmps_size: 8 cmps_tab: "ab" cmps_tab_offset: 16 } } })");
    EXPECT_EQ(propertyText(*model, "Version"), "3");
    EXPECT_EQ(attributeText(*model, model->graphs[0].properties, "Declared inputs"), R"(["x:0"])");
    EXPECT_EQ(attributeText(*model, model->nodes.at(0).internals, "is_input_const"), "[False]");
    EXPECT_EQ(describeDatum(*model, model->values[valueNamed(*model, "r:0")].properties),
              R"({Name: "y", Size: 64 B, Device: "NPU", cmps_size: 8, cmps_tab: 2 B, cmps_tab_offset: 16})");
}

} // namespace
} // namespace netlens::test
