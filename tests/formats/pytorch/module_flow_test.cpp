#include "core/layout/diagram.h"
#include "core/layout/graphviz/pool.h"
#include "tests/support/archives.h"
#include "tests/support/bytes.h"
#include "tests/support/comparing.h"
#include "tests/support/exercise.h"
#include "tests/support/files.h"
#include "tests/support/inference.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <random>
#include <set>

namespace netlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using ModuleEdges = std::set<std::pair<std::string, std::string>>;

std::shared_ptr<const Model> loadFlow(std::string_view name) {
    return loadData(fmt::format("checkpoint/flow/{}.pt", name));
}

nlohmann::json observedFlow(std::string_view name) {
    return nlohmann::json::parse(readData(fmt::format("checkpoint/flow/{}.json", name)));
}

ModuleEdges allEdges(const Model& model) {
    ModuleEdges edges;
    for (const Value& value : model.values) {
        if (value.producer == kNone) continue;
        for (const NodeId consumer : value.consumers)
            edges.emplace(model.nodes[value.producer].name, model.nodes[consumer].name);
    }
    return edges;
}

/// Expects the observed edges, and no other between the observed layers or what lies inside two of them.
void expectObservedEdges(const Model& model, const nlohmann::json& observed) {
    const auto layerOf = [&](const std::string& node) {
        for (std::string layer : observed["layers"]) {
            if (node == layer || node.starts_with(layer + '.') || node.starts_with(layer + '@')) return layer;
        }
        return std::string();
    };
    ModuleEdges between;
    for (const auto& [from, to] : allEdges(model)) {
        const std::pair edge(layerOf(from), layerOf(to));
        if (!edge.first.empty() && !edge.second.empty() && edge.first != edge.second) between.insert(edge);
    }
    EXPECT_EQ(between, observed["edges"].get<ModuleEdges>());
    for (const std::string layer : observed["layers"]) EXPECT_FALSE(nodeNamed(model, layer).outputs.empty()) << layer;
    EXPECT_THAT(model.warnings, IsEmpty());
}

// Pickles of protocol 2, for what PyTorch would not write.

/// `children` is names and modules in turn, and `attributes` likewise.
std::string pickledModule(std::string_view className, const std::string& children, const std::string& attributes = {}) {
    return fmt::format("ctorch.nn.modules.{}\n)\x81}}({}}}({}u{}ub", className, pickledText("_modules"), children,
                       attributes);
}

std::string checkpointOf(const std::string& pickled) {
    return makeArchive({{"archive/data.pkl", "\x80\2" + pickled + "."}, {"archive/version", "3\n"}});
}

std::string graphModuleWith(std::string_view body) {
    return checkpointOf(fmt::format("ctorch.fx.graph_module\nreduce_graph_module\n(}}({}}}({}{}u{}{}utR",
                                    pickledText("_modules"), pickledText("act"), pickledModule("activation\nReLU", {}),
                                    pickledText("_code"), pickledText(fmt::format("def forward(self, x):\n{}", body))));
}

TEST(ModuleFlow, HasTheEdgesThatRunningShows) {
    for (const char* name : {"images", "words", "traced", "transformer", "routed"}) {
        SCOPED_TRACE(name);
        expectObservedEdges(*loadFlow(name), observedFlow(name));
    }
}

TEST(ModuleFlow, GoesThroughACallThatWritesInPlace) {
    const auto model = loadBytes(graphModuleWith(" y = x.exp()\n w = y.add_(x)\n z = self.act(y)\n return z"));
    EXPECT_EQ(nodeNamed(*model, "act").inputs.at(0).values, nodeNamed(*model, "w").outputs.at(0).values);
}

TEST(ModuleFlow, HasTheEdgesOfTheCorpus) {
    if (!corpusPath("modules")) GTEST_SKIP();
    const std::string folder = corpusPath("modules").value_or("");
    for (const std::string name : {"sequential", "fx_graph_module", "yolov8"}) {
        SCOPED_TRACE(name);
        const std::string stem = fmt::format("{}/{}", folder, name);
        expectObservedEdges(*loadFile(stem + ".pt"), nlohmann::json::parse(readFile(stem + ".edges.json")));
    }
    EXPECT_THAT(allEdges(*loadFile(folder + "/unknown_forward.pt")), IsEmpty());
}

