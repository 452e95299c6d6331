#include "tests/support/files.h"
#include "tests/support/inference.h"

#include <gtest/gtest.h>

#include <sstream>

namespace netlens::test {
namespace {

/// The type of the first output of one operator. `settings` is "name number ..." or "name [number,...] ...".
std::string caffe2Result(std::string_view type, std::vector<std::string> inputs, const std::string& settings = "") {
    std::string net = fmt::format(R"(op {{ type: "{}" output: "y")", type);
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        net += fmt::format(R"( input: "x{}")", index);
        if (inputs[index].starts_with('[')) inputs[index].insert(0, "float32");
    }
    std::istringstream words(settings);
    for (std::string name, value; words >> name >> value;) {
        net += fmt::format(R"( arg {{ name: "{}" {}: {} }})", name,
                           value[0] == '['   ? "ints"
                           : value[0] == '"' ? "s"
                                             : "i",
                           value);
    }
    return typeText(*inferred(*loadBytes(net + " }"), inputs), "y");
}

TEST(Caffe2Rules, SlideWindowsInEitherOrder) {
    EXPECT_EQ(caffe2Result("Conv", {"[1,4,9,9]", "[6,2,3,3]"}, "group 2 stride 2 pad 1"), "float32[1,6,5,5]");
    EXPECT_EQ(caffe2Result("Conv", {"[1,4,9,9]", "[6,4,3,3]"}, "pads [1,0,2,0] dilations [1,2]"), "float32[1,6,10,5]");
    EXPECT_EQ(caffe2Result("Conv", {"[1,4,9,9]", "[6,4,3,3]"}, "legacy_pad 2 stride_h 2 stride_w 3"),
              "float32[1,6,5,3]");
    EXPECT_EQ(caffe2Result("Conv", {"[1,3,9,9]", "[6,4,3,3]"}), "");
    EXPECT_EQ(caffe2Result("Int8Conv", {"quint8[1,9,9,4]", "quint8[6,3,3,4]"}, R"(order "NHWC")"), "quint8[1,7,7,6]");
    EXPECT_EQ(caffe2Result("ConvTranspose", {"[1,4,5,5]", "[4,6,3,3]"}, "stride 2 pad 1 adj 1"), "float32[1,6,10,10]");
    EXPECT_EQ(caffe2Result("MaxPool", {"[1,4,112,112]"}, "kernel 3 stride 2"), "float32[1,4,55,55]");
    EXPECT_EQ(caffe2Result("MaxPool", {"[1,4,112,112]"}, "kernel 3 stride 2 legacy_pad 3"), "float32[1,4,56,56]");
    EXPECT_EQ(caffe2Result("AveragePool", {"[1,4,7,7]"}, "global_pooling 1"), "float32[1,4,1,1]");
    EXPECT_EQ(caffe2Result("PadImage", {"[1,4,7,7]"}, "pad_t 1 pad_l 2 pad_b 3 pad_r 4"), "float32[1,4,11,13]");
    EXPECT_EQ(caffe2Result("RoIAlign", {"[1,4,7,7]", "[?,5]"}, "pooled_h 2 pooled_w 3"), "float32[?,4,2,3]");
}

TEST(Caffe2Rules, ReshapeJoinAndMultiply) {
    EXPECT_EQ(caffe2Result("FC", {"[2,4,3,3]", "[10,36]"}), "float32[2,10]");
    EXPECT_EQ(caffe2Result("FC", {"[2,4,3]", "[10,3]"}, "axis 2"), "float32[2,4,10]");
    EXPECT_EQ(caffe2Result("MatMul", {"[2,3]", "[5,3]"}, "trans_b 1"), "float32[2,5]");
    EXPECT_EQ(caffe2Result("BatchMatMul", {"[7,3,2]", "[7,3,5]"}, "trans_a 1"), "float32[7,2,5]");
    EXPECT_EQ(caffe2Result("Add", {"[2,4,3]", "[4]"}, "broadcast 1 axis 1"), "float32[2,4,3]");
    EXPECT_EQ(caffe2Result("Concat", {"[2,4]", "[2,3]"}), "float32[2,7]");
    EXPECT_EQ(caffe2Result("Concat", {"[2,4]", "[2,4]"}, "axis 1 add_axis 1"), "float32[2,2,4]");
    EXPECT_EQ(caffe2Result("Reshape", {"[2,4,3]"}, "shape [0,-1]"), "float32[2,12]");
    EXPECT_EQ(caffe2Result("Transpose", {"[2,4,3]"}), "float32[3,4,2]");
    EXPECT_EQ(caffe2Result("ExpandDims", {"[2,4]"}, "dims [3,0]"), "float32[1,2,4,1]");
    EXPECT_EQ(caffe2Result("Slice", {"[2,9]"}, "starts [0,2] ends [-1,-3]"), "float32[2,5]");
    EXPECT_EQ(caffe2Result("SparseLengthsSum", {"[99,8]", "int64[20]", "int32[3]"}), "float32[3,8]");
}

TEST(Caffe2Rules, ShapeEveryValueOfRealNets) {
    const auto crayon = corpusPath("public/caffe2/crayon/crayon_predict.pb");
    const auto detector = corpusPath("public/caffe2/mask_rcnn_2go/model.pb");
    if (!crayon || !detector) GTEST_SKIP();
    for (const auto& model : {inferred(*loadFile(*crayon), {"uint8[1,64,96,4]"}),
                              inferred(*loadFile(*detector), {"data=float32[1,3,320,320]"})}) {
        for (const ValueId output : model->graphs[0].outputs) EXPECT_TRUE(model->typeOf(output).shape);
        EXPECT_GT(costOf(*model).flops, 0U);
    }
}

} // namespace
} // namespace netlens::test
