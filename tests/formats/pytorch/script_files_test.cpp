#include "tests/formats/pytorch/script_support.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>

namespace netlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> rootNamesOf(const Model& model) {
    std::vector<std::string> names;
    for (const GraphId root : model.roots) names.emplace_back(model.graphs[root].name);
    return names;
}

/// Each node's operator and weights, in order.
std::vector<std::string> operatorsAndWeights(const Model& model) {
    std::vector<std::string> words;
    for (const Node& node : model.nodes) {
        words.emplace_back(model.operatorOf(node).name);
        for (const Port& port : node.inputs)
            for (const ValueId value : port.values)
                if (model.values[value].tensor != kNone) words.emplace_back(model.values[value].name);
    }
    return words;
}

ArchiveFiles scriptFixture(std::string_view name) {
    return unpackArchive(readData(name));
}

TEST(TorchScript, InlinesATraceIntoModuleScopes) {
    const auto model = loadData("torchscript/cnn_traced_torch2.14.pt");
    EXPECT_EQ(model->format, "torchscript");
    EXPECT_THAT(model->warnings, IsEmpty());
    EXPECT_EQ(model->nodes.size(), 10);
    const Node& convolution = firstNodeWithOp(*model, "aten::_convolution");
    EXPECT_THAT(valueNames(*model, convolution.inputs.at(1).values), ElementsAre("features.0.weight"));
    const Scope& scope = model->scopes.at(convolution.scope);
    EXPECT_EQ(scope.name, "0");
    EXPECT_EQ(scope.className, "Conv2d");
    EXPECT_EQ(model->scopes.at(scope.parent).path, "features");
    EXPECT_EQ(tensorNamed(*model, "features.0.weight").role, Tensor::Role::Parameter);
    EXPECT_EQ(tensorNamed(*model, "features.1.running_mean").role, Tensor::Role::Buffer);
    EXPECT_EQ(describeType(model->types[model->graphs[model->roots[0]].exampleInputs.at(0)]), "float32[1,3,16,16]");
    EXPECT_THAT(describeDatum(*model, model->sections.back().properties.at(0).value, 10000), HasSubstr("def forward"));
}

TEST(TorchScript, KeepsRealControlFlowAndResolvesTheRest) {
    const auto model = loadData("torchscript/control_scripted_torch2.14.pt");
    EXPECT_THAT(model->warnings, IsEmpty());
    EXPECT_EQ(nodesWithOp(*model, "prim::Loop").size(), 3);
    EXPECT_EQ(nodesWithOp(*model, "prim::If").size(), 3);
    EXPECT_EQ(firstNodeWithOp(*model, "aten::softmax").graph, model->roots[0]) << "the branch on an enum is resolved";
    EXPECT_THAT(valueNames(*model, model->graphs[model->roots[0]].outputs),
                ElementsAre("swapped", "box", "kind", "score", "index"));
    const Scope& layer = model->scopes.at(firstNodeWithOp(*model, "aten::linear").scope);
    EXPECT_EQ(layer.name, "layers.0");
    EXPECT_EQ(attributeText(*model, layer.properties, "in_features"), "4");
}

TEST(TorchScript, ListsEachMethodAndTheExtraFiles) {
    const auto model = loadData("torchscript/three_methods_torch2.14.pt");
    EXPECT_THAT(rootNamesOf(*model), testing::UnorderedElementsAre("forward", "encode", "decode"));
    EXPECT_EQ(rootNamesOf(*model)[0], "forward");
    EXPECT_THAT(propertyText(*model, "config.json"), HasSubstr("stride"));
    EXPECT_EQ(propertyText(*model, "blob.bin"), "256 B");
}

TEST(TorchScript, NamesARecurrentModulesWeightsAfterItsParameters) {
    const auto model = loadData("torchscript/lstm_scripted_torch2.4.pt");
    EXPECT_EQ(valueNames(*model, firstNodeWithOp(*model, "aten::lstm").inputs.at(2).values).at(0), "lstm.weight_ih_l0");
}

TEST(TorchScript, CountsAFrozenModulesConstantsAsParameters) {
    const auto model = loadData("torchscript/cnn_frozen_torch2.14.pt");
    EXPECT_EQ(tensorNamed(*model, "CONSTANTS.c0").role, Tensor::Role::Parameter);
}