TEST(ModuleFlow, InfersTheShapesAndFlopsThatRunningShows) {
    for (const char* name : {"images", "words", "traced", "transformer"}) {
        SCOPED_TRACE(name);
        const nlohmann::json observed = observedFlow(name);
        const auto model = inferred(*loadFlow(name), observed["inputs"]);
        for (const auto& each : observed["types"].items())
            EXPECT_EQ(typeText(*model, nodeNamed(*model, each.key()).outputs.at(0).values.at(0)),
                      each.value().get<std::string>());
        std::vector<std::string> outputs;
        for (const ValueId output : model->graphs.front().outputs) outputs.push_back(typeText(*model, output));
        EXPECT_EQ(outputs, observed["outputs"].get<std::vector<std::string>>());
        EXPECT_EQ(costOf(*model).flops, observed["flops"]);
        EXPECT_EQ(costOf(*model).flopsFigure().bound, CostFigure::Bound::Exact);
        EXPECT_THAT(model->notice, IsEmpty());
    }
}

TEST(ModuleFlow, ShapesEndWhereTheForwardIsUnknown) {
    for (const auto& [name, input, known, unknown] : {std::array{"routed", "float32[1,3,4,4]", "model.0", "model.1"},
                                                      std::array{"same_name", "float32[1,1,4,4]", "0", "1"}}) {
        const auto model = inferred(*loadFlow(name), {input});
        EXPECT_TRUE(model->typeOf(nodeNamed(*model, known).outputs[0].values[0]).shape) << name;
        EXPECT_FALSE(model->typeOf(nodeNamed(*model, unknown).outputs[0].values[0]).shape) << name;
        EXPECT_EQ(costOf(*model).flopsFigure().bound, CostFigure::Bound::Lower) << name;
    }
}

TEST(ModuleFlow, ConnectsNothingInAModuleWhoseForwardIsUnknown) {
    const auto model = loadFlow("unknown");
    EXPECT_EQ(allEdges(*model), (ModuleEdges{{"body.0", "body.1"}}));
    EXPECT_THAT(model->graphs.front().inputs, IsEmpty());
    EXPECT_THAT(model->notice, HasSubstr("part of the dataflow"));
    std::vector<std::string_view> unknown;
    for (const Scope& scope : model->scopes) {
        if (scope.forwardUnknown) unknown.push_back(scope.className);
    }
    EXPECT_THAT(unknown, ElementsAre("Block", "Backwards"));
}

TEST(ModuleFlow, AModuleThatIsUsedAgainIsAnotherNodeWithTheSameWeights) {
    const auto model = inferred(*loadFlow("shared"), {"float32[1,2]"});
    EXPECT_EQ(allEdges(*model), (ModuleEdges{{"0.0", "0.1"}, {"0.1", "1"}, {"1", "2.0"}, {"2.0", "2.1"}}));
    EXPECT_EQ(costOf(*model).parameters, 6U);
    EXPECT_EQ(costOf(*model).flops, 3 * 8U);
    const auto traced = loadFlow("traced");
    EXPECT_EQ(attributeText(*traced, nodeNamed(*traced, "act@1").properties, "Another call of"), "act");
}

