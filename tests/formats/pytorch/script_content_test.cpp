#include "core/analysis/tensor/survey.h"
#include "tests/formats/pytorch/script_support.h"
#include "tests/support/comparing.h"
#include "tests/support/inference.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>

#include <random>

// That all of a TorchScript file's content is shown or compared.
namespace netlens::test::content {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

bool areSame(const std::string& a, const std::string& b) {
    return compared(loadBytes(a), loadBytes(b)).same();
}

/// The files of a model, in which each «a|b|c» is a place where one of several texts stands.
ArchiveFiles modelWithChoices() {
    const std::string longText(5000, 'x');
    const std::string weight = "ctorch._utils\n_rebuild_tensor_v2\n((Vstorage\nctorch\nByteStorage\nV0\nVcpu\nI4\ntQ"
                               "I0\n(I2\nI2\nt(«I2\nI1|I1\nI2»\ntI00\n)tR";
    return {{"m/data.pkl", "c__torch__\nM\n)\x81(Vtraining\nI0«0|1»\nVw\n" + weight +
                               "Vgain\nF«1.5|1.25»\nVunread\n(Vcat\nV«dog|cow»\nlVblob\nC\x02z«b|c»"
                               "Vtext\nV" +
                               longText + "«a|b»\nVinner\nc__torch__\nN\n)\x81(Vtraining\nI0«0|1»\ndbdb."},
            {"m/data/0", "«a|z»bc«d|e»"},
            {"m/constants.pkl", ")."},
            {"m/version", "«4|3»\n"},
            {"m/extra/labels.txt", "«cat|dog»"},
            {"m/bytecode.pkl", "(I«8|9»\nt."},
            {"m/code/__torch__/unused.py", "def helper(x: Tensor):\n  return torch.add(x, «1|2»)\n"},
            {"m/code/__torch__.py", R"(class M(Module):
  __parameters__ = ["w", ]
  width : Final[int] = «4|5»
  def forward(self: __torch__.M, «x: Tensor, y: Tensor|y: Tensor, x: Tensor|x: Tensor, y: Optional[Tensor]»,
    steps: int«=3|=4|», tag: str="«a|b»") -> «__torch__.Out|__torch__.Other»:
    rate = «0.5|0.25»
    a = torch.«relu|tanh|relu_»(torch.«sub(x, y)|sub(y, x)|sub(x, x)|add(x, y)|sub(x, y, alpha=2)»)
    if self.training:
      b = torch.«dropout|feature_dropout»(a, rate, True)
    else:
      b = torch.div(a, self.gain)
    for i in range(«steps|7»):
      b = torch.mm(b, «self.w|b»)
    if torch.«gt|lt»(steps, «2|1»):
      c = «1|2|1.»
    else:
      c = 0
    if torch.eq(tag, ")" + longText + R"(«a|b»"):
      ops.prim.RaiseException("«bad|worse»", "builtins.«ValueError|KeyError»")
    d = ops.custom.«mix|blend»(«[[a, b], [a]]|[[a], [b, a]]», c, «None|0»)
    e = torch.randint(5, [2]«|, dtype=None»)
    return «({"p": d, "q": e}, a)|({"q": d, "p": e}, a)|({"p": d, "q": e}, [a])|({"p": d, "q": e}, a, None)»
class N(Module):
  def never_called(self: __torch__.N, x: Tensor) -> Tensor:
    return torch.«neg|abs»(x)
class Out(NamedTuple):
  «maps|parts» : Dict[str, Tensor]
  rest : Tensor
class Other(NamedTuple):
  first : Dict[str, Tensor]
  rest : Tensor
)"}};
}

/// Fills each place with the text that `pick` chooses, given the place's number and how many texts it has.
std::string savedModel(const std::function<std::size_t(std::size_t, std::size_t)>& pick) {
    constexpr std::string_view kOpen = "«";
    constexpr std::string_view kClose = "»";
    ArchiveFiles files = modelWithChoices();
    std::size_t place = 0;
    for (auto& [name, text] : files) {
        for (std::size_t start = 0; (start = text.find(kOpen)) != std::string::npos;) {
            const std::size_t end = text.find(kClose);
            std::vector<std::string> choices(1);
            for (const char c : text.substr(start + kOpen.size(), end - start - kOpen.size())) {
                if (c == '|') {
                    choices.emplace_back();
                } else {
                    choices.back() += c;
                }
            }
            text.replace(start, end + kClose.size() - start, choices.at(pick(place++, choices.size())));
        }
    }
    return makeArchive(files);
}

TEST(ScriptContent, AnyOneEditIsNoticed) {
    for (const unsigned seed : {1, 2, 3}) {
        std::mt19937 random(seed);
        std::vector<std::size_t> picks;
        std::vector<std::size_t> counts;
        const std::string original = savedModel([&](std::size_t, std::size_t count) {
            counts.push_back(count);
            picks.push_back(random() % count);
            return picks.back();
        });
        ASSERT_TRUE(areSame(original, original)) << "seed " << seed;
        ASSERT_GT(picks.size(), 30);
        for (std::size_t edited = 0; edited < picks.size(); ++edited) {
            const std::size_t shift = 1 + random() % (counts[edited] - 1);
            const std::string changed = savedModel([&](std::size_t place, std::size_t count) {
                return (picks[place] + (place == edited ? shift : 0)) % count;
            });
            EXPECT_FALSE(areSame(original, changed)) << "seed " << seed << ", place " << edited;
        }
    }
}

TEST(ScriptContent, NamesOfVariablesDoNotMatter) {
    const auto model = [](std::string_view name) {
        return scriptArchive(fmt::format("class M(Module):\n  def forward(self, x: Tensor):\n    {0} = torch.relu(x)\n"
                                         "    if False:\n      {0} = torch.neg({0})\n    return torch.abs({0})\n",
                                         name));
    };
    EXPECT_TRUE(areSame(model("a"), model("b")));
}

TEST(ScriptContent, ShowsDefaultsAndHowResultsNest) {
    const auto model = loadBytes(savedModel([](std::size_t, std::size_t) { return 0; }));
    const Graph& graph = model->graphs[model->roots.at(0)];
    EXPECT_FALSE(graph.signature.inputs.at(0).defaultValue);
    EXPECT_EQ(describeDatum(*model, graph.signature.inputs.at(2).defaultValue.value()), "3");
    EXPECT_EQ(attributeText(*model, graph.attributes, "output_structure"), R"(({"p": *, "q": *}, *))");
    EXPECT_THAT(attributeText(*model, graph.attributes, "output_names"), HasSubstr("maps"));
}

TEST(ScriptContent, OperatorsOfOldFilesHaveTheirOldMeaning) {
    const auto linspace = loadData("shapes/models/old_linspace.pt");
    EXPECT_THAT(linspace->warnings, IsEmpty());
    EXPECT_EQ(typeText(*inferred(*linspace), "linspace"), "float32[100]");
    const auto typeIn = [](const std::string& version, std::string_view value) {
        ArchiveFiles files = unpackArchive(scriptArchive(
            "class M(Module):\n  def forward(self, x: Tensor):\n    return (torch.div(x, 2), torch.full([2], 1))\n"));
        files.emplace_back("version", version);
        return typeText(*inferred(*loadBytes(makeArchive(files)), {"int64[3]"}), value);
    };
    EXPECT_EQ(typeIn("3", "div"), "int64[3]");
    EXPECT_EQ(typeIn("4", "div"), "float32[3]");
    EXPECT_EQ(typeIn("4", "full"), "float32[2]");
    EXPECT_EQ(typeIn("5", "full"), "int64[2]");
}

TEST(ScriptContent, ATracedInputMayHaveNoElements) {
    const auto model = loadData("shapes/models/traced_input.pt");
    Progress progress;
    for (const TensorFindings& findings : surveyTensors(*model, progress)) EXPECT_EQ(findings.failure, "");
    EXPECT_EQ(costOf(*inferred(*model)).flops, 8U);
}

TEST(ScriptContent, AFlatbufferShowsDefaultsAnnotationsAndDebugHandles) {
    const auto model = loadData("mobile/annotated_bytecode_torch2.10.ff");
    EXPECT_EQ(propertyText(*model, "forward"), R"((x: Tensor, scale: float = 2.5, tag: str = cat) -> List[Tensor])");
    const Signature& signature = model->graphs[model->roots.at(0)].signature;
    EXPECT_FALSE(signature.inputs.at(0).defaultValue);
    EXPECT_EQ(describeDatum(*model, signature.inputs.at(1).defaultValue.value()), "2.5");
    EXPECT_EQ(propertyText(*model, "names"), "List[str]");
    EXPECT_EQ(propertyText(*model, "offsets"), "Dict[str, int]");
    EXPECT_NE(attributeText(*model, firstNodeWithOp(*model, "aten::relu").internals, "debug_handle"),
              attributeText(*model, firstNodeWithOp(*model, "aten::mul").internals, "debug_handle"));
    EXPECT_EQ(propertyText(*loadData("mobile/annotated_torch2.10.ff"), "mode"), "__torch__.Mode");
}

} // namespace
} // namespace netlens::test::content
