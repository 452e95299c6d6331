#include "core/analysis/tensor/element_reader.h"
#include "core/model/describe.h"
#include "tests/formats/common/protobuf/watched_bytes.h"
#include "tests/formats/common/protobuf/wire_writer.h"
#include "tests/support/archives.h"
#include "tests/support/files.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>

namespace netlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A model as text, whose first node makes the value "noise".
std::string onnxText(const std::string& graph, const std::string& rest = {}) {
    return "ir_version: 10 graph { node { output: 'noise' op_type: 'RandomNormal' } " + graph + " } " + rest;
}

/// A binary model up to the last `tail` bytes of its only tensor, "w".
std::string onnxTensorModel(int type, std::uint64_t count, const std::string& fields, std::uint64_t tail = 0) {
    const std::string tensor = numberField(1, count) + numberField(2, type) + delimitedField(8, "w") + fields;
    const std::string graph = delimitedField(2, "g") + delimitedHeader(5, tensor.size() + tail) + tensor;
    return numberField(1, 10) + delimitedHeader(7, graph.size() + tail) + graph;
}

ValueId operandOf(const Model& model, std::string_view op, std::size_t index = 0) {
    return firstNodeWithOp(model, op).inputs.at(index).values.at(0);
}

TEST(Onnx, WeightsAreNotInputs) {
    const auto model = loadData("onnx/cnn_opset9.onnx");
    ASSERT_THAT(model->graphs[0].inputs, ElementsAre(valueNamed(*model, "image")));
    EXPECT_EQ(describeType(model->typeOf(model->graphs[0].inputs[0])), "float32[batch,3,16,16]");
    const Node& conv = firstNodeWithOp(*model, "Conv");
    EXPECT_EQ(conv.inputs.at(1).name, "W");
    EXPECT_NE(model->values[operandOf(*model, "Conv", 1)].tensor, kNone);
    EXPECT_EQ(model->operatorOf(conv).info.category, Category::Layer);
    EXPECT_EQ(propertyText(*model, "ai.onnx"), "9");
}

TEST(Onnx, AnOmittedInputKeepsItsPlace) {
    const auto model = loadData("onnx/lstm.onnx");
    const Node& lstm = firstNodeWithOp(*model, "LSTM");
    EXPECT_TRUE(lstm.inputs.at(4).values.empty());
    EXPECT_EQ(lstm.inputs.at(5).name, "initial_h");
    EXPECT_TRUE(nodesWithOp(*model, "Constant").empty());
}

TEST(Onnx, SubgraphsSeeTheValuesAroundThem) {
    const auto model = loadData("onnx/if_in_loop.onnx");
    EXPECT_EQ(operandOf(*model, "Gemm", 1), valueNamed(*model, "fc.weight"));
    EXPECT_EQ(model->resolve(operandOf(*model, "ReduceSum")), valueNamed(*model, "x.1"));
    EXPECT_EQ(model->graphs[firstNodeWithOp(*model, "If").subgraphs.at(0)].name, "then_branch");
    EXPECT_TRUE(model->warnings.empty());
}

TEST(Onnx, EachCallOfAFunctionHoldsItsBody) {
    const auto model = loadData("onnx/functions.onnx");
    const std::vector<const Node*> calls = nodesWithOp(*model, "pytorch_other::Gate");
    ASSERT_EQ(calls.size(), 2);
    EXPECT_EQ(calls[1]->kind, Node::Kind::Wrapper);
    const Graph& body = model->graphs[calls[1]->subgraphs.at(0)];
    EXPECT_EQ(model->resolve(body.inputs.at(1)), valueNamed(*model, "4.scale"));
    EXPECT_EQ(model->resolve(operandOf(*model, "Softmax")), body.outputs.at(0));
}

TEST(Onnx, AFunctionTakesItsCallersAttributes) {
    const auto model = loadBytes(onnxText(
        "node { input: 'noise' output: 'y' op_type: 'F' domain: 'my' attribute { name: 'a' f: 0.5 type: FLOAT } }",
        R"(functions { name: 'F' domain: 'my' input: 'x' input: 'absent' output: 'r' attribute_proto { name: 'b' i: 7 }
           node { input: 'x' input: 'absent' output: 'r' op_type: 'Elu' attribute { name: 'alpha' ref_attr_name: 'a' }
                  attribute { name: 'beta' ref_attr_name: 'b' } attribute { name: 'gamma' ref_attr_name: 'c' } } })"));
    const Node& inner = firstNodeWithOp(*model, "Elu");
    EXPECT_EQ(describeDatum(*model, inner.attributes), "{alpha: 0.5, beta: 7}");
    EXPECT_TRUE(inner.inputs.at(1).values.empty());
}

