#include "tests/formats/common/protobuf/wire_writer.h"
#include "tests/formats/executorch/writer.h"
#include "tests/formats/pytorch/script_support.h"
#include "tests/support/program.h"

#include <gmock/gmock.h>

namespace netlens::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define NETLENS_SANITIZED
#endif
#endif

// Caps on CPU time and memory. They are far above what these files need while the limits hold, and far below what they
// would need without. Memory is not capped under AddressSanitizer, which reserves terabytes, or on macOS, which cannot.
#if defined(__SANITIZE_ADDRESS__) || defined(NETLENS_SANITIZED) || defined(__APPLE__)
constexpr const char* kCaps = "ulimit -t 600";
#else
constexpr const char* kCaps = "ulimit -t 20; ulimit -d 1500000";
#endif

std::string repeatedText(std::string_view text, std::size_t count) {
    std::string all(text);
    while (all.size() < text.size() * count) all += all;
    all.resize(text.size() * count);
    return all;
}

std::string onnxNode(const std::string& op, const std::string& input, const std::string& output) {
    return delimitedField(1, input) + delimitedField(2, output) + delimitedField(4, op);
}

std::string onnxModel(const std::string& graph) {
    return numberField(1, 8) + delimitedField(7, graph);
}

/// A tensor over the storage "0". The sizes and strides are pickled integers.
std::string pickledView(const std::string& sizes, const std::string& strides, const std::string& type = "Float") {
    return fmt::format(
        "ctorch._utils\n_rebuild_tensor_v2\n((Vstorage\nctorch\n{}Storage\nV0\nVcpu\nI1\ntQI0\n({}t({}ttR", type, sizes,
        strides);
}

std::string checkpointOf(const std::string& entries, const std::string& storage = std::string(8, '\0')) {
    return makeArchive({{"m/data.pkl", "(" + entries + "d."}, {"m/data/0", storage}});
}

class Limits : public testing::Test {
protected:
    ProgramRun runCapped(const std::string& content, std::vector<std::string> arguments) {
        arguments.insert(arguments.begin() + 1, folder.write("model", content));
        return runLimitedNetlens(kCaps, std::move(arguments));
    }

    void expectRefusal(const std::string& content, const char* cause, std::vector<std::string> arguments = {"info"}) {
        const ProgramRun run = runCapped(content, std::move(arguments));
        EXPECT_EQ(run.status, 1) << run.err;
        EXPECT_THAT(run.err, HasSubstr(cause));
    }

    std::string outputOf(const std::string& content, std::vector<std::string> arguments) {
        const ProgramRun run = runCapped(content, std::move(arguments));
        EXPECT_EQ(run.status, 0) << run.err;
        return run.out;
    }

    TemporaryFolder folder;
};

TEST_F(Limits, DeepNestingIsRefusedOrCut) {
    constexpr std::size_t kLevels = 200'000;
    expectRefusal(R"({"graph_module": {"signature": )" + repeatedText("[", kLevels) + repeatedText("]", kLevels) + "}}",
                  "too deep");
    expectRefusal("ir_version: 8 graph {" + repeatedText("node { attribute { g {", kLevels), "which is the limit");
    std::string graph;
    for (int level = 0; level < 3000; ++level) graph = delimitedField(1, delimitedField(5, delimitedField(6, graph)));
    expectRefusal(onnxModel(graph), "which is the limit");

    const std::string lists = "Vdeep\n" + repeatedText("(", kLevels) + repeatedText("l", kLevels);
    EXPECT_THAT(outputOf(checkpointOf(lists), {"info", "--json"}), HasSubstr("nested too deeply"));
    expectRefusal(scriptArchive("class M(Module):\n  pass\n", lists), "levels deep");
}

TEST_F(Limits, ZipBombsAreRefused) {
    const std::string program = R"({"graph_module": {"signature": [)" + repeatedText("0,", 50'000'000) + "0]}}";
    const std::string bomb = makeArchive({{"serialized_exported_program.json", program}}, Packing::Deflated);
    expectRefusal(bomb, "expands to more than");
    expectRefusal(makeArchive({{"model.pt2", bomb}}, Packing::Deflated), "expands to more than");
    expectRefusal(makeArchive({{"data.pkl", repeatedText("]", 20'000'000)}}, Packing::Deflated),
                  "repeats its own parts");
}

TEST_F(Limits, PicklesThatShareTheirListsAreCutOrRefused) {
    std::string lists = "Vlaughs\n(Vha\nlp0\n";
    for (int level = 0; level < 8; ++level) lists += fmt::format("0({}lp0\n", repeatedText("g0\n", 20));
    EXPECT_LT(outputOf(checkpointOf(lists), {"info", "--json"}).size(), 1'000'000);

    ArchiveFiles package{{"p/.data/extern_modules", ""}};
    for (int index = 0; index < 100; ++index)
        package.emplace_back(fmt::format("p/{}.pkl", index), "(" + lists + repeatedText("I1\ng0\n", 100) + "d.");
    expectRefusal(makeArchive(package), "expands to more than");
}