TEST(TorchScript, UnpacksPackedWeights) {
    for (const char* name : {"torchscript/quantized_traced_torch1.8.pt", "torchscript/quantized_frozen_torch1.13.pt",
                             "mobile/quantized_bytecode_torch2.10.ptl"}) {
        const auto model = loadData(name);
        const Node& convolution = firstNodeWithOp(*model, "quantized::conv2d_relu");
        ASSERT_EQ(convolution.inputs.size(), 3) << name;
        EXPECT_EQ(convolution.inputs[2].name, "bias");
        const Tensor& weight = model->tensors.at(model->values[convolution.inputs[1].values[0]].tensor);
        EXPECT_THAT(std::string(weight.name), testing::AnyOf("conv.weight", "CONSTANTS.c0.weight"));
        EXPECT_EQ(describeType(weight), "qint8[4,3,3,3]");
        EXPECT_TRUE(weight.quantization.has_value());
        EXPECT_EQ(attributeText(*model, convolution.attributes, "padding"), "[1, 1]");
        EXPECT_EQ(attributeText(*model, firstNodeWithOp(*model, "quantized::conv2d").attributes, "padding"), "[0, 0]");
    }
}

TEST(TorchScript, UnpacksWhatOptimizeForMobileLeaves) {
    const std::string source = "class M(Module):\n  def forward(self, x):\n"
                               "    return ops.prepacked.linear_clamp_run(x, self.packed)\n";
    const std::string weight = "ctorch._utils\n_rebuild_meta_tensor_no_storage\n(ctorch\nfloat32\n(I2\nt(I1\ntI00\ntR";
    const auto model = loadBytes(scriptArchive(
        source, "Vpacked\nc__torch__.torch.classes.xnnpack\nLinearOpContext\n)\x81(" + weight + "NI0\nI6\ntb"));
    EXPECT_THAT(mainListing(*model),
                HasSubstr("linear_clamp_run(X=x, weight=packed.weight, output_min=0, output_max=6)"));
}

TEST(TorchScript, ShowsTheModuleTreeWhenThereAreNoMethods) {
    ArchiveFiles files = scriptFixture("torchscript/three_methods_torch2.14.pt");
    for (auto& [name, content] : files)
        if (name.ends_with(".py")) content = content.substr(0, content.find("  def "));
    const auto model = loadBytes(makeArchive(files));
    EXPECT_THAT(std::string(model->notice), HasSubstr("no graph"));
    EXPECT_EQ(nodesWithOp(*model, "Linear").size(), 2);
}

TEST(TorchScript, InsideAPackageIsAGraph) {
    ArchiveFiles files{
        {".data/extern_modules", "torch\n"},
        {"model/script.pkl", "(Vreduce_package\nI1\nctorch.jit._script\nunpackage_script_module\n(V7\nttQ."}};
    for (const auto& [name, content] : scriptFixture("torchscript/three_methods_torch2.14.pt")) {
        if (name.starts_with("code/")) files.emplace_back(".data/ts_code/" + name, content);
        if (name.starts_with("data/")) files.emplace_back("." + name, content);
        if (name == "data.pkl" || name == "constants.pkl") files.emplace_back(".data/ts_code/7/" + name, content);
    }
    const auto model = loadBytes(makeArchive(files));
    EXPECT_EQ(model->format, "pytorch-package");
    EXPECT_THAT(model->warnings, IsEmpty());
    EXPECT_EQ(model->notice, "");
    EXPECT_EQ(operatorsAndWeights(*model), operatorsAndWeights(*loadData("torchscript/three_methods_torch2.14.pt")));
}

TEST(LegacyTorchScript, ReadsParametersAttributesAndControlFlow) {
    const auto model = loadData("torchscript/control_scripted_torch1.1.pt");
    EXPECT_EQ(model->format, "torchscript-legacy");
    EXPECT_THAT(valueNames(*model, firstNodeWithOp(*model, "prim::Loop").inputs.at(1).values), ElementsAre("start"));
    EXPECT_EQ(tensorNamed(*model, "start").role, Tensor::Role::Buffer);
    EXPECT_EQ(tensorNamed(*model, "cell.weight").role, Tensor::Role::Parameter);
    EXPECT_EQ(model->scopes.at(firstNodeWithOp(*model, "aten::addmm").scope).path, "cell");
}

