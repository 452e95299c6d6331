#include "core/analysis/parts/cut.h"
#include "core/analysis/shapes/infer.h"
#include "core/model/describe.h"
#include "tests/formats/common/protobuf/wire_writer.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <random>

namespace netlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class OnnxParts : public testing::Test {
protected:
    ProgramRun run(const std::string& file, std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"extract", file, "-o", output});
        return runNetlens(std::move(arguments));
    }
    std::shared_ptr<const Model> extract(const std::string& file, std::vector<std::string> arguments) const {
        const ProgramRun result = run(file, std::move(arguments));
        EXPECT_EQ(result.status, 0) << result.err;
        std::shared_ptr<const Model> part = loadFile(output);
        EXPECT_THAT(part->warnings, ElementsAre());
        return part;
    }
    void expectRefusal(const std::string& file, std::vector<std::string> arguments, const char* words,
                       int status = 1) const {
        const ProgramRun result = run(file, std::move(arguments));
        EXPECT_EQ(result.status, status);
        EXPECT_THAT(result.err, HasSubstr(words));
        EXPECT_FALSE(std::filesystem::exists(output));
    }

    /// A `ValueInfo` of two floats, as text.
    static std::string pair(const std::string& name) {
        return "{ name: '" + name + "' type { tensor_type { elem_type: 1 shape { dim { dim_value: 2 } } } } } ";
    }
    std::string textModel(const std::string& graph, const std::string& rest = {}) const {
        return folder.write("model.pbtxt", "ir_version: 10 opset_import { version: 18 } graph { input " + pair("x") +
                                               "output " + pair("y") + graph + " } " + rest);
    }

    static std::vector<std::string> typed(const Model& model, const std::vector<ValueId>& values) {
        std::vector<std::string> texts;
        texts.reserve(values.size());
        for (const ValueId value : values)
            texts.push_back(std::string(model.values[value].name) + " " + describeType(model.typeOf(value)));
        return texts;
    }
    static std::vector<std::string_view> operators(const Model& model) {
        std::vector<std::string_view> names;
        for (const NodeId node : model.graphs[0].nodes) names.push_back(model.operatorOf(model.nodes[node]).name);
        return names;
    }

    TemporaryFolder folder;
    const std::string output = folder.path("part.onnx");
    const std::string functions = dataPath("onnx/functions.onnx");
};

TEST_F(OnnxParts, ASequenceAtTheCutHasItsType) {
    const std::string file = textModel("node { op_type: 'SequenceConstruct' input: 'x' output: 'q' } "
                                       "node { op_type: 'ConcatFromSequence' input: 'q' output: 'y' "
                                       "attribute { name: 'axis' i: 0 type: INT } }");
    const auto part = extract(file, {"--from", "q"});
    EXPECT_EQ(describeType(part->typeOf(valueNamed(*part, "q"))), "sequence<float32[2]>");
}

TEST_F(OnnxParts, WeightsFunctionsAndTypesComeAlong) {
    const auto part =
        extract(functions, {"--from", "/2/Gate_output_0", "--to", "/3/Gemm_output_0", "/4/Gate_output_0"});
    EXPECT_THAT(operators(*part), ElementsAre("Gemm", "pytorch_other::Gate"));
    EXPECT_THAT(typed(*part, part->graphs[0].inputs), ElementsAre("/2/Gate_output_0 float32[2,4]"));
    EXPECT_THAT(typed(*part, part->graphs[0].outputs),
                ElementsAre("/3/Gemm_output_0 float32[2,4]", "/4/Gate_output_0 float32[2,4]"));
    EXPECT_EQ(nodesWithOp(*part, "Sigmoid").size(), 1U);
    EXPECT_EQ(propertyText(*part, "pytorch_other"), "1");
    EXPECT_EQ(part->tensors.size(), 3U);
    EXPECT_EQ(tensorNamed(*part, "3.weight").data.readAll(),
              tensorNamed(*loadFile(functions), "3.weight").data.readAll());

    EXPECT_THAT(operators(*extract(functions, {"--group", "3"})), ElementsAre("Gemm"));
    EXPECT_THAT(readFile(output), Not(HasSubstr("Sigmoid")));
}