TEST_F(Limits, AnInnerPickleThatManyObjectsLoadIsRefused) {
    const std::string inner = repeatedText("N0", 250'000);
    const std::string call = "ctorch.storage\n_load_from_bytes\np0\n0(B" +
                             rawBytes<std::size_t>({inner.size()}).substr(0, 4) + inner + "tp1\n0";
    expectRefusal(checkpointOf(call + "Vall\n(" + repeatedText("g0\ng1\nR", 100'000) + "l"), "repeats its own parts");
}

TEST_F(Limits, ALongNameThatManyTensorsTakeIsRefused) {
    const std::string argument = delimitedField(1, repeatedText("n", 1'000'000)) + repeatedText("\x5a\0"s, 500'000);
    expectRefusal(delimitedField(2, delimitedField(4, "Relu") + delimitedField(5, argument)), "repeats its own parts");
}

TEST_F(Limits, AFlatbufferThatSharesALongListIsRefused) {
    executorch::Writer out;
    const int x = out.planned();
    const int list = out.list(executorch::Writer::Slots(100'000, x));
    for (int step = 0; step < 20'000; ++step) out.kernel("aten::cat", "out", {list, x});
    expectRefusal(out.finish({x}, {x}), "repeats its own parts");
}

TEST_F(Limits, TorchScriptCallsThatDoubleAreRefused) {
    std::string source = "class M(Module):\n  def forward(self, x: Tensor):\n    return __torch__.f0(x)\n";
    for (int level = 0; level < 60; ++level)
        source += fmt::format("def f{0}(x):\n  return __torch__.f{1}(__torch__.f{1}(x))\n", level, level + 1);
    source += "def f60(x):\n  return torch.relu(x)\n";
    expectRefusal(scriptArchive(source), "steps");

    ArchiveFiles package{
        {"p/notes", ""}, {"p/.data/extern_modules", ""}, {"p/.data/ts_code/code/__torch__.py", source}};
    for (int index = 0; index < 200; ++index)
        package.emplace_back(fmt::format("p/.data/ts_code/{}/data.pkl", index), "c__torch__\nM\n)\x81(db.");
    expectRefusal(makeArchive(package), "repeats its own parts");
}

TEST_F(Limits, OnnxCallsThatDoubleAreShownClosed) {
    // An empty graph takes two bytes in the file, and hundreds in memory.
    const std::string graphs = delimitedField(5, repeatedText("\x5a\0"s, 1000));
    std::string model = onnxModel(delimitedField(1, onnxNode("f0", "x", "y")));
    for (int level = 0; level < 60; ++level) {
        const std::string call = delimitedField(7, onnxNode(fmt::format("f{}", level + 1), "", "") + graphs);
        model += delimitedField(25, delimitedField(1, fmt::format("f{}", level)) + repeatedText(call, 2));
    }
    EXPECT_THAT(outputOf(model, {"info"}), HasSubstr("some are shown closed"));
}

TEST_F(Limits, TensorsThatClaimMoreThanTheyStoreAreNeverExpanded) {
    const std::string billions = "I1000000000\nI1000000000\n";
    const std::string expanded = checkpointOf("Vw\n" + pickledView(billions, "I0\nI0\n"));
    EXPECT_THAT(outputOf(expanded, {"info", "--json", "--stats"}), HasSubstr(R"("zeros": 1000000000000000000,)"));
    expectRefusal(expanded, "stores only", {"tensor", "w", "-o", folder.path("w.npy")});

    const std::string sparse = "Vw\nctorch._utils\n_rebuild_sparse_tensor\n(ctorch\nsparse_coo\n(" +
                               pickledView("I1\nI99000000\n", "I0\nI0\n", "Long") + pickledView("I99000000\n", "I0\n") +
                               "(I5\ntttR";
    expectRefusal(checkpointOf(sparse), "stores only", {"tensor", "w"});
}

TEST_F(Limits, StatisticsOfManyOverlappingViewsStopAtALimit) {
    std::string views = pickledView("I16000\nI16000\n", "I1\nI1\n", "Byte") + "p0\n0";
    for (int index = 0; index < 2000; ++index) views += fmt::format("Vw{}\ng0\n", index);
    EXPECT_THAT(outputOf(checkpointOf(views, std::string(32'000, '\1')), {"info", "--stats"}),
                HasSubstr("which is the limit"));
}

TEST_F(Limits, AWideGraphStaysLinear) {
    constexpr int kWidth = 50'000;
    const std::string rank = repeatedText(delimitedField(1, numberField(1, 1)), kWidth);
    const std::string type = delimitedField(2, delimitedField(1, numberField(1, 1) + delimitedField(2, rank)));
    std::string graph = delimitedField(2, "wide") + delimitedField(11, delimitedField(1, "x") + type);
    std::string sum = delimitedField(4, "Sum");
    for (int index = 0; index < kWidth; ++index) {
        graph += delimitedField(1, delimitedField(1, "x") + onnxNode("MatMul", "x", std::to_string(index)));
        sum += delimitedField(1, std::to_string(index));
    }
    const std::string model = onnxModel(graph + delimitedField(1, sum));
    EXPECT_THAT(outputOf(model, {"info", "--infer"}), HasSubstr("MatMul"));
    outputOf(model, {"export", "-o", folder.path("out.json")});
    EXPECT_THAT(readFile(folder.path("out.json")), HasSubstr("Sum"));
}

TEST_F(Limits, APictureThatIsTooLargeIsRefused) {
    std::string chain;
    for (int index = 0; index < 500; ++index)
        chain += delimitedField(1, onnxNode("Relu", std::to_string(index), std::to_string(index + 1)));
    expectRefusal(onnxModel(chain), "smaller scale", {"export", "-o", folder.path("out.png"), "--scale", "100"});
}

} // namespace
} // namespace netlens::test
