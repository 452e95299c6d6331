#include "core/base/text.h"
#include "core/model/describe.h"
#include "formats/pytorch/export/module_stacks.h"
#include "formats/pytorch/export/symbolic.h"
#include "tests/support/archives.h"
#include "tests/support/files.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>

namespace netlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::shared_ptr<const Model> loadExport(std::string_view name) {
    return loadData(fmt::format("export/{}.pt2", name));
}

std::string argumentOf(const Model& model, std::string_view op, std::string_view name) {
    return attributeText(model, firstNodeWithOp(model, op).attributes, name);
}

std::vector<std::string> kindsOf(const std::vector<SignatureEntry>& entries) {
    std::vector<std::string> kinds;
    for (const SignatureEntry& entry : entries) {
        if (kinds.empty() || kinds.back() != entry.kind) kinds.emplace_back(entry.kind);
    }
    return kinds;
}

TEST(TorchExport, ReadsEveryLayoutAlike) {
    for (const char* version : {"2.1", "2.3", "2.8", "2.14"}) {
        SCOPED_TRACE(version);
        const auto model = loadExport(fmt::format("cnn_torch{}", version));
        EXPECT_EQ(model->format, "pytorch-export");
        EXPECT_THAT(model->warnings, testing::IsEmpty());
        const Graph& graph = model->graphs[model->roots.at(0)];
        ASSERT_EQ(graph.inputs.size(), 1U);
        EXPECT_EQ(describeType(model->typeOf(graph.inputs[0])), "float32[1,3,16,16]");
        EXPECT_THAT(kindsOf(graph.signature.inputs), ElementsAre("parameter", "buffer", "user_input"));

        const Node& first = model->nodes[graph.nodes.at(0)];
        EXPECT_EQ(attributeText(*model, first.attributes, "stride"), "[2, 2]");
        const Tensor& weight = model->tensors.at(model->values[first.inputs.at(1).values.at(0)].tensor);
        EXPECT_EQ(describeType(weight), "float32[4,3,3,3]");
        EXPECT_EQ(weight.data.size(), weight.byteCount());
        EXPECT_EQ(weight.role, Tensor::Role::Parameter);
        const Scope& scope = model->scopes.at(first.scope);
        EXPECT_THAT((std::array<std::string_view, 3>{scope.path, scope.name, scope.className}),
                    ElementsAre("features.0", "0", "Conv2d"));
        EXPECT_FALSE(propertyText(*model, "labels.txt").empty());
    }
}

TEST(TorchExport, ReadsAnArchiveThatWasZippedAgain) {
    ArchiveFiles files = unpackArchive(readData("export/cnn_torch2.8.pt2"));
    const auto original = loadExport("cnn_torch2.8");
    for (const auto& archive : {files, ArchiveFiles{{"a.txt", "a"}, {"model.PT2", makeArchive(files)}}}) {
        const auto model = loadBytes(makeArchive(archive, Packing::Deflated));
        EXPECT_EQ(tensorNamed(*model, "classifier.weight").data.readAll(),
                  tensorNamed(*original, "classifier.weight").data.readAll());
    }
}

TEST(TorchExport, ShowsArgumentsOfEveryKind) {
    for (const char* name : {"arguments_torch2.6", "arguments_torch2.14"}) {
        const auto model = loadExport(name);
        EXPECT_EQ(argumentOf(*model, "aten::masked_fill", "value"), "-inf");
        EXPECT_EQ(argumentOf(*model, "aten::contiguous", "memory_format"), "channels_last");
        EXPECT_EQ(argumentOf(*model, "aten::arange", "dtype"), "int32");
        EXPECT_EQ(argumentOf(*model, "aten::arange", "device"), "cpu");
        EXPECT_EQ(argumentOf(*model, "aten::index", "indices"), "[None, \"index\"]");
        EXPECT_EQ(firstNodeWithOp(*model, "aten::topk").outputs.at(1).name, "indices");
    }
    EXPECT_EQ(argumentOf(*loadExport("token_torch2.14"), "higher_order::with_effects", "op"), "aten::_print.default");
}

TEST(TorchExport, ReadsTheWholeSignature) {
    const auto model = loadExport("input_kinds_torch2.14");
    const Signature& signature = model->graphs[0].signature;
    EXPECT_THAT(kindsOf(signature.inputs),
                ElementsAre("parameter", "buffer", "tensor_constant", "user_input", "constant_input"));
    EXPECT_THAT(kindsOf(signature.outputs), ElementsAre("buffer_mutation", "user_input_mutation", "user_output"));
    EXPECT_EQ(signature.inputs[2].persistent, false);
    EXPECT_EQ(tensorNamed(*model, "scratch").role, Tensor::Role::Buffer);
    EXPECT_EQ(describeDatum(*model, signature.inputs[8].constant.value_or(Datum())), "0.5");
    EXPECT_EQ(model->graphs[0].outputs.size(), 1U);

    EXPECT_THAT(kindsOf(loadExport("joint_torch2.14")->graphs[0].signature.outputs),
                ElementsAre("loss_output", "user_output", "gradient_to_parameter"));
    const auto packed = loadExport("custom_obj_torch2.14");
    const Value& object = packed->values[valueNamed(*packed, "obj_packed")];
    EXPECT_THAT(attributeText(*packed, object.shownProperties(), "Content"), HasSubstr("qint8[3,4]"));
}