TEST(Onnx, FunctionsCannotExpandWithoutEnd) {
    const std::string call = "node { op_type: 'F0' }";
    EXPECT_THAT(loadBytes(onnxText(call, "functions { name: 'F0' " + call + " }"))->warnings,
                ElementsAre(HasSubstr("calls itself")));

    std::string doubling;
    for (int level = 0; level < 40; ++level) {
        const std::string next =
            "node { op_type: 'F" + std::to_string(level + 1) + "' doc_string: '" + std::string(20'000, 'x') + "' }";
        doubling.append("functions { name: 'F" + std::to_string(level) + "' ").append(next).append(next).append(" }");
    }
    EXPECT_THAT(loadBytes(onnxText(call, doubling))->warnings, ElementsAre(HasSubstr("shown closed")));
}

TEST(Onnx, GroupsComeFromNamesAndMetadata) {
    const auto model = loadBytes(onnxText(R"(node { name: '/layer1/layer1.0/Add' op_type: 'Add' }
        node { name: 'node_3' op_type: 'Gemm' metadata_props { key: 'pkg.torch.onnx.stack_trace' value: 'line 3' }
               metadata_props { key: 'namespace'
                   value: ': app.Net/block: app.Block/block.fc.0: torch.nn.Linear/linear: aten.linear.default' } })"));
    EXPECT_EQ(model->scopes.at(firstNodeWithOp(*model, "Add").scope).name, "layer1.0");
    const Node& gemm = firstNodeWithOp(*model, "Gemm");
    const Scope& scope = model->scopes.at(gemm.scope);
    EXPECT_EQ(scope.name, "fc.0");
    EXPECT_EQ(scope.className, "Linear");
    EXPECT_EQ(model->scopes.at(scope.parent).path, "block");
    EXPECT_EQ(model->scopes.at(scope.parent).parent, kNone);
    EXPECT_EQ(attributeText(*model, gemm.properties, "Stack trace"), "line 3");
}

TEST(Onnx, ReadsTypesAttributesAndUnsortedNodes) {
    const auto model = loadBytes(onnxText(R"(
        node { input: 'k' input: 'late' op_type: 'Custom' domain: 'my' attribute { name: 'zero' type: INT }
               attribute { name: 'none' type: INTS } attribute { name: 'old' s: 'text' } }
        node { output: 'late' op_type: 'SequenceEmpty' }
        node { output: 'k' op_type: 'Constant' attribute { name: 'value_ints' ints: 3 ints: -1 type: INTS } }
        value_info { name: 'late' type { sequence_type { elem_type { tensor_type { elem_type: 17
                                                                     shape { dim { } dim { dim_value: 0 } } } } } } })"));
    EXPECT_EQ(describeDatum(*model, firstNodeWithOp(*model, "my::Custom").attributes),
              R"({zero: 0, none: [], old: "text"})");
    EXPECT_EQ(describeType(model->typeOf(operandOf(*model, "my::Custom", 1))), "sequence<float8_e4m3fn[?,0]>");
    EXPECT_EQ(tensorNamed(*model, "k").data.readAll(), rawBytes<std::int64_t>({3, -1}));
    EXPECT_TRUE(model->warnings.empty());
}

TEST(Onnx, ReadsElementsFromEveryField) {
    struct Case {
        int type;
        int field;
        int elements;
        std::string stored;
        std::string expected;
    };
    const std::vector<Case> cases{{1, 4, 1, rawBytes<float>({1.5}), rawBytes<float>({1.5})},
                                  {11, 10, 1, rawBytes<double>({1.5}), rawBytes<double>({1.5})},
                                  {15, 10, 1, rawBytes<double>({1, 2}), rawBytes<double>({1, 2})},
                                  {3, 5, 1, varint(-2), "\xFE"},
                                  {10, 5, 1, varint(0x3C01), "\x01\x3C"},
                                  {22, 5, 2, varint(0xF3), "\xF3"},
                                  {7, 7, 1, varint(-300), rawBytes<std::int64_t>({-300})},
                                  {12, 11, 1, varint(70'000), rawBytes<std::uint32_t>({70'000})},
                                  {24, 9, 1, "\x7F", "\x7F"}};
    for (const Case& each : cases) {
        // Few elements are parsed with the rest, and many are left in the file.
        for (const int repeats : {2, 3000}) {
            std::string stored;
            std::string expected;
            for (int index = 0; index < repeats; ++index) {
                stored += each.stored;
                expected += each.expected;
            }
            const auto model =
                loadBytes(onnxTensorModel(each.type, each.elements * repeats, delimitedField(each.field, stored)));
            EXPECT_TRUE(tensorNamed(*model, "w").data.readAll() == expected) << each.type << " times " << repeats;
        }
    }
}

TEST(Onnx, LeavesEmbeddedWeightsInTheFileEvenPastProtobufsLimit) {
    constexpr std::uint64_t kSize = std::uint64_t{5} << 30U;
    const auto [model, bytesRead] = loadWatched(onnxTensorModel(1, kSize / 4, delimitedHeader(9, kSize), kSize), kSize);
    EXPECT_EQ(tensorNamed(*model, "w").data.size(), kSize);
    EXPECT_LT(bytesRead, 200'000);
}

TEST(Onnx, FollowsExternalDataOnlyWithinTheFolder) {
    const TemporaryFolder folder;
    folder.write("outside.bin", rawBytes<float>({1, 2, 3}));
    folder.write("model/data/inside.bin", rawBytes<float>({1, 2, 3}));
    const auto load = [&](const std::string& location, int offset) {
        return loadFile(folder.write(
            "model/m.onnx",
            onnxText("initializer { name: 'w' dims: 2 data_type: 1 external_data { key: 'location' value: '" +
                     location + "' } external_data { key: 'offset' value: '" + std::to_string(offset) +
                     "' } data_location: EXTERNAL }")));
    };
    EXPECT_EQ(tensorNamed(*load("data/inside.bin", 4), "w").data.readAll(), rawBytes<float>({2, 3}));
    EXPECT_THAT(load("data/inside.bin", 8)->warnings, ElementsAre(HasSubstr("not in the file")));
    for (const std::string& location : {std::string("../outside.bin"), folder.path("outside.bin")}) {
        const auto model = load(location, 4);
        EXPECT_TRUE(tensorNamed(*model, "w").data.missing());
        EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("not in the model's folder")));
    }
}

