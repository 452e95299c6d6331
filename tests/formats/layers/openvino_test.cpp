#include "tests/formats/layers/support.h"
#include "tests/support/archives.h"
#include "tests/support/comparing.h"

namespace netlens::test {
namespace {

std::string irPort(int id, std::initializer_list<int> sizes) {
    std::string port = fmt::format("<port id='{}'>", id);
    for (const int size : sizes) port += fmt::format("<dim>{}</dim>", size);
    return port + "</port>";
}

TEST(OpenVino, RulesGiveTheShapesThatTheFileStores) {
    const auto model = loadData("openvino/cnn.xml");
    EXPECT_THAT(model->warnings, IsEmpty());
    EXPECT_GT(countShapesLikeStored(*model), 15);
    EXPECT_EQ(typeText(*inferred(*model, {"float32[2,3,16,16]"}),
                       firstNodeWithOp(*model, "Convolution").outputs[0].values[0]),
              "float32[2,4,8,8]");
    EXPECT_TRUE(simpleTitlesOf("openvino/cnn.xml").starts_with("Conv+ReLU"));
    for (const char* name :
         {"public/openvino/face_detection_retail.xml", "public/openvino/pointpillars.xml", "made/openvino/lstm.xml"}) {
        if (const auto path = corpusPath(std::string("more/") + name)) {
            EXPECT_GT(countShapesLikeStored(*loadFile(*path)), 20) << name;
        }
    }
}

TEST(OpenVino, BodiesAreBoundToTheirOperands) {
    const auto model = loadData("openvino/if_in_loop.xml");
    const Node& branch = firstNodeWithOp(*model, "If");
    EXPECT_EQ(&model->nodes[model->graphs[branch.graph].owner], &firstNodeWithOp(*model, "Loop"));
    ASSERT_EQ(branch.subgraphs.size(), 2U);
    EXPECT_EQ(model->graphs[branch.subgraphs[0]].name, "then_body");
    EXPECT_EQ(model->values[model->graphs[branch.subgraphs[0]].inputs.at(0)].boundTo, branch.inputs.at(1).values.at(0));
}

TEST(OpenVino, TheOldFormHasItsWeightsInItsLayers) {
    const TemporaryFolder folder;
    folder.write("old.BIN", rawBytes(std::vector<float>{1, 2, 3, 4, 5, 6, 7, 8}));
    const auto model = loadFile(folder.write(
        "old.xml",
        "\xEF\xBB\xBF<!-- a > b --><net version='5'><layers><layer id='0' name='x' type='Input' "
        "precision='FP32'><output>" +
            irPort(0, {1, 3, 4, 4}) +
            "</output></layer><layer id='1' name='c' type='Convolution' precision='FP32'>"
            "<data kernel='1,1' strides='2,2' output='2'/><input>" +
            irPort(0, {1, 3, 4, 4}) + "</input><output>" + irPort(1, {1, 2, 2, 2}) +
            "</output><blobs><biases offset='24' size='8'/><weights offset='0' size='24'/></blobs></layer></layers>"
            "<edges><edge from-layer='0' from-port='0' to-layer='1' to-port='0'/></edges></net>"));
    EXPECT_THAT(tensorNamed(*model, "c.weights").shape, ElementsAre(2, 3, 1, 1));
    EXPECT_THAT(numbersOf(*model, "c.biases"), ElementsAre(7, 8));
    EXPECT_EQ(costOf(*model).flops, 2U * 8 * 3);
    EXPECT_EQ(countShapesLikeStored(*model), 1);
    EXPECT_EQ(outputTypeOf(*model), "float32[1,2,2,2]");
}

TEST(OpenVino, BadInputIsNamed) {
    const TemporaryFolder folder;
    const std::string text = readData("openvino/cnn.xml");
    const std::string path = folder.write("a.xml", text);
    EXPECT_THAT(loadFile(path)->warnings, ElementsAre(HasSubstr("a.bin is not in")));
    folder.write("a.bin", std::string(500, '\0'));
    EXPECT_THAT(loadFile(path)->warnings, Contains(HasSubstr("is not in the file")));
    EXPECT_THAT(refusalOf(text.substr(0, 5000)), HasSubstr("truncated or damaged at line"));
    EXPECT_THAT(refusalOf("<network><layers/></network>"), HasSubstr("not a model"));
    std::string nested;
    for (int level = 0; level < 300; ++level)
        nested = fmt::format("<layers><layer type='Loop'><body>{}</body></layer></layers>", nested);
    EXPECT_THAT(refusalOf("<net>" + nested + "</net>"), HasSubstr("which is the limit"));
}

TEST(OpenVino, OnlyAnOperatorOutsideTheOperatorSetsCostsAWarning) {
    EXPECT_THAT(loadBytes("<net><layers><layer id='0' type='Mine' version='extension'/>"
                          "<layer id='1' type='Bucketize' version='opset3'/></layers></net>")
                    ->warnings,
                ElementsAre(HasSubstr("Mine is not known")));
}

TEST(OpenVino, BoundsAndUnknownPartsOfALayerAreKept) {
    const auto model =
        loadBytes("<net><layers><layer id='0' name='x' type='Parameter'><data shape='1..8'/><output>" +
                  irPort(0, {-1}) + "</output></layer><layer id='1' type='Relu'><extra k='2'/></layer></layers></net>");
    EXPECT_THAT(attributeText(*model, model->graphs[0].attributes, "x"), HasSubstr("1..8"));
    EXPECT_THAT(attributeText(*model, model->nodes[0].attributes, "extra"), HasSubstr("2"));
}

TEST(OpenVino, AMeanImageIsComparedByItsContentAndNotByItsPlace) {
    const auto withMean = [](int offset, const std::vector<float>& numbers) {
        const std::string net =
            fmt::format("<net version='5'><layers><layer id='0' name='x' type='Input' precision='FP32'><output>{}"
                        "</output></layer></layers><pre-process reference-layer-name='x'><channel id='0'>"
                        "<mean offset='{}' size='8'/></channel></pre-process></net>",
                        irPort(0, {1, 1, 1, 2}), offset);
        return makeArchive({{"a.xml", net}, {"a.bin", rawBytes(numbers)}});
    };
    const auto model = loadBytes(withMean(0, {1, 2}));
    EXPECT_TRUE(isCalledSame(model, withMean(4, {9, 1, 2})));
    EXPECT_FALSE(isCalledSame(model, withMean(0, {1, 3})));
    EXPECT_THAT(loadBytes(withMean(4, {1, 2}))->warnings, ElementsAre(HasSubstr("mean is not in the file")));
}

TEST(OpenVino, XmlEntitiesReadNoOtherFile) {
    const TemporaryFolder folder;
    const std::string other = folder.write("other.txt", "content");
    const auto model = loadFile(folder.write(
        "a.xml",
        fmt::format("<!DOCTYPE net SYSTEM '{0}'><net><layers><layer id='0' name='&other;' type='Relu'/></layers></net>",
                    folder.write("a.dtd", "<!ENTITY other SYSTEM '" + other + "'>"))));
    EXPECT_EQ(model->nodes.at(0).name, "&other;");
}

} // namespace
} // namespace netlens::test
