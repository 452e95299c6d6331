#include "tests/formats/common/protobuf/watched_bytes.h"
#include "tests/formats/layers/support.h"
#include "tests/formats/tflite/writer.h"
#include "tests/support/archives.h"

// Each model has one weight of 4 MiB. A separate file of weights is packed with its model, so that it is watched too.
namespace netlens::test {
namespace {

constexpr std::int32_t kLargeSide = 1024;
constexpr std::size_t kLargeCount = std::size_t{kLargeSide} * kLargeSide;

std::string largeWeight() {
    return rawBytes(std::vector<float>(kLargeCount, 0.5F));
}

void expectUnread(const std::string& start, std::string_view format, std::uint64_t zeros = 0) {
    const WatchedLoad load = loadWatched(start, zeros);
    EXPECT_EQ(load.model->format, format);
    EXPECT_LT(load.bytesRead, kLargeCount * sizeof(float) / 8);
    EXPECT_TRUE(std::ranges::any_of(load.model->tensors, [](const Tensor& tensor) {
        return tensor.elementCount() == kLargeCount && tensor.data.size() == kLargeCount * sizeof(float);
    }));
}

TEST(OpeningReadsNoWeights, Tflite) {
    tflite::Writer writer;
    const std::int32_t x = writer.tensor("x", {1, kLargeSide});
    const std::int32_t weight =
        writer.tensor("w", {kLargeSide, kLargeSide}, tflite::Writer::kFloat32, writer.buffer(largeWeight()));
    writer.op(9, {x, weight}, {writer.tensor("y", {1, kLargeSide})});
    expectUnread(writer.finish(), "tflite");
}

TEST(OpeningReadsNoWeights, CoreMl) {
    const std::string output = delimitedField(1, "y") + delimitedField(3, delimitedField(5, numberField(2, 0x10020)));
    const std::string constant =
        delimitedField(1, varint(kLargeCount)) + delimitedField(2, delimitedField(1, largeWeight()));
    const std::string layer = delimitedField(3, "y") + delimitedField(1070, constant);
    expectUnread(numberField(1, 4) + delimitedField(2, delimitedField(10, output)) +
                     delimitedField(500, delimitedField(1, layer)),
                 "coreml");
}

TEST(OpeningReadsNoWeights, Keras) {
    expectUnread(readData("keras/zeros_cut_off.h5"), "keras", kLargeCount * sizeof(float));
}

TEST(OpeningReadsNoWeights, TensorFlow) {
    const std::string tensor = numberField(1, 1) + delimitedField(2, delimitedField(2, numberField(1, kLargeCount))) +
                               delimitedField(4, largeWeight());
    const std::string value = delimitedField(1, "value") + delimitedField(2, delimitedField(8, tensor));
    expectUnread(delimitedField(1, delimitedField(1, "w") + delimitedField(2, "Const") + delimitedField(5, value)),
                 "tensorflow");
}

TEST(OpeningReadsNoWeights, Caffe) {
    const std::string blob =
        delimitedField(7, delimitedField(1, varint(kLargeCount))) + delimitedField(5, largeWeight());
    expectUnread(delimitedField(100, delimitedField(1, "a") + delimitedField(2, "Scale") + delimitedField(4, "y") +
                                         delimitedField(7, blob)),
                 "caffe");
}

TEST(OpeningReadsNoWeights, OpenVino) {
    const std::string net =
        "<net><layers><layer id='0' name='w' type='Const'><data element_type='f32' offset='0' "
        "size='4194304'/><output><port id='0'><dim>1048576</dim></port></output></layer></layers></net>";
    expectUnread(makeArchive({{"a.xml", net}, {"a.bin", largeWeight()}}), "openvino");
}

TEST(OpeningReadsNoWeights, Ncnn) {
    const std::string net = "7767517\n2 2\nInput x 0 1 x\nInnerProduct fc 1 1 x y 0=1024 2=1048576\n";
    expectUnread(makeArchive({{"a.param", net}, {"a.bin", std::string(4, '\0') + largeWeight()}}), "ncnn");
}

TEST(OpeningReadsNoWeights, Darknet) {
    const std::string net = "[net]\nwidth=1\nheight=1\nchannels=1024\n[convolutional]\nfilters=1024\nsize=1\n";
    const std::string start = rawBytes<std::int32_t>({0, 2, 0, 0, 0}) + rawBytes(std::vector<float>(kLargeSide));
    expectUnread(makeArchive({{"a.cfg", net}, {"a.weights", start + largeWeight()}}), "darknet");
}

} // namespace
} // namespace netlens::test