TEST(Onnx, FindsExternalDataThatWasZippedWithIt) {
    const std::string model = onnxText("initializer { name: 'w' dims: 2 data_type: 1 data_location: EXTERNAL "
                                       "external_data { key: 'location' value: './data/w.bin' } }");
    const std::string weights = rawBytes<float>({1, 2});
    const auto zipped =
        loadBytes(makeArchive({{"README", "x"}, {"m/m.onnx", model}, {"m/data/w.bin", weights}}, Packing::Deflated));
    EXPECT_EQ(tensorNamed(*zipped, "w").data.readAll(), weights);
    EXPECT_THAT(zipped->warnings, ElementsAre());
}

TEST(Onnx, AModelZippedBesideAnotherIsOfferedAsAChoice) {
    ArchiveFiles files = unpackArchive(readData("torchscript/cnn_traced_torch1.8.pt"));
    for (auto& file : files) file.first.insert(0, "cnn/");
    files.emplace_back("README.md", "Two models.");
    EXPECT_THAT(loadBytes(makeArchive(files))->warnings, ElementsAre());
    files.emplace_back("lstm.onnx", readData("onnx/lstm.onnx"));
    const auto model = loadBytes(makeArchive(files));
    EXPECT_EQ(model->choices.at(0).picked, "cnn/");
    EXPECT_EQ(model->choices.at(0).files.at(1), "lstm.onnx");
}

TEST(Onnx, TurnsSparseIndicesIntoCoordinates) {
    for (const std::string indices : {"dims: 2 int64_data: [1, 5]", "dims: [2, 2] int64_data: [0, 1, 1, 2]"}) {
        const auto model = loadBytes(onnxText("sparse_initializer { dims: [2, 3] indices { data_type: 7 " + indices +
                                              " } values { name: 's' dims: 2 data_type: 1 float_data: [4, 5] } }"));
        const Tensor& coordinates = model->tensors[tensorNamed(*model, "s").sparse.value().indices];
        EXPECT_THAT(coordinates.strides, ElementsAre(1, 2));
        EXPECT_EQ(coordinates.data.readAll(), rawBytes<std::int64_t>({0, 1, 1, 2}));
    }
}

TEST(Onnx, TextNeedsAGraphButNoNodes) {
    EXPECT_EQ(loadBytes("ir_version: 9 graph { name: 'empty' }")->graphs.at(0).name, "empty");
    EXPECT_THAT(refusalOf("ir_version: 9"), HasSubstr("no graph"));
}

TEST(Onnx, RefusesACutFile) {
    EXPECT_THAT(refusalOf(readData("onnx/lstm.onnx").substr(0, 5000)), HasSubstr("truncated"));
}

TEST(Onnx, OpensAfterALongHeader) {
    const std::string whole = readData("onnx/lstm.onnx");
    EXPECT_EQ(loadBytes(numberField(1, 8) + delimitedField(6, std::string(200'000, 'x')) + whole)->format, "onnx");
}

TEST(Onnx, DataIsExternalOnlyIfItsLocationSaysSo) {
    const auto model = loadData("onnx/stale_external.onnx");
    EXPECT_THAT(ElementReader(model->tensors.at(0)).numbers(0, 4), testing::ElementsAre(0, 1, 2, 3));
}

TEST(Onnx, AttributeTensorsKeepTheirNames) {
    const auto model = loadData("onnx/attribute_tensors.onnx");
    EXPECT_THAT(tensorNamed(*model, "lows").shape, testing::ElementsAre(2));
}

} // namespace
} // namespace netlens::test
