#include "caffe2.pb.h"
#include "core/analysis/tensor/element_reader.h"
#include "core/base/error.h"
#include "formats/caffe2/net/net.h"
#include "tests/formats/common/protobuf/watched_bytes.h"
#include "tests/formats/common/protobuf/wire_writer.h"
#include "tests/support/files.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include <numeric>

namespace netlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kPredictNet = R"(name: "tiny"
op { input: "data" input: "w" input: "b" output: "block/y" type: "FC" engine: "CUDNN" future_field { x: 1 }
     arg { name: "axis" i: 1 } device_option { device_type: 1 cuda_gpu_id: 2 } }
op { input: "block/y" output: "block/y" type: "Relu" }
op { input: "block/y" output: "prob" type: "Softmax" }
external_input: "data" external_input: "w" external_input: "b")";

constexpr const char* kInitNet = R"(
op { output: "data" type: "ConstantFill" arg { name: "shape" ints: 1 } }
op { output: "w" type: "GivenTensorFill" arg { name: "shape" ints: 1 ints: 2 }
     arg { name: "values" floats: 0.5 floats: -2 } }
op { output: "b" type: "XavierFill" arg { name: "shape" ints: 1 } })";

std::string binaryOperator(const std::string& type, const std::string& fields) {
    return delimitedField(2, delimitedField(2, "w") + delimitedField(4, type) + fields);
}

std::string binaryFill(const std::string& type, std::size_t count, const std::string& values) {
    return binaryOperator(type, delimitedField(5, delimitedField(1, "shape") + numberField(6, count)) +
                                    delimitedField(5, delimitedField(1, "values") + values));
}

TEST(Caffe2, TakesWeightsFromTheInitNetBesideIt) {
    const auto names = {std::pair("predict_net.pbtxt", "init_net.pbtxt"), {"Modèle.PB", "Modèle_init.prototxt"}};
    for (const auto& [predict, init] : names) {
        const TemporaryFolder folder;
        folder.write(init, kInitNet);
        const auto model = loadFile(folder.write(predict, kPredictNet));
        EXPECT_THAT(valueNames(*model, model->graphs[0].inputs), ElementsAre("data"));
        EXPECT_EQ(tensorNamed(*model, "w").data.readAll(), rawBytes<float>({0.5, -2}));
        EXPECT_TRUE(tensorNamed(*model, "b").data.missing());
        EXPECT_TRUE(model->warnings.empty());
    }
}

TEST(Caffe2, OpensWithoutAnInitNetOrWithABrokenOne) {
    const TemporaryFolder folder;
    const std::string path = folder.write("predict.pbtxt", kPredictNet);
    EXPECT_THAT(loadFile(path)->warnings, ElementsAre(HasSubstr("No init net")));
    folder.write("init.pbtxt", std::string(kInitNet).substr(0, 100));
    const auto model = loadFile(path);
    EXPECT_THAT(model->warnings.at(0), HasSubstr("init.pbtxt"));
    EXPECT_THAT(valueNames(*model, model->graphs[0].inputs), ElementsAre("data", "w", "b"));
}

TEST(Caffe2, GivesEachWriteOfABlobItsOwnValue) {
    const auto model = loadBytes(std::string("\xEF\xBB\xBF# saved on Windows\r\n") + kPredictNet);
    EXPECT_THAT(valueNames(*model, firstNodeWithOp(*model, "Relu").inputs[0].values), ElementsAre("block/y"));
    EXPECT_THAT(valueNames(*model, firstNodeWithOp(*model, "Softmax").inputs[0].values), ElementsAre("block/y#1"));
    EXPECT_THAT(valueNames(*model, model->graphs[0].outputs), ElementsAre("prob"));
}

TEST(Caffe2, DescribesAnOperator) {
    const auto model = loadBytes(kPredictNet);
    const Node& node = firstNodeWithOp(*model, "FC");
    EXPECT_EQ(node.inputs[1].name, "W");
    EXPECT_EQ(node.backend, "CUDA:2");
    EXPECT_EQ(model->scopes[node.scope].path, "block");
    EXPECT_EQ(model->operatorOf(node).info.category, Category::Layer);
    EXPECT_EQ(attributeText(*model, node.attributes, "axis"), "1");
    EXPECT_EQ(attributeText(*model, node.properties, "Engine"), "CUDNN");
}

