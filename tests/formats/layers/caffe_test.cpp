#include "app/formats.h"
#include "tests/formats/layers/support.h"

namespace netlens::test {
namespace {

std::string caffeResult(std::string_view type, std::string_view settings) {
    return outputTypeOf(*loadBytes(fmt::format(
        "input: 'x' input_dim: [2, 4, 7, 9] layer {{ type: '{}' bottom: 'x' top: 'y' any_param: {{ {} }} }}", type,
        settings)));
}

TEST(Caffe, ANetworkHasTheSameCostsInEitherFormAndWithoutWeights) {
    const auto text = loadData("caffe/residual.prototxt");
    EXPECT_THAT(text->warnings, IsEmpty());
    EXPECT_EQ(outputTypeOf(*text), "float32[1,7]");
    constexpr std::uint64_t kFlops = 2 * (256 * (8 * 27 + 8 * 9 + 15) + 7 * 160);
    for (const auto& model :
         {text, loadData("caffe/residual.caffemodel"), loadBytes(readData("caffe/residual.prototxt"))}) {
        EXPECT_EQ(costOf(*inferred(*model)).flops, kFlops);
        EXPECT_EQ(costOf(*model).parameters, 216U + 16 + 80 + 8 + 20 + 1127);
    }
    EXPECT_EQ(simpleTitlesOf("caffe/residual.prototxt"),
              "Conv+BatchNorm+Scale+ReLU Conv+PReLU Add Split ConvTranspose Concat AvgPool Linear Softmax");
}

TEST(Caffe, LayersOf2014GetTodaysNames) {
    const auto model = loadData("caffe/v1_layers.prototxt");
    EXPECT_EQ(outputTypeOf(*model), "float32[1,10]");
    EXPECT_EQ(firstOperation<ops::Linear>(*model, "InnerProduct").weight.shape, (ops::Sizes{10, 64}));
    EXPECT_EQ(simpleTitlesOf("caffe/v1_layers.caffemodel"), simpleTitlesOf("caffe/v1_layers.prototxt"));
    EXPECT_EQ(model->values[firstNodeWithOp(*model, "LRN").inputs[0].values[0]].name, "conv1#1");
}

TEST(Caffe, TheStatisticsOfABatchNormAreItsSumsOverItsFactor) {
    const auto model = loadBytes(
        "input: 'x' layer { name: 'n' type: 'BatchNorm' bottom: 'x' top: 'y' blobs { shape { dim: 2 } data: [4, -2] } "
        "blobs { shape { dim: 2 } data: [8, 1] } blobs { shape { dim: 1 } data: 4 } }");
    const ValueId mean = firstOperation<ops::Normalization>(*model, "BatchNorm").mean.source;
    EXPECT_THAT(numbersOf(*model, "n.mean"), ElementsAre(4, -2));
    EXPECT_THAT(ElementReader(model->values[mean].facts->original(*model, mean)).numbers(0, 2), ElementsAre(1, -0.5));
}

TEST(Caffe, RulesFollowItsConventions) {
    EXPECT_EQ(caffeResult("Pooling", "kernel_size: 2 stride: 2"), "float32[2,4,4,5]");
    EXPECT_EQ(caffeResult("Pooling", "kernel_size: 2 stride: 2 pad: 1"), "float32[2,4,4,5]");
    EXPECT_EQ(caffeResult("Pooling", "kernel_size: 2 stride: 2 round_mode: FLOOR"), "float32[2,4,3,4]");
    EXPECT_EQ(caffeResult("Convolution", "num_output: 6 kernel_h: 1 kernel_w: 3 stride: [1, 2] group: 2"),
              "float32[2,6,7,4]");
    EXPECT_EQ(caffeResult("Deconvolution", "num_output: 6 kernel_size: 4 stride: 2 pad: 1"), "float32[2,6,14,18]");
    EXPECT_EQ(caffeResult("Reshape", "shape { dim: 0 dim: -1 } axis: 1"), "float32[2,4,63]");
    EXPECT_EQ(caffeResult("Permute", "order: 0 order: 2"), "float32[2,7,4,9]");
    EXPECT_EQ(caffeResult("PriorBox", "min_size: 60.0 aspect_ratio: 2"), "float32[1,2,756]");
    EXPECT_EQ(caffeResult("PriorBox", "min_size: 60 aspect_ratio: [1, 2, 0.5]"), "float32[1,2,756]");
}

TEST(Caffe, AForksFieldsAreShownByNameOrByNumber) {
    const auto text =
        loadBytes("layer { name: 'a' type: 'Mine' top: 'y' mine_param { gain: -1.5f mode: FAST } } # comment");
    EXPECT_EQ(attributeText(*text, text->nodes[0].attributes, "gain"), "-1.5");
    // Caffe itself has this number for the bounds of a Clip.
    const auto binary = loadBytes(delimitedField(100, delimitedField(1, "a") + delimitedField(2, "Mine") +
                                                          delimitedField(148, numberField(1, 3))));
    EXPECT_EQ(binary->nodes[0].attributes.at(0).name, "148");
}

TEST(Caffe, ASnapshotOfAnotherNameIsOfferedAndNotGuessed) {
    const TemporaryFolder folder;
    const std::string path = folder.write("deploy.prototxt", readData("caffe/residual.prototxt"));
    folder.write("iter_100.caffemodel", readData("caffe/residual.caffemodel"));
    folder.write("other.caffemodel", readData("caffe/v1_layers.caffemodel"));
    EXPECT_TRUE(tensorNamed(*loadFile(path), "fc.weight").data.missing());
    EXPECT_EQ(loadFile(path)->choices.at(0).files.size(), 2U);
    Progress progress;
    EXPECT_THAT(allFormats().load(path, progress, {"iter_100.caffemodel"})->warnings, IsEmpty());
    EXPECT_THAT(allFormats().load(path, progress, {"other.caffemodel"})->warnings,
                Contains(HasSubstr("no weights for the layer fc")));
}

TEST(Caffe, ASolverIsNoNetworkAndDeepTextIsRefused) {
    EXPECT_THAT(refusalOf("net: \"layers.prototxt\"\ntype: \"Adam\"\n"), HasSubstr("not a model"));
    std::string text = "layer { type: 'ReLU' ";
    for (int level = 0; level < 100; ++level) text += "a { ";
    EXPECT_THAT(refusalOf(text), HasSubstr("which is the limit"));
}

TEST(Caffe, OnlyALayerOfNoKnownForkCostsAWarning) {
    EXPECT_THAT(loadBytes("layer { type: 'Mine' top: 'y' }")->warnings, ElementsAre(HasSubstr("Mine is not known")));
    EXPECT_THAT(loadBytes("layer { type: 'Python' top: 'y' } layer { type: 'Proposal' }")->warnings, IsEmpty());
}

TEST(Caffe, LayersThatNameTheSameParameterReadOneWeight) {
    const auto tower = [](std::string_view name, std::string_view rest) {
        return fmt::format("layer {{ name: '{0}' type: 'InnerProduct' bottom: 'x' top: '{0}' param {{ name: 'w' }} "
                           "param {{ lr_mult: 2 }} inner_product_param {{ num_output: 1 }} {1} }}",
                           name, rest);
    };
    const auto blobs = [](int first) {
        return fmt::format("blobs {{ shape {{ dim: [1, 2] }} data: [{}, 2] }} blobs {{ shape {{ dim: 1 }} data: 0 }}",
                           first);
    };
    const std::string input = "input: 'x' input_dim: [1, 2, 1, 1] ";
    const std::string definition = input + tower("left", "") + tower("right", "");
    EXPECT_EQ(costOf(*loadBytes(definition)).parameters, 2U + 1 + 1);

    const auto snapshot = loadBytes(input + tower("left", blobs(1)) + tower("right", blobs(5)));
    EXPECT_EQ(costOf(*snapshot).parameters, 2U + 1 + 1);
    EXPECT_EQ(snapshot->nodes.at(0).inputs.at(1).values, snapshot->nodes.at(1).inputs.at(1).values);
    EXPECT_THAT(numbersOf(*snapshot, "left.weight"), ElementsAre(5, 2));

    const TemporaryFolder folder;
    folder.write("a.caffemodel", input + tower("right", blobs(7)));
    const auto oneTower = loadFile(folder.write("a.prototxt", definition));
    EXPECT_THAT(oneTower->warnings, IsEmpty());
    EXPECT_THAT(numbersOf(*oneTower, "left.weight"), ElementsAre(7, 2));

    const std::string old = "layers { type: INNER_PRODUCT bottom: 'x' top: 'y' param: 'w' param: 'b' "
                            "inner_product_param { num_output: 3 } }";
    EXPECT_EQ(costOf(*loadBytes(input + old + old)).parameters, 6U + 3);
}

TEST(Caffe, ALayerWithoutATopKeepsItsBoxInTheSimpleView) {
    for (const char* type : {"Softmax", "Convolution", "InnerProduct", "BatchNorm", "Scale", "Sigmoid", "TanH", "ReLU",
                             "Eltwise", "Concat", "Reduction", "Pooling"}) {
        const auto model =
            loadBytes(fmt::format("input: 'x' input_dim: [1, 2, 3, 3] layer {{ type: '{}' bottom: 'x' }}", type));
        EXPECT_THAT(boxTitles(*simpleView(model)), testing::Not(IsEmpty())) << type;
    }
}

} // namespace
} // namespace netlens::test
