#include "core/report/csv.h"
#include "core/report/report.h"
#include "core/report/tensor_text.h"
#include "core/report/text_table.h"
#include "tests/support/tensors.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <numeric>

namespace netlens {
namespace {

using nlohmann::json;
using testing::HasSubstr;

json dumpOf(const Report& report) {
    std::string text;
    writeJson(report, [&](std::string_view piece) { text += piece; });
    EXPECT_TRUE(std::ranges::all_of(text, [](char c) { return c == '\n' || c >= ' '; }));
    return json::parse(text);
}

/// One operator with a branch, and text that must stay text.
std::shared_ptr<const Model> awkwardModel() {
    ModelBuilder builder;
    builder.setFormat("test", "A test");
    builder.addSection("File", {{"Author", Str("\x1b[2J\"é\xff")}});
    const GraphId main = builder.addGraph("main");
    const GraphId branch = builder.addGraph("then");
    const ValueId x = builder.addValue("x", builder.addType({dtypeNamed("float32"), Shape{{-1, "s0"}, {8}, {}}}));
    const ValueId y = builder.addValue("y");
    const OperatorId op = builder.addOperator([](std::string_view) { return OperatorInfo{}; }, "ns::if", "out");
    builder.addNode(main,
                    {.name = "n",
                     .op = op,
                     .scope = builder.scopeAt("a.b", '.'),
                     .inputs = {{"self", {x, x}}},
                     .outputs = {{"result", {y}}},
                     .subgraphs = {branch},
                     .attributes = {{"eps", 1e-5F},
                                    {"limits", DatumList{-double{INFINITY}, double{NAN}, 2.0, Datum{}, INT64_MIN}}}});
    builder.graph(main).inputs = {x};
    builder.graph(main).outputs = {y};
    return std::move(builder).finish();
}

TEST(JsonDump, HasTheDocumentedForm) {
    const auto model = awkwardModel();
    const json dump = dumpOf({*model});
    EXPECT_EQ(dump["sections"][0]["properties"]["Author"], "\x1b[2J\"é\\xff");
    ASSERT_EQ(dump["graphs"].size(), 1);
    const json& graph = dump["graphs"][0];
    EXPECT_EQ(graph["values"], json::parse(R"({"x": {"dtype": "float32", "shape": ["s0", 8, -1]}, "y": {}})"));
    EXPECT_EQ(graph["signature"]["inputs"], json::parse(R"([{"kind": "user_input", "name": "x"}])"));
    const json& node = graph["nodes"][0];
    EXPECT_EQ(json::array({node["op"], node["overload"], node["group"], node["graphs"][0]["name"]}),
              json::array({"ns::if", "out", "a.b", "then"}));
    EXPECT_EQ(node["inputs"], json::parse(R"([{"name": "self", "values": ["x", "x"]}])"));
    EXPECT_EQ(node["attributes"].dump(), R"({"eps":1e-05,"limits":["-inf","nan",2.0,null,-9223372036854775808]})");
}

TEST(JsonDump, UnreadableTensorsCostOneWarningForEachCause) {
    const auto model = test::modelOf({test::makeTensor<float>("float32", {NAN, -INFINITY}),
                                      test::makeTensor<std::uint64_t>("uint64", {UINT64_MAX}),
                                      {.name = "a", .dtype = dtypeNamed("int8")},
                                      {.name = "b", .dtype = dtypeNamed("int8")}});
    Progress progress;
    const json dump = dumpOf({*model, surveyTensors(*model, progress)});
    EXPECT_TRUE(dump["tensors"][0]["mean"].is_null());
    EXPECT_EQ(dump["tensors"][0]["head"], json::array({"nan", "-inf"}));
    EXPECT_EQ(dump["tensors"][1]["max"].dump(), "18446744073709551615");
    EXPECT_FALSE(dump["tensors"][2].contains("min"));
    EXPECT_THAT(dump["warnings"].get<std::vector<std::string>>(), testing::ElementsAre(HasSubstr("“a” and 1 more")));
}

TEST(Summary, CannotSteerTheTerminal) {
    const auto model = awkwardModel();
    EXPECT_THAT(summarize({*model}),
                testing::AllOf(HasSubstr("Author  \\x1b[2J\"é\\xff\n"), HasSubstr("x  float32[s0,8,?]")));
}

TEST(Summary, ShowsALongSectionAndSaysWhatItLeavesOut) {
    ModelBuilder builder;
    Attributes counts;
    for (std::int64_t index = 1; index <= 253; ++index) counts.push_back({"op", index});
    builder.addSection("Operators", std::move(counts));
    builder.addGraph("main");
    const auto model = std::move(builder).finish();
    EXPECT_THAT(summarize({*model}), HasSubstr("  op  250\n  … and 3 more, which --json lists.\n"));
}

TEST(TextTable, AlignsByWidthInTheTerminal) {
    EXPECT_EQ(formatTable({{"模型", "1"}, {"é", "200"}}, 1), "  模型    1\n  é     200\n");
}

TEST(TensorText, ALargeTensorShowsItsEnds) {
    std::vector<std::int16_t> counting(2000);
    std::iota(counting.begin(), counting.end(), 0);
    EXPECT_EQ(describeElements(test::makeTensor("int16", counting, {2, 1000})),
              "[[   0,    1,    2, ...,  997,  998,  999],\n [1000, 1001, 1002, ..., 1997, 1998, 1999]]");
    Tensor deep = test::makeTensor("int16", counting, std::vector<std::int64_t>(60, 2));
    deep.strides.resize(60);
    EXPECT_LT(describeElements(deep).size(), 200'000);
}

TEST(Csv, CellsNeverBecomeFormulas) {
    const std::vector<std::string> cells{"=1+1", " @x", "-2+3", "-1e-05", "a,\"b\"", "x;=1", "\t=1\n", ""};
    EXPECT_EQ(csvLine(cells), "'=1+1,' @x,'-2+3,-1e-05,\"a,\"\"b\"\"\",\"x;=1\",\\x09=1\\x0a,\n");
}

} // namespace
} // namespace netlens
