#include "tests/formats/layers/support.h"

namespace netlens::test {
namespace {

const std::string kSmallNet = "[net]\nwidth=9\nheight=7\nchannels=4\n";

std::string darknetResult(const std::string& layers) {
    return outputTypeOf(*loadBytes(kSmallNet + layers));
}

TEST(Darknet, TheWeightsEndWithTheLastLayer) {
    const auto model = loadData("darknet/detector.cfg");
    EXPECT_THAT(model->warnings, IsEmpty());
    EXPECT_THAT(loadData("darknet/attention.cfg")->warnings, IsEmpty());
    EXPECT_EQ(model->graphs[0].outputs.size(), 2U);
    EXPECT_EQ(outputTypeOf(*model), "float32[1,21,16,16]");
    EXPECT_EQ(costOf(*inferred(*model)).flops, 2U * (256 * (216 + 1152 + 576 + 420) + 64 * (648 + 252)));
    EXPECT_THAT(simpleTitlesOf("darknet/detector.cfg"),
                testing::StartsWith("Conv+BatchNorm+LeakyReLU Conv+BatchNorm+LeakyReLU Slice"));
    const std::vector<ops::Fusion> fusions = readFirst(*model, "convolutional", ops::fusionsOf);
    EXPECT_EQ(model->values[fusions.at(0).operands.at(1).source].name, "convolutional_0.biases");
    EXPECT_FLOAT_EQ(fusions.at(1).operands.at(0).asReal(), 0.1F);
}

TEST(Darknet, AConnectedLayerStoresItsMatrixBeforeItsStatistics) {
    const TemporaryFolder folder;
    const std::string path =
        folder.write("a.cfg", "[net]\ninputs=2\n[conn]\noutput = 1\noutput=5\nbatch_normalize=1 # on\n");
    // Version 0.1 counts the images in four bytes.
    const std::string weights = rawBytes(std::vector{0, 1, 0, 99}) + rawBytes(std::vector<float>{1, 2, 3, 4, 5, 6});
    folder.write("a.weights", weights);
    EXPECT_THAT(numbersOf(*loadFile(path), "connected_0.weights"), ElementsAre(2, 3));
    EXPECT_THAT(numbersOf(*loadFile(path), "connected_0.rolling_variance"), ElementsAre(6));
    folder.write("a.weights", weights + "more");
    EXPECT_THAT(loadFile(path)->warnings, ElementsAre(HasSubstr("4 B more")));
    folder.write("a.weights", weights.substr(0, 30));
    EXPECT_THAT(loadFile(path)->warnings, ElementsAre(HasSubstr("ends before")));
    EXPECT_THAT(numbersOf(*loadFile(path), "connected_0.weights"), ElementsAre(2, 3));
}

TEST(Darknet, RulesFollowItsConventions) {
    EXPECT_EQ(darknetResult("[maxpool]\nsize=2\nstride=2"), "float32[1,4,4,5]");
    EXPECT_EQ(darknetResult("[maxpool]\nsize=2\nstride=1"), "float32[1,4,7,9]");
    EXPECT_EQ(darknetResult("[conv]\nfilters=2\nsize=3\npad=1\ndilation=2\nstride_x=2"), "float32[1,2,7,5]");
    EXPECT_EQ(darknetResult("[upsample]\n[reorg]\nstride=2"), "float32[1,16,7,9]");
    EXPECT_EQ(darknetResult("[max]\n[max]\n[route]\nlayers=-1, 0\ngroups=4"), "float32[1,2,7,9]");
    EXPECT_EQ(darknetResult("[max]\n[avg]\n[scale_channels]\nfrom=-2"), "float32[1,4,7,9]");
}

TEST(Darknet, WeightsLeadToTheirNetwork) {
    EXPECT_EQ(loadData("darknet/detector.weights")->nodes.size(), 15U);
    EXPECT_THAT(refusalOf(readData("darknet/detector.weights")), HasSubstr("weights of a Darknet model"));
}

TEST(Darknet, OtherSettingsFilesAndBadReferencesAreRefused) {
    EXPECT_THAT(refusalOf("[network]\nhost=example\n[proxy]\nport=1\n"), HasSubstr("not a model"));
    EXPECT_THAT(loadBytes("[net]\nWIDTH=9\n[max]")->warnings, Contains(HasSubstr("size of the input")));
    EXPECT_THAT(refusalOf(kSmallNet + "[route]\nlayers=3\n"), HasSubstr("at line 5"));
}

TEST(Darknet, AnUnknownLayerCostsAWarning) {
    EXPECT_THAT(loadBytes(kSmallNet + "[max]\n[mine]")->warnings, Contains(HasSubstr("mine is not known")));
}

} // namespace
} // namespace netlens::test