TEST(ModuleFlow, EndsForModulesThatHoldThemselvesOrDouble) {
    EXPECT_EQ(allEdges(*loadFlow("looped")), (ModuleEdges{{"0", "1"}}));
    std::string doubled = pickledModule("activation\nReLU", {});
    for (char level = 1; level <= 40; ++level) {
        doubled = pickledModule("container\nSequential",
                                fmt::format("{0}{1}q{3}{2}h{3}", pickledText("0"), doubled, pickledText("1"), level));
    }
    const auto model = loadBytes(checkpointOf(doubled));
    EXPECT_LT(model->nodes.size(), 30'000U);
    EXPECT_EQ(allEdges(*model).size(), model->nodes.size() - 1);
}

TEST(ModuleFlow, AnEmptySequentialPassesItsInputOn) {
    const std::string empty = pickledText("0") + pickledModule("container\nSequential", {});
    const auto model = inferred(*loadBytes(checkpointOf(pickledModule("container\nSequential", empty))), {"int8[3]"});
    EXPECT_EQ(typeText(*model, "0.output"), "int8[3]");
}

TEST(ModuleFlow, LayersThatRecordImpossibleSourcesAreNotConnected) {
    const auto layer = [](char number, char source) {
        return pickledText(std::to_string(number)) +
               pickledModule("activation\nReLU", {},
                             fmt::format("{}K{}{}K{}", pickledText("i"), number, pickledText("f"), source));
    };
    const auto model = loadBytes(checkpointOf(pickledModule("container\nSequential", layer(0, 1) + layer(1, 0))));
    EXPECT_THAT(allEdges(*model), IsEmpty());
    EXPECT_TRUE(model->scopes.at(0).forwardUnknown);
}

TEST(ModuleFlow, FollowsUpdatesInPlaceAndKeepsUnknownFunctions) {
    const auto model = loadBytes(graphModuleWith("  a: \"f32[2]\" = self.act(x);  x = None\n  a += 1\n"
                                                 "  b, c, = os.system('a;b', a)\n  b[0] = c\n  return b"));
    EXPECT_EQ(nodeNamed(*model, "a").op, firstNodeWithOp(*model, "aten::add").op);
    EXPECT_EQ(attributeText(*model, firstNodeWithOp(*model, "os.system").attributes, "0"), "a;b");
    EXPECT_EQ(model->values[model->graphs.front().outputs.at(0)].producer,
              &firstNodeWithOp(*model, "setitem") - model->nodes.data());
}

TEST(ModuleFlow, CodeThatCannotBeFollowedCostsOnlyItsEdges) {
    for (const char* body : {"  if x:\n    x = self.act(x)\n  return x", "  y = self.act(x)", "  y = (x\n  return y",
                             "  y = x + x * x\n  return y", "  = x\n  return", ""}) {
        const auto model = loadBytes(graphModuleWith(body));
        EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("cannot be followed"))) << body;
        EXPECT_THAT(nodeNamed(*model, "act").outputs, IsEmpty()) << body;
        EXPECT_TRUE(model->scopes.at(0).forwardUnknown) << body;
    }
}

TEST(ModuleFlow, DamagedCodeStillOpens) {
    const std::string body = "  a = getattr(self, 'act')(x);  x = None\n  b = a[(slice(None, 2, None), Ellipsis, a)]\n"
                             "  c, d = b.view(-1, a.size(0)).max(dim = 1)\n  e = -c\n  f = e ** 2\n  f[0] = d\n"
                             "  g = torch.cat([f, math_sqrt(e)], dim = a.shape)\n  return {'g': (g, self.act)}";
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
        std::string damaged = body;
        const std::size_t at = random() % body.size();
        const std::size_t length = random() % 8;
        const std::size_t from = random() % body.size();
        damaged.replace(at, length, body, from, random() % 8);
        EXPECT_EQ(exercise(graphModuleWith(damaged)), "") << damaged;
    }
}

TEST(ModuleFlow, ComparesTheCodeAndNotTheNodesThatFollowFromIt) {
    const std::string sum = graphModuleWith("  a = self.act(x)\n  b = a + x\n  return b");
    EXPECT_TRUE(isCalledSame(loadBytes(sum), sum));
    const auto product = loadBytes(graphModuleWith("  a = self.act(x)\n  b = a * x\n  return b"));
    EXPECT_THAT(differenceLines(compared(loadBytes(sum), product)), ElementsAre(HasSubstr("_code")));
}

TEST(ModuleFlow, AModelHasTheWeightsOfItsStateDict) {
    const compare::Comparison comparison = compared(loadFlow("images"), loadFlow("images_state"));
    EXPECT_EQ(comparison.identicalWeights, comparison.models[1]->tensors.size());
    for (const compare::Difference& difference : comparison.differences)
        EXPECT_EQ(difference.subject, compare::Difference::Subject::Nodes) << difference.name;
}

