#include "tests/support/bytes.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace netlens {
namespace {

using test::ProgramRun;
using test::runNetlens;
using testing::AllOf;
using testing::HasSubstr;

class CommandLine : public testing::Test {
protected:
    /// One tensor, "w", of the int8 values 1 to 4.
    static std::string modelContent() {
        return test::safetensorsFile(R"({"w":{"dtype":"I8","shape":[2,2],"data_offsets":[0,4]}})", "\1\2\3\4");
    }

    static void expectFailure(const std::vector<std::string>& arguments, int status, const std::string& words) {
        const ProgramRun run = runNetlens(arguments);
        EXPECT_EQ(run.status, status) << run.err;
        EXPECT_EQ(run.out, "");
        EXPECT_THAT(run.err, HasSubstr(words));
        EXPECT_EQ(std::ranges::count(run.err, '\n'), 1) << run.err;
    }

    test::TemporaryFolder folder;
    std::string model = folder.write("模型 " + test::kNotUtf8 + ".safetensors", modelContent());
};

TEST_F(CommandLine, HelpAndVersionNeedNoDisplay) {
    EXPECT_THAT(runNetlens({"--help"}).out,
                AllOf(HasSubstr("netlens info FILE"), HasSubstr("netlens tensor FILE NAME")));
    EXPECT_THAT(runNetlens({"--version"}).out, testing::MatchesRegex("netlens [0-9.]+\n"));
    const ProgramRun run = runNetlens({"info", "-h"});
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.out, HasSubstr("--stats"));
}

TEST_F(CommandLine, WrongUsageExitsWithTwo) {
    expectFailure({"info"}, 2, "missing");
    expectFailure({"info", model, "extra"}, 2, "extra");
    expectFailure({"info", model, "--jsno"}, 2, "jsno");
    expectFailure({"tensor", model, "w", "-o"}, 2, "-o");
    expectFailure({"tensor", model, "w", "--real", "--imaginary"}, 2, "only one");
}

TEST_F(CommandLine, ARefusalIsOneLineThatNamesTheFile) {
    expectFailure({"info", folder.path("no\nfile"), "--json"}, 1, "no\\x0afile: The file cannot be read");
    expectFailure({"info", folder.write("empty.pt", "")}, 1, "empty.pt: The file is empty");
}

TEST_F(CommandLine, InfoReadsWeightsOnlyWhenAsked) {
    const ProgramRun run = runNetlens({"info", "--json", model, "--stats"});
    EXPECT_EQ(run.err, "");
    const auto tensor = nlohmann::json::parse(run.out)["tensors"][0];
    EXPECT_EQ(tensor["mean"], 2.5);
    EXPECT_EQ(tensor["head"].dump(), "[1,2,3,4]");
    EXPECT_FALSE(nlohmann::json::parse(runNetlens({"info", model, "--json"}).out)["tensors"][0].contains("mean"));
    EXPECT_THAT(runNetlens({"info", model}).out, HasSubstr("w  int8[2,2]"));
    EXPECT_THAT(runNetlens({"info", model, "--stats"}).out, HasSubstr(" 2.5 "));
}

TEST_F(CommandLine, DiffExitsWithZeroOneOrTwo) {
    EXPECT_EQ(runNetlens({"diff", model, model}).status, 0);
    std::string content = modelContent();
    content.back() = 7;
    const std::string other = folder.write("other.safetensors", content);
    const ProgramRun run = runNetlens({"diff", model, other, "--json"});
    EXPECT_EQ(run.status, 1);
    EXPECT_EQ(nlohmann::json::parse(run.out)["differences"][0]["max_abs_difference"], 3);
    EXPECT_THAT(runNetlens({"diff", model, other}).out, HasSubstr("1 changed"));
    expectFailure({"diff", model, folder.write("empty.pt", "")}, 2, "empty.pt: The file is empty");
    expectFailure({"diff", model}, 2, "missing");
}

TEST_F(CommandLine, DiffDoesNotCallModelsTheSameThatItCouldNotCompare) {
    for (const char* name : {"checkpoint/sparse_meta_torch2.14.pt", "executorch/segment_past_end.pte"}) {
        const std::string path = test::dataPath(name);
        const ProgramRun run = runNetlens({"diff", path, path});
        EXPECT_EQ(run.status, 2) << name;
        EXPECT_THAT(run.out, HasSubstr("may differ"));
        EXPECT_THAT(run.err, HasSubstr("cannot be told"));
        const auto json = nlohmann::json::parse(runNetlens({"diff", path, path, "--json"}).out);
        EXPECT_EQ(json["same"], false);
        EXPECT_EQ(json["complete"], false);
    }
}