TEST(TorchExport, BindsSubgraphsToTheirOperands) {
    const auto model = loadExport("control_flow_torch2.14");
    const Node& cond = firstNodeWithOp(*model, "higher_order::cond");
    EXPECT_EQ(cond.kind, Node::Kind::Operator);
    ASSERT_EQ(cond.subgraphs.size(), 2U);
    for (const GraphId branch : cond.subgraphs) {
        std::vector<ValueId> bound;
        for (const ValueId input : model->graphs[branch].inputs) bound.push_back(model->values[input].boundTo);
        EXPECT_EQ(bound, cond.inputs.at(1).values);
    }

    const auto regions = loadExport("no_grad_autocast_torch2.14");
    const Node& autocast = firstNodeWithOp(*regions, "higher_order::wrap_with_autocast");
    EXPECT_EQ(autocast.kind, Node::Kind::Wrapper);
    EXPECT_EQ(attributeText(*regions, autocast.attributes, "dtype"), "bfloat16");
    EXPECT_EQ(regions->values[regions->resolve(autocast.outputs.at(0).values.at(1))].name, "matmul");
}

TEST(TorchExport, ShowsSymbolicSizesWithTheirRanges) {
    const auto model = loadExport("dynamic_torch2.14");
    EXPECT_EQ(describeType(model->typeOf(valueNamed(*model, "reshape"))), "float32[2*s77,4*s27]");
    EXPECT_EQ(describeType(model->types[model->graphs[0].exampleInputs.at(0)]), "float32[3,5,8]");
    EXPECT_EQ(propertyText(*model, "s77 + 1"), "[3, 33]");
    EXPECT_EQ(propertyText(*model, "s27"), "[3, ∞)");
    EXPECT_EQ(propertyText(*loadExport("dynamic_torch2.4"), "s1"), "[3, ∞)");
}

TEST(TorchExport, PrintsExpressionsAsPyTorchDoes) {
    const auto printed = [](const char* pattern) {
        return pytorch::printedExpression(fmt::format(fmt::runtime(pattern), "Symbol('s0', positive=True)"));
    };
    EXPECT_EQ(printed("Add(Integer(100), Mul(Integer(-1), {0}))"), "100 - s0");
    EXPECT_EQ(printed("Add(FloorDiv(Add({0}, Integer(-1)), Integer(2)), Integer(1))"), "(((s0 - 1)//2)) + 1");
    EXPECT_EQ(printed("Add(Mod({0}, Integer(3)), Pow({0}, Integer(2)))"), "(Mod(s0, 3)) + s0**2");
    EXPECT_EQ(printed("Mul(Integer(2), Add({0}, Integer(1)))"), "2*(s0 + 1)");
    EXPECT_EQ(printed("LessThan({0}, Max({0}, Integer(3)))"), "s0 <= Max(s0, 3)");
    EXPECT_EQ(printed("Max(1, (s0//2))"), "Max(1, (s0//2))");
    EXPECT_EQ(printed("Add({0}"), "Add(Symbol('s0', positive=True)");
}

TEST(TorchExport, GivesEachCallOfAModuleItsOwnScope) {
    ModelBuilder builder;
    pytorch::ModuleStacks stacks(builder);
    const ScopeId first = stacks.scopeOf("L,,m.Net;La,a,m.Block;La.r,a.r,nn.ReLU");
    const ScopeId second = stacks.scopeOf("L,,m.Net;La,a,m.Block;La.r@1,a.r,nn.ReLU");
    EXPECT_NE(first, second);
    EXPECT_EQ(builder.scope(second).parent, stacks.scopeOf("L,,m.Net;La,a,m.Block"));
    EXPECT_EQ(stacks.scopeOf("L,,m.Net"), kNone);
    EXPECT_EQ(stacks.scopeOf("L,,m.Net;La,a,m.Block;La.r,a.r,nn.ReLU"), first);
    EXPECT_EQ(builder.scope(stacks.scopeOf("Lb.slice(1, 2),b.slice(1, 2),m.C")).path, "b.slice(1, 2)");
    EXPECT_EQ(stacks.rootClass(), "m.Net");
}