TEST(Caffe2, AControlInputOrdersOperators) {
    const auto model = loadBytes(R"(op { output: "a" type: "First" } op { control_input: "a" type: "Second" })");
    EXPECT_THAT(firstNodeWithOp(*model, "Second").controlInputs, ElementsAre(0));
    EXPECT_TRUE(firstNodeWithOp(*model, "Second").inputs.empty());
}

TEST(Caffe2, BranchesShareTheBlobsAroundThem) {
    const auto model = loadBytes(R"(
        op { input: "c" type: "If" arg { name: "then_net" n { op { input: "x" output: "y" type: "Neg" } } } }
        op { input: "y" output: "z" type: "Abs" })");
    const Node& branch = firstNodeWithOp(*model, "If");
    EXPECT_EQ(model->graphs[branch.subgraphs.at(0)].name, "then_net");
    EXPECT_THAT(valueNames(*model, model->graphs[0].inputs), ElementsAre("c", "x"));
    EXPECT_EQ(firstNodeWithOp(*model, "Abs").inputs[0].values, branch.outputs.at(0).values);
}

TEST(Caffe2, DoRenamesItsOperands) {
    const auto model = loadBytes(R"(op { input: "a" input: "b" output: "c" type: "Do"
        arg { name: "net" n { op { input: "inner" output: "result" type: "Neg" } } }
        arg { name: "inner_blobs" strings: "inner" strings: "result" }
        arg { name: "outer_blobs_idx" ints: 1 ints: 2 } })");
    EXPECT_EQ(model->resolve(firstNodeWithOp(*model, "Neg").inputs[0].values[0]), valueNamed(*model, "b"));
}

TEST(Caffe2, ReadsQuantizedFills) {
    const auto model = loadBytes(R"(op { output: "q" type: "Int8GivenTensorFill" arg { name: "shape" ints: 2 }
        arg { name: "values" s: "\377\001" } arg { name: "Y_scale" f: 0.5 } arg { name: "Y_zero_point" i: 128 } })");
    const Tensor& tensor = tensorNamed(*model, "q");
    EXPECT_EQ(tensor.dtype.name, "quint8");
    EXPECT_EQ(tensor.data.readAll(), "\377\001");
    EXPECT_EQ(tensor.quantization.value().zeroPoint, 128);
    EXPECT_THAT(model->notice, HasSubstr("init net"));
}

TEST(Caffe2, DecodesLargeFillsOnlyWhenAsked) {
    std::vector<float> numbers(200'000);
    std::iota(numbers.begin(), numbers.end(), 0.0F);
    std::string unpacked;
    for (const float number : numbers) unpacked += '\x2D' + rawBytes<float>({number});
    for (const std::string& values : {unpacked, delimitedField(5, rawBytes(numbers))}) {
        const auto [model, bytesRead] = loadWatched(binaryFill("GivenTensorFill", numbers.size(), values));
        EXPECT_LT(bytesRead, values.size() / 4);
        EXPECT_TRUE(tensorNamed(*model, "w").data.readAll() == rawBytes(numbers));
    }
}

TEST(Caffe2, ReadsALongListOfAnOrdinaryOperator) {
    std::string numbers;
    for (int index = 0; index < 1000; ++index) numbers += numberField(6, index);
    const auto model = loadBytes(binaryOperator("Pick", delimitedField(5, delimitedField(1, "ids") + numbers)));
    EXPECT_EQ(model->nodes[0].attributes.at(0).value.as<DatumList>()->size(), 1000);
}

TEST(Caffe2, WarnsOfAFillThatClaimsMoreThanItHolds) {
    const auto model =
        loadBytes(binaryFill("GivenTensorIntFill", 1ULL << 40U, delimitedField(6, std::string(2000, 1))));
    EXPECT_TRUE(tensorNamed(*model, "w").data.missing());
    EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("does not fit")));
}