TEST_F(CommandLine, TensorPrintsOrSaves) {
    for (const char* name : {"w", "#0"})
        EXPECT_THAT(runNetlens({"tensor", model, name}).out, AllOf(HasSubstr("[[1, 2],\n [3, 4]]"), HasSubstr("2.5")));
    EXPECT_EQ(runNetlens({"tensor", model, "w", "-o", folder.path("w.npy")}).status, 0);
    EXPECT_THAT(test::readFile(folder.path("w.npy")), AllOf(HasSubstr("'|i1'"), testing::EndsWith("\n\1\2\3\4")));
    expectFailure({"tensor", model, "v"}, 1, "no tensor named “v”");
    expectFailure({"tensor", model, "w", "-o", folder.path("none/w.npy")}, 1, "none/w.npy: The file cannot be written");
}

TEST_F(CommandLine, AnOutputNeverReplacesTheModel) {
    expectFailure({"tensor", model, "w", "-o", model}, 1, "not replaced");
    EXPECT_EQ(test::readFile(model), modelContent());
}

TEST_F(CommandLine, AnExportThatFailsLosesNothing) {
    const std::string graph = test::dataPath("onnx/lstm.onnx");
    for (const std::string ending : {".svg", ".png", ".pdf", ".dot", ".json"}) {
        const std::string old = folder.write("out/old" + ending, "old");
        // A limit of one block on the size of files stands for a full disk.
        const ProgramRun run = test::runLimitedNetlens("ulimit -f 1", {"export", graph, "-o", old});
        EXPECT_EQ(run.status, 1) << ending;
        EXPECT_THAT(run.err, HasSubstr("old" + ending + ": The file cannot be written"));
        EXPECT_EQ(test::readFile(old), "old");

        const std::string itself = folder.write("model" + ending, modelContent());
        expectFailure({"export", itself, "-o", itself}, 1, "not replaced");
        EXPECT_EQ(test::readFile(itself), modelContent());
    }
    EXPECT_EQ(folder.entryCount("out"), 5);
}

TEST_F(CommandLine, ExportLabelsEdgesWithInferredShapes) {
    const std::string traced = test::dataPath("torchscript/cnn_traced_torch1.8.pt");
    const std::string output = folder.path("graph.dot");
    EXPECT_EQ(runNetlens({"export", traced, "-o", output, "--input", "float32[7,3,16,16]"}).status, 0);
    EXPECT_THAT(test::readFile(output), HasSubstr("7×5"));
    expectFailure({"export", traced, "-o", output, "--input", "7x3"}, 2, "x=float32[1,3,224,224]");
}

TEST_F(CommandLine, InfoInfersShapesAndCountsCost) {
    const std::string traced = test::dataPath("torchscript/cnn_traced_torch1.8.pt");
    EXPECT_THAT(runNetlens({"info", traced}).out, AllOf(HasSubstr("? (operators left out: 3)"), HasSubstr("--infer")));
    EXPECT_THAT(runNetlens({"info", traced, "--input", "float32[1,3,16,16]"}).out,
                AllOf(HasSubstr("float32[1,5] (inferred)"), HasSubstr("18.8 K"), HasSubstr("features.0")));

    const auto dump = nlohmann::json::parse(runNetlens({"info", traced, "--json", "--input=float32[2,3,16,16]"}).out);
    EXPECT_EQ(dump["cost"]["flops"], 2 * 18752);
    EXPECT_EQ(dump["graphs"][0]["nodes"][0]["cost"]["flops"], 2 * 13824);
    EXPECT_EQ(dump["cost"]["graphs"][0]["histogram"][0]["op"], "aten::_convolution");
    EXPECT_EQ(dump["cost"]["graphs"][0]["groups"][0]["group"], "features");

    expectFailure({"info", traced, "--input", "1x3x16x16"}, 2, "x=float32[1,3,224,224]");
    expectFailure({"info", traced, "--input", "picture=float32[1]"}, 1, "no input “picture”");
}

} // namespace
} // namespace netlens
