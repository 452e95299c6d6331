#include "tests/formats/common/protobuf/watched_bytes.h"
#include "tests/formats/common/protobuf/wire_writer.h"
#include "tests/support/files.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>

// The containers of the OM family, and where weights are found.
namespace netlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string omFixture(const std::string& name) {
    return readData("om/" + name);
}

std::string omAttribute(const std::string& name, const std::string& value) {
    return delimitedField(10, delimitedField(1, name) + delimitedField(2, value));
}

std::string omOperator(const std::string& name, const std::string& type, const std::string& fields = {}) {
    return delimitedField(6, delimitedField(1, name) + delimitedField(2, type) + fields);
}

/// A float32 constant of `count` elements in `stored` bytes at the start of the weights.
std::string omConstant(const std::string& name, std::uint64_t count, std::uint64_t stored) {
    const std::string desc = numberField(2, 1) + delimitedField(3, numberField(1, count)) + numberField(11, stored);
    return omOperator(name, "Const", omAttribute("value", delimitedField(12, delimitedField(1, desc))));
}

/// A version 2 file up to the content of its last partition, which has `lastSize` bytes.
std::string omContainer(const std::string& graph, std::uint64_t lastType, std::uint64_t lastSize) {
    const std::string model = delimitedField(7, graph);
    const std::string table = rawBytes<std::uint64_t>({2, 0, 0, model.size(), lastType, model.size(), lastSize});
    std::string header = "IMOD" + rawBytes<std::uint32_t>({256, 0x20000000});
    header.resize(184);
    header += rawBytes<std::uint64_t>({table.size() + model.size() + lastSize});
    header.resize(256);
    return header + table + model;
}

TEST(OmFiles, ReadsBothTableWidthsAndListsUnknownPartitions) {
    for (const char* name : {"om/table_32.om", "om/table_64.om"}) {
        const auto model = loadData(name);
        EXPECT_EQ(tensorNamed(*model, "small_w").data.readAll(), rawBytes<float>({-3, -2, -1, 0, 1, 2, 3, 4}));
        EXPECT_EQ(propertyText(*model, "Partition of type 40"), "6 B");
        EXPECT_TRUE(model->warnings.empty());
    }
}

TEST(OmFiles, TakesASubgraphsWeightsFromItsOwnModel) {
    for (const char* name : {"om/multi_model_32.om", "om/multi_model_64.om"}) {
        const auto model = loadData(name);
        EXPECT_EQ(model->roots.size(), 1);
        EXPECT_EQ(tensorNamed(*model, "root_k").data.readAll(), rawBytes<float>({100, 200, 400}));
        EXPECT_EQ(tensorNamed(*model, "k0").data.readAll(), rawBytes<float>({1, 2, 3}));
        EXPECT_EQ(tensorNamed(*model, "k1").data.readAll(), rawBytes<float>({-7, 0.25, 9}));
    }
}

TEST(OmFiles, GivesEachNestedFileAGraph) {
    const auto bundle = loadData("om/bundle.om");
    EXPECT_EQ(bundle->roots.size(), 2);
    EXPECT_EQ(bundle->sections.back().title, "Partitions (second)");
    const auto flow = loadData("om/flow.om");
    EXPECT_EQ(flow->graphs[flow->roots.at(0)].name, "flow");
    EXPECT_EQ(nodesWithOp(*flow, "Conv2D").size(), 2);
}

TEST(OmFiles, ADamagedMemberOfABundleCostsAWarning) {
    std::string bundle = omFixture("bundle.om");
    bundle[bundle.rfind("IMOD") + 80] = 1;
    const auto model = loadBytes(bundle);
    EXPECT_EQ(model->roots.size(), 1);
    EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("encrypted")));
}

TEST(OmFiles, ReadsHiAiWithAndWithoutItsPrefix) {
    for (const char* name : {"om/hiai_if.om", "om/hiai_custom_prefix.om"}) {
        const auto model = loadData(name);
        EXPECT_EQ(tensorNamed(*model, "w").data.readAll(), rawBytes<float>({0.25, 4}));
        EXPECT_EQ(attributeText(*model, firstNodeWithOp(*model, "Convolution").attributes, "rows"), "[[0.5, 1.0]]");
        const Graph& then = model->graphs[firstNodeWithOp(*model, "If").subgraphs.at(0)];
        EXPECT_EQ(then.name, "yes");
        EXPECT_EQ(model->resolve(then.inputs.at(0)), valueNamed(*model, "conv:0"));
    }
}