TEST_F(OnnxParts, AModuleInAListGoesByItsPyTorchPathToo) {
    const std::string file = textModel("node { op_type: 'Relu' name: '/net/net.0/Relu' input: 'x' output: 'a' }"
                                       "node { op_type: 'Tanh' name: '/net/net.1/Tanh' input: 'a' output: 'y' }");
    for (const char* path : {"net.1", "/net/net.1", "net.net.1"})
        EXPECT_THAT(operators(*extract(file, {"--group", path})), ElementsAre("Tanh")) << path;
}

TEST_F(OnnxParts, ASubgraphBringsWhatItCaptures) {
    const std::string file = textModel(
        "input { name: 'c' type { tensor_type { elem_type: 9 shape {} } } } value_info " + pair("a") +
        "initializer { name: 'w' data_type: 1 dims: 2 float_data: [1, 2] } node { op_type: 'Relu' input: 'x' output: "
        "'a' }"
        "node { op_type: 'If' name: 'choose' input: 'c' output: 'y'"
        "  attribute { name: 'then_branch' g { node { op_type: 'Add' input: ['a', 'w'] output: 't' } output " +
        pair("t") +
        "} }"
        "  attribute { name: 'else_branch' g { output { name: 'x' } } } }");
    const auto whole = extract(file, {"--group", "choose"});
    EXPECT_THAT(typed(*whole, whole->graphs[0].inputs),
                testing::UnorderedElementsAre("c bool[]", "a float32[2]", "x float32[2]"));
    EXPECT_EQ(tensorNamed(*whole, "w").data.readAll(), rawBytes<float>({1, 2}));
    EXPECT_THAT(operators(*extract(file, {"--to", "y"})), ElementsAre("Relu", "If"));

    const auto branch = extract(file, {"--to", "t"});
    EXPECT_THAT(operators(*branch), ElementsAre("Add"));
    EXPECT_THAT(typed(*branch, branch->graphs[0].inputs), ElementsAre("a float32[2]"));
    EXPECT_EQ(branch->tensors.size(), 1U);
}

TEST_F(OnnxParts, APartOfAFunctionGetsTheCallersArguments) {
    const std::string file = textModel(
        "initializer { name: 'w' data_type: 1 float_data: 6 }"
        "node { op_type: 'F' domain: 'my' input: ['x', '', 'w'] output: 'y' attribute { name: 'slope' f: 0.5 type: "
        "FLOAT } }",
        "functions { name: 'F' domain: 'my' input: ['p', 'low', 'high'] output: 'r' opset_import { version: 17 }"
        "  node { op_type: 'LeakyRelu' input: 'p' output: 'q' attribute { name: 'alpha' ref_attr_name: 'slope' } }"
        "  node { op_type: 'Clip' input: ['q', 'low', 'high'] output: 'r' } }");
    const auto part = extract(file, {"--to", "r"});
    EXPECT_THAT(typed(*part, part->graphs[0].inputs), ElementsAre("p float32[2]"));
    EXPECT_EQ(attributeText(*part, firstNodeWithOp(*part, "LeakyRelu").attributes, "alpha"), "0.5");
    EXPECT_THAT(firstNodeWithOp(*part, "Clip").inputs.at(1).values, ElementsAre());
    EXPECT_EQ(tensorNamed(*part, "high").data.readAll(), rawBytes<float>({6}));
    EXPECT_EQ(propertyText(*part, "ai.onnx"), "17");
}

TEST_F(OnnxParts, UnknownFieldsAreCopied) {
    // The node is too large to be parsed whole.
    const std::string unknown = delimitedField(77, std::string(2000, 'n')) + numberField(78, 5);
    const std::string attribute = delimitedField(1, "a") + numberField(3, 1) + delimitedField(77, "of an attribute");
    const std::string node = delimitedField(1, "w") + delimitedField(2, "y") + delimitedField(4, "Neg") +
                             delimitedField(5, attribute) + unknown;
    const std::string weight =
        numberField(2, 2) + delimitedField(8, "w") + delimitedField(9, "\1") + delimitedField(77, "of a tensor");
    const std::string graph = delimitedField(1, node) + delimitedField(5, weight) + delimitedField(77, "of the graph");
    extract(
        folder.write("model.onnx", numberField(1, 10) + delimitedField(7, graph) + delimitedField(77, "of the model")),
        {"--to", "y"});
    EXPECT_THAT(readFile(output), testing::AllOf(HasSubstr(node), HasSubstr(weight), HasSubstr("of the graph"),
                                                 HasSubstr("of the model")));
}

