#include "core/layout/follow.h"
#include "core/layout/unit_text.h"
#include "tests/support/bytes.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"
#include "tests/support/queries.h"
#include "tests/support/simple_view.h"
#include "tests/support/torch_program.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>
#include <rapidcheck/gtest.h>

#include <set>

namespace netlens::test {
namespace {

ElementId elementGiving(const Hierarchy& view, std::string_view value) {
    return view.elementOfNode[view.model->values[valueNamed(*view.model, value)].producer];
}

NetId netNamed(const Hierarchy& view, std::string_view value) {
    return view.netOfValue[valueNamed(*view.model, value)];
}

TEST(Lifting, HidesNoOpsDeadCodeChecksAndSizes) {
    const auto view = simpleView(torchProgram(R"(
        x = input 2 8
        a = relu self=x
        b = clone self=a
        c = dropout input=b p=0.5 train=False
        d = to self=c dtype=6
        dead = exp self=d
        check = _assert_tensor_metadata a=d
        n = size self=x dim=0
        e = view self=d size=[n,2,4]
        y = tanh self=e
        return y)"));
    EXPECT_EQ(boxTitles(*view), "ReLU Tanh");
    EXPECT_EQ(view->elements[Hierarchy::kRoot].nodeCount, 9U);
    const ElementId reader = view->unitAround(elementGiving(*view, "y"));
    EXPECT_EQ(view->entering[reader].size(), 1U);
    EXPECT_TRUE(view->tagsIn[reader].empty());
    const ValueId marked = markedValue(*view, netNamed(*view, "a"), reader);
    ASSERT_EQ(marked, valueNamed(*view->model, "e"));
    EXPECT_EQ(nodesOfMark(*view, marked).size(), 4U);
}

TEST(Lifting, KeepsWhatChangesNumbersOrMayHaveAnEffect) {
    EXPECT_EQ(boxTitles(*simpleView(torchProgram(R"(
        x = input 2 8
        w = weight 2 8
        a = dropout input=x p=0.5 train=True
        b = to self=a dtype=5
        noise = randn_like self=w
        unused = custom::log self=b
        y = add self=b other=noise
        return y)"))),
              "Dropout Cast log randn_like Add");
}

TEST(Lifting, AChainOfConstantsIsAWeightOfEachModuleThatReadsIt) {
    const auto view = simpleView(torchProgram(R"(
        x = input 2 8
        w = weight 8 8
        a = t self=w
        b = mul self=a other=2
        h = mm self=x mat2=b @first
        y = mm self=h mat2=b @second
        return y)"));
    EXPECT_EQ(boxTitles(*view), "Linear Linear");
    for (const char* name : {"h", "y"}) {
        const ElementId box = view->unitAround(elementGiving(*view, name));
        EXPECT_EQ(view->elements[box].weights.parameters, 64U);
        const Card card = boxCard(*view, box, {});
        ASSERT_EQ(card.rows.size(), 1U);
        EXPECT_EQ(card.rows[0].value, valueNamed(*view->model, "w"));
    }
    EXPECT_EQ(view->elements[Hierarchy::kRoot].weights.parameters, 64U);
}

TEST(Lifting, AQuantizePairIsTheTypeOfAnEdgeOnlyIfItsScalesAgree) {
    const auto viewWith = [](const char* scale) {
        return simpleView(torchProgram(fmt::format(R"(
            x = input 2 8
            a = exp self=x
            q = quantized_decomposed::quantize_per_tensor input=a scale=0.25 zero_point=3 dtype=1
            d = quantized_decomposed::dequantize_per_tensor input=q scale={} zero_point=3 dtype=1
            y = tanh self=d
            return y)",
                                                   scale)));
    };
    const auto view = viewWith("0.25");
    EXPECT_EQ(boxTitles(*view), "Exp Tanh");
    const Lifting::EdgeType* type = edgeTypeOf(*view, netNamed(*view, "a"));
    ASSERT_NE(type, nullptr);
    EXPECT_EQ(type->scale, 0.25);
    EXPECT_EQ(type->zeroPoint, 3);
    EXPECT_EQ(netLabel(*view, netNamed(*view, "a")), "int8");
    EXPECT_EQ(boxTitles(*viewWith("0.5")), "Exp Quantize Dequantize Tanh");
}

TEST(Lifting, MaskArithmeticIsOneBoxAndPreprocessingIsNot) {
    const auto view = simpleView(torchProgram(R"(
        x = input 2 4 8 8
        padding = ids 8
        r = arange end=8
        column = unsqueeze self=r dim=1
        causal = le self=r other=column
        kept = ne self=padding other=0
        both = logical_and self=causal other=kept
        centred = sub self=x other=0.5
        a = scaled_dot_product_attention query=centred key=centred value=centred attn_mask=both
        y = scaled_dot_product_attention query=a key=a value=a attn_mask=both
        return y)"));
    EXPECT_EQ(boxTitles(*view), "Mask Sub Attention Attention");
    EXPECT_EQ(netName(*view, netNamed(*view, "both")), "mask");
}

TEST(Lifting, NamesTheBlocksOfAModelWithoutModules) {
    std::string text = "x0 = input 2 8 8\nw = weight 8 8\n";
    for (int layer = 0; layer < 3; ++layer) {
        text += fmt::format(R"(
            n = layer_norm input=x{0} normalized_shape=[8]
            q = linear input=n weight=w
            a = scaled_dot_product_attention query=q key=n value=n
            h = add self=x{0} other=a
            u = linear input=h weight=w
            g = gelu self=u
            d = linear input=g weight=w
            x{1} = add self=h other=d)",
                            layer, layer + 1);
    }
    const auto view = simpleView(torchProgram(text + "\nreturn x3"));
    std::string names;
    for (const Element& element : std::span(view->elements).subspan(1, 16)) {
        if (element.unfoldsWithOthers()) names += std::string(element.name) + ", ";
    }
    EXPECT_EQ(names, "Transformer block, Transformer block 0, Attention, MLP, Transformer block 1, Attention, ");
}

TEST(Lifting, TracesThroughHiddenNodesWithoutLightingTheUnitThatHoldsThem) {
    const auto view = simpleView(torchProgram(R"(
        x = input 2 8
        a = relu self=x
        shared = t self=a
        left = exp self=shared
        right = tanh self=shared
        return left right)"));
    const Trace trace = traceFrom(*view, elementGiving(*view, "right"));
    EXPECT_TRUE(trace.elements[elementGiving(*view, "shared")]);
    EXPECT_TRUE(trace.elements[elementGiving(*view, "a")]);
    EXPECT_FALSE(trace.elements[view->unitAround(elementGiving(*view, "left"))]);
    EXPECT_TRUE(traceFrom(*view, elementGiving(*view, "shared")).elements[elementGiving(*view, "right")]);
}

using Sources = std::set<ValueId>;

/// The inputs and weights whose elements a value depends on, by the stored edges.
Sources storedSources(const Model& model, ValueId result) {
    Sources sources;
    std::set<ValueId> seen;
    for (std::vector<ValueId> open{result}; !open.empty();) {
        const ValueId value = open.back();
        open.pop_back();
        const NodeId node = model.values[value].producer;
        if (node == kNone) sources.insert(value);
        if (node == kNone || !seen.insert(value).second || model.operatorOf(model.nodes[node]).name == "aten::size")
            continue;
        for (const Port& port : model.nodes[node].inputs)
            open.insert(open.end(), port.values.begin(), port.values.end());
    }
    return sources;
}

/// The same by what the simple view draws: its edges, its tags and the rows of its boxes.
Sources drawnSources(const Hierarchy& view, ElementId output) {
    Sources sources;
    std::set<ElementId> seen;
    for (std::vector<ElementId> open{output}; !open.empty();) {
        const ElementId box = view.unitAround(open.back());
        open.pop_back();
        if (!seen.insert(box).second) continue;
        if (view.elements[box].kind == Element::Kind::Input) sources.insert(view.elements[box].value);
        for (const Card::Row& row : boxCard(view, box, {}).rows) {
            if (row.value != kNone) sources.insert(row.value);
        }
        for (const IndexLists* lists : {&view.entering, &view.tagsIn}) {
            for (const NetId net : (*lists)[box]) open.push_back(view.nets[net].source);
        }
    }
    return sources;
}

/// `$a` and `$b` are earlier values, `$w` is a new weight, and `$` ends the name of each new value.
const std::vector<std::string> kStatements{
    "v$ = relu self=$a",
    "v$ = add self=$a other=$b",
    "v$ = clone self=$a",
    "v$ = t self=$a",
    "v$ = dropout input=$a p=0.5 train=False",
    "v$ = mm self=$a mat2=$b",
    "n$ = size self=$b dim=0\nv$ = view self=$a size=[n$,-1]",
    "c$ = _assert_tensor_metadata a=$b\nv$ = mul self=$a other=$w",
    "k$ = t self=$w\nv$ = mm self=$a mat2=k$",
    "v$ = sigmoid self=$a\nv$ = mul self=$a other=v$",
    "v$ = mm self=$a mat2=$b\nv$ = softmax self=v$ dim=-1\nv$ = mm self=v$ mat2=$a",
    R"(v$ = square self=$a
       v$ = mean self=v$ dim=[1] keepdim=True
       v$ = add self=v$ other=1e-6
       v$ = rsqrt self=v$
       v$ = mul self=$a other=v$)",
    "v$ = quantize_per_tensor self=$a scale=0.5 zero_point=0 dtype=13\nv$ = dequantize self=v$",
};

RC_GTEST_PROP(Lifting, KeepsWhichInputsAndWeightsEachOutputDependsOn, ()) {
    const auto below = [](std::size_t count) { return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, count)); };
    std::string text = "v0 = input 8 8\nv1 = input 8 8\nv2 = input 8 8\n";
    const std::size_t count = 4 + below(30);
    for (std::size_t index = 3; index < count; ++index) {
        std::string statement = kStatements[below(kStatements.size())];
        const auto earlier = [&] { return fmt::format("v{}", index - 1 - below(std::min<std::size_t>(index, 5))); };
        replaceAll(statement, "$a", earlier());
        replaceAll(statement, "$b", earlier());
        replaceAll(statement, "$w", "w$");
        replaceAll(statement, "$", std::to_string(index));
        text += fmt::format("w{} = weight 8 8\n{}\n", index, statement);
    }
    text += fmt::format("return v{} v{} v{}", count - 1, below(count), below(count));
    RC_LOG() << text;
    const auto view = simpleView(torchProgram(text));
    for (ElementId id = 0; id < view->elements.size(); ++id) {
        if (view->elements[id].kind == Element::Kind::Output)
            RC_ASSERT(drawnSources(*view, id) == storedSources(*view->model, view->elements[id].value));
    }
}

void expectEachNodeOnce(const Hierarchy& view, const std::string& name) {
    const Model& model = *view.model;
    std::vector<int> counts(model.nodes.size());
    for (ElementId id = 0; id < view.elements.size(); ++id) {
        const NodeId node = view.elements[id].node;
        if (node != kNone && view.elementOfNode[node] == id) ++counts[node];
    }
    for (NodeId node = 0; node < model.nodes.size(); ++node)
        ASSERT_EQ(counts[node], model.rootOf(node) == view.graph ? 1 : 0) << name << ": " << model.nodes[node].name;
}

TEST(Lifting, AccountsForEachNodeOnceAndKeepsTheParameters) {
    forEachModel([](const std::string& path, const std::shared_ptr<const Model>& model) {
        for (const GraphId graph : model->roots) {
            const auto view = simpleView(model, graph);
            expectEachNodeOnce(*view, path);
            Progress progress;
            const auto stored = buildHierarchy(model, graph, {}, progress);
            EXPECT_EQ(view->elements[0].nodeCount, stored->elements[0].nodeCount) << path;
            EXPECT_EQ(view->elements[0].weights.parameters, stored->elements[0].weights.parameters) << path;
        }
    });
    for (std::uint32_t seed = 0; seed < 40; ++seed)
        expectEachNodeOnce(*simpleView(randomModel(seed, 120)), std::to_string(seed));
}

TEST(Lifting, FindsTheLayersOfRealExports) {
    const auto bert = simpleView(loadData("torchscript/bert_traced_torch2.10.pt"));
    EXPECT_GT(countOfKind(*bert, "attention"), 0U) << boxTitles(*bert);
    EXPECT_EQ(countOfKind(*bert, "softmax"), 0U);
    const auto cached = simpleView(loadData("executorch/et060_transformer_kv_cache.pte"));
    EXPECT_GT(countOfKind(*cached, "attention"), 0U) << boxTitles(*cached);
    EXPECT_EQ(countOfKind(*cached, "softmax"), 0U);
    const std::string fused = boxTitles(*simpleView(loadData("executorch/et141_xnnpack_int8.pte")));
    EXPECT_NE(fused.find("Conv+ReLU"), std::string::npos) << fused;
}

TEST(Lifting, ShowsAnOperationThatDelegatesSplitAsParts) {
    const auto path = corpusPath("conversions/llama/xnnpack.pte");
    if (!path) GTEST_SKIP();
    const auto view = simpleView(loadFile(*path));
    EXPECT_NE(boxTitles(*view).find("RMSNorm+part 3 of 3"), std::string::npos) << boxTitles(*view);
    EXPECT_EQ(countOfKind(*view, "rotary_embedding"), 4U);
    for (const Net& net : view->nets) {
        for (const Net::Use& use : net.uses)
            EXPECT_TRUE(use.hidden || use.target > net.source) << netName(*view, &net - view->nets.data());
    }
}

TEST(Lifting, NamesABlockAfterAnAttentionThatDelegatesSplit) {
    const auto path = corpusPath("conversions/vit/xnnpack.pte");
    if (!path) GTEST_SKIP();
    const auto view = simpleView(loadFile(*path));
    const auto repeat = std::ranges::find(view->elements, Element::Kind::Repeat, &Element::kind);
    ASSERT_NE(repeat, view->elements.end());
    EXPECT_EQ(repeat->name, "Transformer block");
}

TEST(Lifting, GathersAScriptsArgumentChecks) {
    const auto path = corpusPath("public/pytorch/silero_vad_2025.jit");
    if (!path) GTEST_SKIP();
    const std::string titles = boxTitles(*simpleView(loadFile(*path)));
    EXPECT_TRUE(titles.starts_with("Sizes and checks Concat Pad Conv")) << titles;
}

TEST(Lifting, DrawsEachFormOfAModelWithFewBoxesAndAllItsAttentions) {
    if (!corpusPath("conversions")) GTEST_SKIP();
    for (const auto& [family, attentions] : {std::pair("llama", 2U), {"vit", 3U}, {"unet", 0U}}) {
        const auto pathOf = [name = family](std::string_view file) {
            return corpusPath(fmt::format("conversions/{}/{}", name, file));
        };
        const int layers = nlohmann::json::parse(readFile(pathOf("truth.json").value_or("")))["layers"];
        for (const std::string_view form : {"model.pt2", "core.pt2", "traced.pt", "legacy.onnx", "dynamo.onnx",
                                            "qdq.onnx", "portable.pte", "xnnpack.pte"}) {
            const std::optional<std::string> path = pathOf(form);
            if (!path) continue;
            const auto view = simpleView(loadFile(*path));
            expectEachNodeOnce(*view, *path);
            const Graph& graph = view->rootGraph();
            const bool isDelegated = form == "xnnpack.pte";
            EXPECT_LE(view->elements[0].boxCount + graph.inputs.size() + graph.outputs.size(),
                      layers * (isDelegated ? 3U : 2U))
                << *path;
            EXPECT_EQ(countOfKind(*view, "attention"), isDelegated ? 0 : attentions) << *path;
        }
    }
}

} // namespace
} // namespace netlens::test