TEST(TorchExport, ReadsEachModelOfAnArchiveAndSurvivesADamagedOne) {
    EXPECT_EQ(loadExport("two_models_torch2.14")->roots.size(), 2U);
    ArchiveFiles files = unpackArchive(readData("export/two_models_torch2.14.pt2"));
    for (auto& [name, content] : files) {
        if (name == "models/decoder.json") content.resize(content.size() / 2);
    }
    const auto model = loadBytes(makeArchive(files));
    EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("decoder")));
    EXPECT_FALSE(nodesWithOp(*model, "aten::conv2d").empty());
}

TEST(TorchExport, ABareProgramHasWeightsWithoutBytes) {
    const auto model = loadData("export/bare_program_torch2.7.json");
    EXPECT_TRUE(tensorNamed(*model, "classifier.weight").data.missing());
    EXPECT_EQ(describeType(tensorNamed(*model, "classifier.weight")), "float32[5,32]");
    EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("not in the file")));
}

TEST(TorchExport, TakesTaggedUnionsAnyOrderAndUnknownKinds) {
    const auto model = loadBytes(R"({"graph_module": {
        "signature": {"input_specs": [{"$type": "user_input", "$value": {"arg": {"as_tensor": {"name": "x"}}}}],
                      "output_specs": [{"user_output": {"arg": {"as_none": true}}}]},
        "graph": {"tensor_values": {"y": {"dtype": 13, "sizes": [{"$type": "as_int", "$value": 2}]}},
          "nodes": [{"target": "torch.ops.mine.thing.default", "outputs": [{"as_tensor": {"name": "y"}}], "inputs": [
            {"name": "a", "arg": {"$type": "as_nested_tensors", "$value": [[{"name": "x"}], [{"name": "x"}]]}},
            {"name": "b", "arg": {"as_complex": {"real": 1.5, "imag": -2}}},
            {"name": "c", "arg": {"as_float_lists": [[NaN, 1]]}},
            {"name": "d", "arg": {"as_string_to_argument": {"k": {"as_layout": 1}}}},
            {"name": "e", "arg": {"as_future": {"n": 1}}}]}],
          "inputs": [{"as_tensor": {"name": "x"}}], "outputs": [{"as_none": true}]}}})");
    const Node& node = firstNodeWithOp(*model, "mine::thing");
    EXPECT_THAT(node.inputs.at(0).values, ElementsAre(model->graphs[0].inputs.at(0), model->graphs[0].inputs.at(0)));
    EXPECT_EQ(describeType(model->typeOf(node.outputs.at(0).values.at(0))), "bfloat16[2]");
    EXPECT_EQ(describeDatum(*model, node.attributes),
              R"x({b: "(1.5-2j)", c: [[nan, 1.0]], d: {k: "sparse_coo"}, e: {n: 1}})x");
    EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("as_future")));
}

TEST(TorchExport, AnAotInductorArchiveOpensAndSaysWhatItIs) {
    const auto model = loadExport("aotinductor");
    EXPECT_EQ(model->format, "pytorch-export");
    EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("AOTInductor")));
    EXPECT_EQ(propertyText(*model, "data/aotinductor/model/abc.wrapper.so"), "64 B");
    EXPECT_EQ(loadBytes(makeArchive({{"data/aotinductor/model/a.so", "a"}}))->warnings.size(), 1U);
}

TEST(TorchExport, AReaderRunsAfterAWriteThroughAView) {
    const auto model = loadData("export/slice_assign.pt2");
    const std::vector<NodeId>& before = firstNodeWithOp(*model, "aten::matmul").controlInputs;
    ASSERT_EQ(before.size(), 1U);
    EXPECT_EQ(model->operatorOf(model->nodes[before[0]]).name, "aten::copy_");
    EXPECT_TRUE(firstNodeWithOp(*model, "aten::copy_").controlInputs.empty());
}

TEST(TorchExport, ModuleNamesMayHoldCommasAndSemicolons) {
    const auto model = loadData("export/module_keys.pt2");
    EXPECT_EQ(model->scopes.at(model->nodes.at(0).scope).path, "d.a,b");
    EXPECT_EQ(model->scopes.at(model->nodes.at(1).scope).path, "d.c;d");
}

TEST(TorchExport, ASubclassListsTheTensorsThatItWraps) {
    const auto model = loadData("export/torchao_a.pt2");
    const Tensor& weight = tensorNamed(*model, "0.weight");
    ASSERT_EQ(weight.wrapped.size(), 2U);
    EXPECT_EQ(model->tensors[weight.wrapped[0]].name, "0.weight.qdata");
    EXPECT_EQ(attributeText(*model, weight.attributes, "block_size"), "[1, 64]");
}

} // namespace
} // namespace netlens::test
