// `netlens diff --activations` and `netlens info --profile`.

#include "tests/support/arrays.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace netlens::test {
namespace {

class RunsOnTheCommandLine : public testing::Test {
protected:
    static nlohmann::json jsonOf(std::vector<std::string> arguments) {
        arguments.emplace_back("--json");
        const ProgramRun run = runNetlens(std::move(arguments));
        EXPECT_FALSE(run.out.empty()) << run.err;
        return nlohmann::json::parse(run.out);
    }

    TemporaryFolder folder;
    std::string model = folder.write("model.onnx", threeNodeModel());
    std::string good = folder.write("good.npz", threeNodeRun(4, 1));
    std::string bad = folder.write("bad.npz", threeNodeRun(5, 1));
};

TEST_F(RunsOnTheCommandLine, ADivergenceIsNamedAndDecidesTheStatus) {
    const ProgramRun run = runNetlens({"diff", "--activations", good, bad, model, model});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.out, testing::HasSubstr("First divergence: /second/Relu. Relative error 0.25, tolerance 0.0001"));
    EXPECT_EQ(runNetlens({"diff", model, model, "--activations", good, bad, "--tolerance", "0.3"}).status, 0);

    const nlohmann::json found = jsonOf({"diff", model, model, "--activations", good, bad});
    EXPECT_EQ(found["first_divergence"], (nlohmann::json{{"a", "/second/Relu"}, {"b", "/second/Relu"}}));
    EXPECT_EQ(found["activations"]["values"][2]["relative_norm"], 0.25);
    EXPECT_EQ(found["activations"]["b"]["matched"], 4);
    EXPECT_TRUE(jsonOf({"diff", model, model, "--activations", good, good}).at("first_divergence").is_null());
}

TEST_F(RunsOnTheCommandLine, TroubleIsOneLineThatNamesItsCause) {
    const std::string other = folder.write("other.npz", npzOf({{"z", npyOf({1})}}));
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"--activations", good}, "two recordings"},
        {{"--tolerance", "1"}, "needs --activations"},
        {{"--activations", good, bad, "--tolerance", "nan"}, "not a tolerance"},
        {{"--activations", good, other}, "other.npz: None of the recorded tensors"},
    };
    for (auto [arguments, cause] : cases) {
        arguments.insert(arguments.begin(), {"diff", model, model});
        const ProgramRun run = runNetlens(arguments);
        EXPECT_EQ(run.status, 2) << cause;
        EXPECT_EQ(run.out, "");
        EXPECT_THAT(run.err, testing::HasSubstr(cause));
    }
}

TEST_F(RunsOnTheCommandLine, AProfileListsTheCostliestNodesAndModules) {
    const std::string profile = folder.write("p.csv", "name,time\n/first/Add,1ms\ny,3ms\n\x1b[1m,9ms\n");
    const std::string text = runNetlens({"info", model, "--profile", profile}).out;
    EXPECT_THAT(text, testing::HasSubstr(
                          "Costliest nodes\n  /last/Tanh  Tanh  3 ms  75.0%\n  /first/Add  Add   1 ms  25.0%\n"));
    EXPECT_THAT(text, testing::HasSubstr("2 of 3 names matched.\n  The first that did not is “\\x1b[1m”."));
    const nlohmann::json found = jsonOf({"info", model, "--profile", profile})["profile"];
    EXPECT_EQ(found["total"], 4);
    EXPECT_EQ(found["modules"][0], (nlohmann::json{{"name", "/last"}, {"value", 3}}));
    EXPECT_THAT(runNetlens({"info", model, "--profile", folder.path("none")}).err, testing::HasSubstr("none: "));
}

TEST_F(RunsOnTheCommandLine, MsprofsTableGivesTheMeanDurationOfEachTask) {
    const std::string profile =
        folder.write("op_summary.csv", "Model Name,Infer ID,Op Name,Task Start Time(us),Task Duration(us)\r\n"
                                       "m,1,/first/Add,17784630.896\t,1.500\r\n"
                                       "m,2,/first/Add,17784631.896\t,2.500\r\n");
    const nlohmann::json found = jsonOf({"info", model, "--profile", profile})["profile"];
    EXPECT_EQ(found["tool"], "msprof");
    EXPECT_EQ(found["runs"], 2);
    EXPECT_EQ(found["nodes"][0]["value"], 0.002);
}

TEST_F(RunsOnTheCommandLine, TheCorpusDivergesWhereItsFaultsWerePlanted) {
    if (!corpusPath("conversions")) GTEST_SKIP();
    for (const char* family : {"vit", "llama", "unet"}) {
        const std::string in = corpusPath("conversions").value_or("") + "/" + family + "/";
        std::string truth = nlohmann::json::parse(readFile(in + "truth.json"))["first_divergence"];
        // A Constant becomes a weight and not a node, so its fault first shows in the Add that reads it.
        if (const std::size_t constant = truth.find("/Constant"); constant != std::string::npos)
            truth = truth.substr(0, constant) + "/Add";
        const auto first = [&](const char* a, const char* b, const char* runA, const char* runB) {
            return jsonOf({"diff", in + a, in + b, "--activations", in + runA, in + runB}).at("first_divergence");
        };
        EXPECT_EQ(first("legacy.onnx", "fault_attribute.onnx", "good.npz", "bad.npz")["b"], truth);
        EXPECT_EQ(first("model.pt2", "fault_attribute.onnx", "export_activations.npz", "bad.npz")["b"], truth);
        EXPECT_EQ(first("model.pt2", "legacy.onnx", "export_activations.npz", "good.npz"), nullptr);

        const nlohmann::json profile =
            jsonOf({"info", in + "legacy.onnx", "--profile", in + "profile.json"})["profile"];
        EXPECT_EQ(profile["matched"], profile["names"]);
        EXPECT_EQ(profile["runs"], 2);
    }
}

TEST_F(RunsOnTheCommandLine, TheCorpusHasRealFilesOfEachProfiler) {
    const std::optional<std::string> in = corpusPath("conversions");
    if (!in) GTEST_SKIP();
    const auto profile = [&](const char* file) {
        return jsonOf({"info", *in + "/vit/model.pt2", "--profile", *in + file})["profile"];
    };
    const nlohmann::json trace = profile("/vit/torch_trace.json");
    EXPECT_EQ(trace["matched"], trace["names"]);
    EXPECT_EQ(trace["modules"][2]["name"], "net.vit.layers.0");
    EXPECT_EQ(profile("/real/executorch_tutorial.etdp")["unmatched"][0],
              (nlohmann::json{{"name", "convolution.out #3"}, {"value", 1.03223}}));
    EXPECT_EQ(profile("/real/msprof_op_summary.csv")["unmatched"][0]["name"], "matmul_kernel");
}

} // namespace
} // namespace netlens::test