TEST(OmFiles, OpensASerializedGraphOpInPlace) {
    for (const std::size_t padding : {0, 5000}) {
        const std::string inner = delimitedField(1, std::string(padding, 'g')) + omConstant("w", 2, 8) +
                                  omOperator("relu", "Activation", delimitedField(5, "w:0"));
        const std::string attributes =
            omAttribute("subgraph", delimitedField(7, inner)) + omAttribute("cl_name", delimitedField(2, "NPUCL"));
        const auto model = loadWatched(omContainer(omOperator("part", "GraphOp", attributes), 1, 8), 8).model;
        EXPECT_EQ(firstNodeWithOp(*model, "GraphOp").kind, Node::Kind::Wrapper);
        EXPECT_EQ(firstNodeWithOp(*model, "Activation").backend, "NPUCL");
        EXPECT_TRUE(tensorNamed(*model, "w").data.missing());
        EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("rearranged")));
    }
}

TEST(OmFiles, ComparesAWeightsSizeWithItsShape) {
    const std::string scales =
        delimitedField(1, "scale_weight_value") + delimitedField(2, delimitedField(7, rawBytes<float>({0.5, 0.25})));
    const std::string filter = delimitedField(5, "") + delimitedField(5, "bytes:0") +
                               omAttribute("QuantizeInfo", delimitedField(10, delimitedField(2, scales)));
    const std::string graph = omConstant("bytes", 2, 2) + omConstant("odd", 2, 6) + omConstant("outside", 4, 16) +
                              omOperator("conv", "Convolution", filter);
    const auto model = loadWatched(omContainer(graph, 1, 8), 8).model;
    const Tensor& quantized = tensorNamed(*model, "bytes");
    EXPECT_EQ(quantized.dtype.name, "int8");
    EXPECT_EQ(model->tensors[quantized.quantization.value().scales].data.readAll(), rawBytes<float>({0.5, 0.25}));
    EXPECT_TRUE(tensorNamed(*model, "odd").data.missing());
    EXPECT_TRUE(tensorNamed(*model, "outside").data.missing());
    EXPECT_EQ(model->warnings.size(), 2);
}

