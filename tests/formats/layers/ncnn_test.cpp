#include "tests/formats/layers/support.h"

namespace netlens::test {
namespace {

/// The result of one layer, written as its type and then its parameters, on an image of 4 channels, 6 rows and 8
/// columns.
std::string ncnnResult(std::string_view type, std::string_view parameters) {
    return outputTypeOf(
        *loadBytes(fmt::format("7767517\n2 2\nInput x 0 1 x 0=8 1=6 2=4\n{} y 1 1 x y {}\n", type, parameters)));
}

TEST(Ncnn, RulesGiveTheShapesThatTheOptimizerNoted) {
    for (const char* name : {"ncnn/residual_fp16.param", "ncnn/residual_int8.param", "ncnn/sequence.param"}) {
        const auto model = loadData(name);
        EXPECT_THAT(model->warnings, IsEmpty()) << name;
        EXPECT_GE(countShapesLikeStored(*model), 8) << name;
        EXPECT_EQ(costOf(*model).withoutFlops, 0U) << name;
    }
    EXPECT_EQ(simpleTitlesOf("ncnn/residual_fp16.param"),
              "Conv+ReLU Conv+PReLU Add Split ConvTranspose Concat AvgPool Linear Softmax");
}

TEST(Ncnn, ParametersFallBackOnEachOther) {
    EXPECT_EQ(ncnnResult("Convolution", "0=2 1=3 3=2 4=1 6=72"), "float32[2,3,4]");
    EXPECT_EQ(ncnnResult("Convolution", "0=2 1=3 11=1 4=1 14=0 6=24"), "float32[2,6,8]");
    EXPECT_EQ(ncnnResult("Convolution", "0=2 1=3 3=4 4=-233 6=72"), "float32[2,2,2]");
    EXPECT_EQ(ncnnResult("DeconvolutionDepthWise", "0=4 1=4 3=2 4=1 6=64 7=4"), "float32[4,12,16]");
    EXPECT_EQ(ncnnResult("Pooling", "1=3 2=2"), "float32[4,3,4]");
    EXPECT_EQ(ncnnResult("Pooling", "1=3 2=2 5=1"), "float32[4,2,3]");
    EXPECT_EQ(ncnnResult("Pooling", "0=1 4=1"), "float32[4]");
    EXPECT_EQ(ncnnResult("PriorBox", "-23300=1,9.0 -23302=2,1.0,2.0 9=30 10=30"), "float32[2,960]");
    EXPECT_EQ(ncnnResult("PriorBox", "-23300=2,0.1,0.2 -23302=2,1.0,2.0 9=-233 10=-233"), "float32[576]");
    EXPECT_EQ(ncnnResult("Permute", "0=3"), "float32[6,8,4]");
    EXPECT_EQ(ncnnResult("Permute", "0=4"), "float32[8,4,6]");
    EXPECT_EQ(ncnnResult("Reshape", "0=0 1=-1"), "float32[24,8]");
    EXPECT_EQ(ncnnResult("Crop", "-23309=1,1 -23310=1,-233 -23311=1,1"), "float32[4,5,8]");
    EXPECT_EQ(ncnnResult("Crop", "9=1,2 10=3,-1"), "float32[2,3,8]");
    EXPECT_EQ(ncnnResult("Interp", "0=1 1=2.f 2=.5"), "float32[4,12,4]");
    EXPECT_EQ(ncnnResult("Reduction", "0=3 1=0 -23303=2,1,2 4=1"), "float32[4,1,1]");
}

TEST(Ncnn, TheBinaryFormIsLikeTheText) {
    const auto binary = loadData("ncnn/binary.param.bin");
    const auto text = loadData("ncnn/residual_fp16.param");
    EXPECT_THAT(binary->warnings, IsEmpty());
    EXPECT_EQ(numbersOf(*binary, "layer1.weight"), numbersOf(*text, "conv1.weight"));
    EXPECT_EQ(costOf(*binary).flops, costOf(*text).flops);
}

TEST(Ncnn, WeightsAfterAnUnknownLayerCountOnlyIfTheFileEndsWithThem) {
    const TemporaryFolder folder;
    const std::string path =
        folder.write("a.param", "7767517\r\n3 3\r\nInput x 0 1 x\r\nMine m 1 1 x m\r\nBias b 1 1 m b 0=2\r\n");
    folder.write("a.bin", rawBytes(std::vector<float>{1, 2}));
    EXPECT_THAT(numbersOf(*loadFile(path), "b.bias"), ElementsAre(1, 2));
    folder.write("a.bin", rawBytes(std::vector<float>{9, 1, 2}));
    EXPECT_TRUE(tensorNamed(*loadFile(path), "b.bias").data.missing());
    EXPECT_THAT(loadFile(path)->warnings,
                ElementsAre(HasSubstr("Mine is not known"), HasSubstr("how much the layer m stores")));
}

TEST(Ncnn, QuantizedWeightsGiveTheirRealNumbers) {
    const TemporaryFolder folder;
    std::vector<float> table(256);
    table[7] = 0.5F;
    folder.write("a.bin", rawBytes(std::vector{1}) + rawBytes(table) + std::string("\7\0\0\0", 4) +
                              rawBytes(std::vector{0x000D4B38}) + std::string("\x08\0\0\0", 4) +
                              rawBytes(std::vector<float>{4, 1}));
    const auto model = loadFile(folder.write(
        "a.param",
        "7767517\n3 3\nInput x 0 1 x\nInnerProduct a 1 1 x a 0=1 2=2\nInnerProduct b 1 1 a b 0=1 2=1 8=1\n"));
    EXPECT_THAT(model->warnings, IsEmpty());
    EXPECT_THAT(numbersOf(*model, "a.weight"), ElementsAre(0.5, 0));
    EXPECT_THAT(ElementReader(model->tensors[tensorNamed(*model, "b.weight").quantization->scales]).numbers(0, 1),
                ElementsAre(0.25));
}

TEST(Ncnn, ADamagedLineIsNamed) {
    EXPECT_THAT(refusalOf("7767517\n1 1\nReLU a 2 1 x\n"), HasSubstr("at line 3"));
    EXPECT_THAT(refusalOf("7767517\n2 1\nInput x 0 1 x\n"), HasSubstr("truncated"));
}

TEST(Ncnn, ARenamedNetworkTakesNoWeightsFromTheWrongFile) {
    const TemporaryFolder folder;
    folder.write("v1.bin", readData("ncnn/binary.bin"));
    for (const char* name : {"net.bin", "v1.2.bin"}) {
        const auto model = loadFile(folder.write(name, readData("ncnn/binary.param.bin")));
        EXPECT_TRUE(tensorNamed(*model, "layer1.weight").data.missing()) << name;
        EXPECT_EQ(model->choices.at(0).files.back(), "v1.bin") << name;
    }
}

TEST(Ncnn, ACustomLayerAloneMayStillHaveWeights) {
    EXPECT_THAT(loadBytes("7767517\n2 2\nInput x 0 1 x\nMine m 1 1 x m\n")->warnings,
                Contains(HasSubstr("how much the layer m stores")));
}

TEST(Ncnn, TheSizeOfAnInputIsAnAttributeOfTheGraph) {
    const auto model = loadBytes("7767517\n1 1\nInput x 0 1 x 0=8 1=6 2=4\n");
    EXPECT_EQ(attributeText(*model, model->graphs[0].attributes, "x"), "[4, 6, 8]");
}

} // namespace
} // namespace netlens::test