// ---- The picture

std::shared_ptr<const Hierarchy> hierarchyOfModules(const std::shared_ptr<const Model>& model) {
    Progress progress;
    return buildHierarchy(model, mainGraphOf(*model), {}, progress);
}

/// The text of each box that the first screen has.
std::vector<std::string> firstBoxes(const std::shared_ptr<const Model>& model, Expansion expansion = {}) {
    const auto hierarchy = hierarchyOfModules(model);
    const Folds folds = foldsFor(*hierarchy, expansion);
    std::vector<std::string> boxes;
    for (ElementId id = 0; id < folds.size(); id = folds[id] ? id + 1 : hierarchy->elements[id].end) {
        if (folds[id]) continue;
        const Card card = boxCard(*hierarchy, id, {.showWeights = false});
        std::string& text = boxes.emplace_back(card.title + " | " + card.detail);
        for (const Card::Row& row : card.rows) text += fmt::format(" | {} {}", row.label, row.text);
    }
    return boxes;
}

TEST(ModulePicture, ABoxHasOnlyTheAttributesThatDifferFromTheDefaults) {
    const auto model = loadFlow("images");
    const std::vector<std::string> boxes = firstBoxes(model, kExpandAll);
    EXPECT_THAT(boxes, testing::Contains("2 | MaxPool2d | kernel_size 3 | stride 1 | ceil_mode True"));
    EXPECT_THAT(boxes, testing::Contains("2 | BatchNorm2d | num_features 4"));
    EXPECT_EQ(attributeText(*model, nodeNamed(*model, "0.2").attributes, "momentum"), "0.1");
}

TEST(ModulePicture, AModuleInAFlowStartsClosedAndSaysThatItsForwardIsUnknown) {
    EXPECT_THAT(firstBoxes(loadFlow("routed")), testing::Contains(HasSubstr("1 | Block | forward unknown")));
    EXPECT_THAT(headingCard(*hierarchyOfModules(loadFlow("unknown")), 1).detail, HasSubstr("forward unknown"));
}

TEST(ModulePicture, WeightsAloneAreOneColumn) {
    LayoutRequest request{.hierarchy = hierarchyOfModules(loadFlow("images_state"))};
    request.folds = foldsFor(*request.hierarchy, kExpandAll);
    request.measure = [](std::string_view text, TextRole) { return 6.0F * static_cast<float>(text.size()); };
    Progress progress;
    const auto diagram = layOut(request, GraphvizPool::shared(), progress);
    int bottom = 0;
    for (ElementId id = 0; id < request.folds.size(); ++id) {
        if (request.folds[id]) continue;
        const Box box = diagram->boxOf(id);
        EXPECT_GT(box.y, bottom);
        bottom = box.bottom();
        EXPECT_EQ(box.x + box.right(), diagram->root().width) << "it is centred";
    }
}

TEST(ModulePicture, WeightsAloneAreInTheModelsOrderWithRepeatsFoldedAndSharesShown) {
    nlohmann::json header;
    std::size_t bytes = 0;
    const auto add = [&](const std::string& name, std::size_t size) {
        header[name] = {{"dtype", "U8"}, {"shape", {size}}, {"data_offsets", {bytes, bytes + size}}};
        bytes += size;
    };
    add("lm_head.weight", 15);
    add("model.embed_tokens.weight", 25);
    for (int layer = 0; layer < 12; ++layer) add(fmt::format("model.layers.{}.weight", layer), 5);
    const std::string file = safetensorsFile(header.dump(), std::string(bytes, '\0'));
    EXPECT_THAT(firstBoxes(loadBytes(file)),
                ElementsAre("embed_tokens |  |  25 B · 25%", "layers  ×12 |  | Modules: 12 60 params · 60 B · 60%",
                            "lm_head |  |  15 B · 15%"));
}

} // namespace
} // namespace netlens::test