TEST(OmFiles, OpeningReadsNoWeights) {
    constexpr std::uint64_t kSize = std::uint64_t{5} << 30U;
    const auto [model, bytesRead] = loadWatched(omContainer(omConstant("w", kSize / 4, kSize), 1, kSize), kSize);
    EXPECT_EQ(tensorNamed(*model, "w").data.size(), kSize);
    EXPECT_LT(bytesRead, 200'000);
}

TEST(OmFiles, NamesEachOperatorsKernel) {
    const std::string kernel =
        delimitedField(1, numberField(4, 7)) + numberField(11, 8) + delimitedField(17, "te_relu");
    const std::string tasks = delimitedField(10, delimitedField(20, kernel));
    const auto model = loadBytes(omContainer(omOperator("relu", "Relu", numberField(21, 7)), 2, tasks.size()) + tasks);
    EXPECT_EQ(attributeText(*model, model->nodes.at(0).properties, "Kernel"), "te_relu");
    EXPECT_EQ(attributeText(*model, model->nodes.at(0).properties, "Parallel blocks"), "8");
}

TEST(OmFiles, FindsWeightsBesideTheModel) {
    EXPECT_EQ(tensorNamed(*loadData("om/external_weights.air"), "small_w").data.number<float>(0), -3);
    EXPECT_THAT(loadBytes(omFixture("external_weights.air"))->warnings.at(0), HasSubstr("Const_small_small_w_file"));

    const TemporaryFolder folder;
    folder.write("weight/weight_1", rawBytes<float>({1, 2, 3}));
    const std::string fields = omAttribute("location", delimitedField(2, "/build/out/weight/weight_1")) +
                               omAttribute("offset", numberField(3, 4)) + omAttribute("length", numberField(3, 8)) +
                               delimitedField(34, numberField(2, 1) + delimitedField(3, numberField(1, 2)));
    const auto model = loadFile(folder.write("m.air", delimitedField(7, omOperator("w", "FileConstant", fields))));
    EXPECT_EQ(tensorNamed(*model, "w").data.readAll(), rawBytes<float>({2, 3}));
}

TEST(OmFiles, RefusesWhatIsEncryptedOrCut) {
    std::string file = omFixture("table_64.om");
    for (const std::size_t size : {4, 100, 260, 400, 2000})
        EXPECT_THAT(refusalOf(file.substr(0, size)), HasSubstr("truncated")) << size;
    EXPECT_THAT(refusalOf(omFixture("svp_layers.om").substr(0, 800)), HasSubstr("truncated"));
    EXPECT_THAT(refusalOf(omFixture("ge_proto_attributes.txt").substr(0, 800)), HasSubstr("line"));
    EXPECT_THAT(refusalOf(std::string(file).replace(256, 4, "\xFF\xFF\xFF\x7F")), HasSubstr("partition table"));
    file[80] = 1;
    EXPECT_THAT(refusalOf(file), HasSubstr("encrypted"));
}

TEST(OmFiles, ARangeFieldInTheFileCannotRepeatIt) {
    // An operator that holds a graph whose two operators are that operator again.
    const auto holder = [](std::uint64_t size) {
        const std::string self = delimitedField(10006, rawBytes<std::uint64_t>({4, size, 4, size}));
        return omOperator("a", "If", omAttribute("g", delimitedField(13, self)));
    };
    EXPECT_THAT(refusalOf(delimitedField(7, holder(holder(0).size() - 2))), HasSubstr("damaged"));
}

TEST(OmFiles, RefusesNamesThatWouldFillMemory) {
    std::string outputs;
    for (int index = 0; index < 100'000; ++index) outputs += delimitedField(34, {});
    const std::string graph = omOperator("x", "Data") + omOperator(std::string(100'000, 'n'), "Split", outputs);
    EXPECT_THAT(refusalOf(delimitedField(7, graph)), HasSubstr("which is the limit"));
}

TEST(OmSvp, WiresLayersToPorts) {
    const auto model = loadData("om/svp_layers.om");
    const Graph& graph = model->graphs.at(0);
    EXPECT_EQ(firstNodeWithOp(*model, "Preprocess").inputs.at(0).values, graph.inputs);
    EXPECT_EQ(firstNodeWithOp(*model, "Reportop").outputs.at(0).values, graph.outputs);
    EXPECT_EQ(model->values[graph.outputs.at(0)].name, "out");
    EXPECT_EQ(firstNodeWithOp(*model, "Eltwise").inputs.size(), 2);
}

/// One input and one output, with no layer records.
std::string svpReleaseBuild(const std::string& trailer) {
    const auto record = [](std::uint16_t tag, const std::string& content) {
        return rawBytes<std::uint16_t>({static_cast<std::uint16_t>(0x8000 | tag)}) + static_cast<char>(content.size()) +
               content;
    };
    const std::string records = record(0x40, record(0x50, record(0x58, "in")) + record(0x60, record(0x66, "out")));
    const auto end = static_cast<std::uint32_t>(32 + records.size());
    const auto size = static_cast<std::uint32_t>(trailer.size());
    return "PICO" + rawBytes<std::uint32_t>({0, end + size, 0, 32, 0, end, size}) + records + trailer;
}

TEST(OmSvp, TakesTheGraphOfAReleaseBuildFromItsTrailer) {
    const auto layer = [](const std::string& name, const std::string& type, int id) {
        return delimitedField(4, delimitedField(1, name) + delimitedField(2, type) + numberField(3, id) +
                                     (id > 0 ? numberField(4, id - 1) : "") + numberField(5, id));
    };
    const std::string net = layer("x", "preprocess", 0) + layer("pow", "vector_combine", 1) +
                            layer("out_report_0_0", "reportop", 2) +
                            delimitedField(5, numberField(2, 1) + delimitedField(7, "\x01\x08"));
    const std::string members = delimitedField(1, "vector_combine1") + layer("square", "power", 0);
    const auto model = loadBytes(svpReleaseBuild(delimitedField(4, net) + delimitedField(4, members)));
    ASSERT_EQ(model->nodes.size(), 3);
    const Node& fused = firstNodeWithOp(*model, "vector_combine");
    EXPECT_EQ(fused.inputs.at(0).values, model->nodes[0].outputs.at(0).values);
    EXPECT_EQ(model->typeOf(fused.outputs.at(0).values.at(0)).shape, shapeOf(std::vector{1, 8}));
    EXPECT_EQ(attributeText(*model, fused.properties, "Fused from"), R"(["square"])");
    EXPECT_EQ(model->values[model->graphs[0].outputs.at(0)].producer, 2);
}

TEST(OmSvp, SaysSoIfThereAreNoLayers) {
    const auto model = loadBytes(svpReleaseBuild({}));
    EXPECT_THAT(model->notice, HasSubstr("only its inputs and outputs"));
    EXPECT_EQ(model->graphs[0].inputs.size(), 1);
}

} // namespace
} // namespace netlens::test