TEST(Caffe2, RefusesACutFile) {
    const std::string whole = binaryFill("GivenTensorIntFill", 2000, delimitedField(6, std::string(2000, 1)));
    EXPECT_THAT(refusalOf(whole.substr(0, 1500)), HasSubstr("truncated"));
    EXPECT_THAT(refusalOf(std::string(kPredictNet).substr(0, 200)), HasSubstr("line 3"));
}

TEST(Caffe2, ReadsJsonAgainstExistingWeights) {
    ModelBuilder builder;
    Progress progress;
    const ValueId weight = builder.addWeight("fc.weight", builder.addTensor({.dtype = dtypeNamed("float32")}));
    const auto resolve = [&](std::string_view blob) { return blob == "w" ? weight : kNone; };
    EXPECT_THROW(caffe2::readJsonNet(R"({"op": 5})", resolve, builder, progress), Error);
    const GraphId graph = caffe2::readJsonNet(R"({"name": "net", "future": [1], "externalOutput": ["y"], "op": [
        {"input": ["x", "w"], "output": ["y"], "type": "Conv",
         "arg": [{"name": "order", "s": "TkNIVw=="}, {"name": "pads", "ints": ["1", "2"]}]}]})",
                                              resolve, builder, progress);
    const auto model = std::move(builder).finish();
    const Node& conv = firstNodeWithOp(*model, "Conv");
    EXPECT_THAT(conv.inputs[1].values, ElementsAre(weight));
    EXPECT_THAT(valueNames(*model, model->graphs[graph].inputs), ElementsAre("x"));
    EXPECT_EQ(attributeText(*model, conv.attributes, "order"), "NCHW");
    EXPECT_EQ(attributeText(*model, conv.attributes, "pads"), "[1, 2]");
}

template <typename Message>
std::vector<std::string> inTextAndBinary(const std::string& text) {
    Message message;
    EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message));
    return {text, message.SerializeAsString()};
}

TEST(Caffe2, APlanHasAGraphForEachNetAndItsSteps) {
    for (const std::string& content : inTextAndBinary<caffe2::pb::Plan>(R"(name: "plan"
        network { name: "init" op { output: "w" type: "GivenTensorFill" arg { name: "shape" ints: 1 } arg { name: "values" floats: 2 } } }
        network { name: "train" partition_info { name: "p0" device_id: 1 }
                  op { input: "x" input: "w" output: "y" type: "Mul" device_option { random_seed: 7 node_name: "host" } } }
        execution_step { name: "loop" network: "train" num_iter: 10 })")) {
        const auto model = loadBytes(content);
        ASSERT_EQ(model->roots.size(), 1U);
        const Node& node = firstNodeWithOp(*model, "Mul");
        EXPECT_NE(model->values[node.inputs.at(1).values.at(0)].tensor, kNone);
        EXPECT_EQ(attributeText(*model, node.attributes, "device_option"), R"({random_seed: 7, node_name: "host"})");
        EXPECT_EQ(attributeText(*model, model->graphs[0].attributes, "partition_info"),
                  R"([{name: "p0", device_id: [1]}])");
        EXPECT_EQ(propertyText(*model, "Execution steps"), R"([{name: "loop", network: ["train"], num_iter: 10}])");
    }
}

TEST(Caffe2, ReadsFilesOfTensors) {
    const std::string tensor = R"({ dims: 2 data_type: FLOAT float_data: 1.5 float_data: 2 name: "w" })";
    std::vector<std::string> files = inTextAndBinary<caffe2::pb::Tensors>("protos " + tensor);
    for (const std::string& blob : inTextAndBinary<caffe2::pb::Blob>(R"(name: "w" type: "Tensor" tensor )" + tensor))
        files.push_back(blob);
    for (const std::string& content : files) {
        const auto model = loadBytes(content);
        EXPECT_THAT(ElementReader(tensorNamed(*model, "w")).numbers(0, 2), testing::ElementsAre(1.5, 2));
    }
}

} // namespace
} // namespace netlens::test