TEST(LegacyTorchScript, ReadsCaffe2NetsViewsQuantizationAndArenas) {
    const std::string json = R"({"protoVersion": "6", "future": 1, "libs": {"torchscriptArena": {"key": "libs.py"}},
        "mainModule": {"name": "m", "pickleArena": {"key": "state.pkl"}, "submodules": [{"name": "fc",
            "parameters": [{"name": "w", "tensorId": "0"}],
            "caffe2Nets": [{"op": 5}, {"name": "net", "externalOutput": ["y"], "op": [{"type": "FC", "input": ["x", "w"],
                "output": ["y"], "arg": [{"name": "axis", "i": "9007199254740993"}, {"name": "alpha", "f": 0.5}]}]}]}]},
        "tensors": [{"dims": ["2"], "strides": ["2"], "offset": "1", "dataType": "UINT8", "data": {"key": "tensors/0"},
                     "isQuantized": true, "scale": 0.25, "zeroPoint": "3"}]})";
    const auto model = loadBytes(makeArchive({{"m/model.json", json},
                                              {"m/version", "1\n"},
                                              {"m/tensors/0", "abcd"},
                                              {"m/state.pkl", "N."},
                                              {"m/libs.py", "op_version_set = 1\n"}}));
    EXPECT_THAT(rootNamesOf(*model), ElementsAre("fc.net"));
    EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("caffe2Nets")));
    const Node& layer = firstNodeWithOp(*model, "FC");
    EXPECT_THAT(valueNames(*model, layer.inputs.at(1).values), ElementsAre("fc.w"));
    EXPECT_EQ(attributeText(*model, layer.attributes, "axis"), "9007199254740993");
    EXPECT_EQ(attributeText(*model, layer.attributes, "alpha"), "0.5");
    const Tensor& weight = tensorNamed(*model, "fc.w");
    EXPECT_EQ(weight.dtype.name, "quint8");
    EXPECT_EQ(weight.offset, 1);
    EXPECT_THAT(weight.strides, ElementsAre(2));
    EXPECT_EQ(weight.quantization.value_or(Quantization()).zeroPoint, 3);
    EXPECT_EQ(propertyText(*model, "pickleArena"), "state.pkl (2 B)");
    EXPECT_THAT(propertyText(*model, "libs"), HasSubstr("libs.py"));
}

TEST(PyTorchMobile, BytecodeGivesTheGraphOfTheSource) {
    const auto flatbuffer = loadData("mobile/cnn_bytecode_torch2.14.ff");
    EXPECT_EQ(flatbuffer->format, "pytorch-mobile");
    EXPECT_EQ(operatorsAndWeights(*flatbuffer), operatorsAndWeights(*loadData("torchscript/cnn_traced_torch2.14.pt")));
    EXPECT_EQ(flatbuffer->scopes.at(firstNodeWithOp(*flatbuffer, "aten::batch_norm").scope).className, "BatchNorm2d");

    for (const char* name : {"mobile/cnn_lite_torch1.8.ptl", "mobile/cnn_lite_torch2.14.ptl"}) {
        ArchiveFiles files = scriptFixture(name);
        std::erase_if(files, [](const auto& file) { return file.first.starts_with("code/"); });
        const auto stripped = loadBytes(makeArchive(files));
        EXPECT_THAT(stripped->warnings, IsEmpty()) << name;
        EXPECT_EQ(operatorsAndWeights(*stripped), operatorsAndWeights(*loadData(name))) << name;
    }
}

TEST(PyTorchMobile, RecoversLoopsAndBranches) {
    const auto model = loadData("mobile/complex_control_bytecode_torch2.14.ff");
    const Node& branch = firstNodeWithOp(*model, "prim::If");
    EXPECT_EQ(branch.graph, firstNodeWithOp(*model, "prim::Loop").subgraphs.at(0));
    EXPECT_EQ(firstNodeWithOp(*model, "aten::sin").graph, branch.subgraphs.at(0));
    EXPECT_EQ(firstNodeWithOp(*model, "aten::cos").graph, branch.subgraphs.at(1));
    EXPECT_THAT(mainListing(*model), HasSubstr("other=1.5-2.25j"));
    EXPECT_THAT(mainListing(*model), HasSubstr("Loop(max_trip_count=steps, initial=abs)"));
    EXPECT_EQ(propertyText(*model, "forward"), "(x: Tensor, steps: int) -> Tensor");
    EXPECT_NE(tensorNamed(*model, "codes").quantization.value_or(Quantization()).scales, kNone);
}

TEST(PyTorchMobile, PrefersSourceAndShowsExtraFiles) {
    const auto model = loadData("mobile/methods_with_sources_torch2.14.ff");
    EXPECT_EQ(model->roots.size(), 3);
    EXPECT_THAT(attributeText(*model, firstNodeWithOp(*model, "aten::tanh").properties, "Code"),
                HasSubstr("torch.tanh"));
    EXPECT_THAT(propertyText(*model, "info.json"), HasSubstr("16000"));
}

TEST(PyTorchMobile, AnUnknownInstructionKeepsWhatCameBefore) {
    const std::string bytecode =
        "(I4\n(V__torch__.M.forward\n((Vinstructions\n((VSTOREN\nI1\nI2\nt(VLOAD\nI2\nI0\nt"
        "(VOP\nI0\nI0\nt(VFORK\nI0\nI1\nt(VRET\nI0\nI0\nttt(Voperators\n((Vaten::relu\nV\ntttttt.";
    const auto model =
        loadBytes(makeArchive({{"m/data.pkl", "c__torch__\nM\n)\x81}b."}, {"m/bytecode.pkl", bytecode}}));
    EXPECT_EQ(firstNodeWithOp(*model, "prim::Opaque").inputs.size(), 2);
    EXPECT_THAT(mainListing(*model), testing::StartsWith("relu = relu(self=input0)"));
    EXPECT_EQ(model->warnings.size(), 1);
}

} // namespace
} // namespace netlens::test