TEST_F(OnnxParts, ExternalDataIsEmbeddedAndNeverOverwritten) {
    const std::string file = textModel(
        "initializer { name: 'w' data_type: 1 dims: 2 data_location: EXTERNAL external_data { key: 'location' value: "
        "'w.bin' }"
        "  external_data { key: 'offset' value: '4' } } node { op_type: 'Add' input: ['x', 'w'] output: 'y' }");
    expectRefusal(file, {"--to", "y"}, "needs the tensor w");

    const std::string data = folder.write("w.bin", rawBytes<float>({0, 1, 2, 3}));
    for (const std::string& source : {file, data}) {
        const std::string before = readFile(source);
        expectRefusal(file, {"--to", "y", "-o", source}, "not replaced");
        EXPECT_EQ(readFile(source), before);
    }
    EXPECT_EQ(tensorNamed(*extract(file, {"--to", "y"}), "w").data.readAll(), rawBytes<float>({1, 2}));
    EXPECT_THAT(readFile(output), Not(HasSubstr("w.bin")));
}

TEST_F(OnnxParts, GivenSizesFixTheTypes) {
    const std::string file = dataPath("onnx/cnn_opset9.onnx");
    const auto open = extract(file, {"--from", "image"});
    EXPECT_THAT(typed(*open, open->graphs[0].inputs), ElementsAre("image float32[batch,3,16,16]"));
    const auto fixed = extract(file, {"--from", "image", "--input", "float32[5,3,16,16]"});
    EXPECT_THAT(typed(*fixed, fixed->graphs[0].inputs), ElementsAre("image float32[5,3,16,16]"));
}

TEST_F(OnnxParts, ARefusalNamesItsCause) {
    const std::string file = textModel("node { op_type: 'Mine' input: 'x' output: ['a', 'b'] }"
                                       "node { op_type: 'Add' input: ['a', 'b'] output: 'y' }");
    expectRefusal(file, {}, "either --group", 2);
    expectRefusal(file, {"--group", "g", "--to", "y"}, "either --group", 2);
    expectRefusal(file, {"--group", "g"}, "no module or node named “g”");
    expectRefusal(file, {"--to", "z"}, "no value named “z”");
    expectRefusal(file, {"--to", "x"}, "No node computes “x”");
    expectRefusal(file, {"--from", "y", "--to", "a"}, "does not read “y”");
    expectRefusal(file, {"--from", "a"}, "needs the node that computes “a”");
    expectRefusal(file, {"--from", "a", "b"}, "type of “a” is not known");
    expectRefusal(dataPath("export/cnn_torch2.14.pt2"), {"--group", "g"},
                  "cannot save a part of a file in this format");
    EXPECT_THAT(run(file, {"--to", "a"}).err, HasSubstr("shape of “a” is not known"));
}

TEST_F(OnnxParts, ARandomRunOfNodesIsAModelWithNothingLoose) {
    std::vector<std::string> files{functions, dataPath("onnx/cnn_opset9.onnx"), dataPath("onnx/lstm.onnx"),
                                   dataPath("onnx/if_in_loop.onnx")};
    for (const char* name :
         {"conversions/vit/legacy.onnx", "conversions/llama/legacy.onnx", "conversions/unet/qdq.onnx"}) {
        if (const std::optional<std::string> path = corpusPath(name)) files.push_back(*path);
    }
    std::mt19937 random(1);
    Progress progress;
    for (const std::string& file : files) {
        const auto model = inferShapes(*loadFile(file), {}, progress);
        for (int round = 0; round < 8; ++round) {
            const std::vector<NodeId>& all = model->graphs[random() % model->graphs.size()].nodes;
            const std::span<const NodeId> rest = std::span(all).subspan(random() % all.size());
            const Part cut = partOfNodes(*model, rest.first(1 + random() % rest.size()));
            const std::string path = folder.path(std::to_string(random()));
            static_cast<void>(savePart(*model, cut, path, progress));

            const auto part = loadFile(path);
            EXPECT_THAT(part->warnings, ElementsAre()) << file;
            ASSERT_EQ(part->graphs[0].nodes.size(), cut.nodes.size()) << file;
            for (std::size_t index = 0; index < cut.nodes.size(); ++index)
                EXPECT_EQ(part->nodes[part->graphs[0].nodes[index]].name, model->nodes[cut.nodes[index]].name);
            EXPECT_EQ(part->graphs[0].inputs.size(), cut.inputs.size()) << file;
            EXPECT_FALSE(part->graphs[0].outputs.empty()) << file;
        }
    }
}

} // namespace
} // namespace netlens::test
