#include "tests/formats/executorch/checks.h"
#include "tests/formats/executorch/writer.h"

#include <random>

namespace netlens::executorch {
namespace {

TEST(ExecuTorchDataflow, NamesArgumentsAndDropsOutArguments) {
    const auto model = sample("et021_cnn_constant_segment.pte");
    const Node& conv = firstNodeWithOp(*model, "aten::convolution");
    ASSERT_EQ(conv.inputs.size(), 3);
    EXPECT_EQ(conv.inputs[1].name, "weight");
    EXPECT_EQ(conv.backend, "portable");
    EXPECT_EQ(attributeText(*model, conv.attributes, "padding"), "[1, 1]");
    EXPECT_EQ(typeText(*model, outputOf(conv)), "float32[1,8,16,16]");

    const Node& pool = firstNodeWithOp(*model, "aten::max_pool2d_with_indices");
    EXPECT_THAT(sourcesOf(*model, pool), ElementsAre("aten::relu"));
    EXPECT_EQ(pool.outputs.at(1).name, "indices");
    EXPECT_EQ(typeText(*model, outputOf(pool, 1)), "int64[1,8,8,8]");
    EXPECT_THAT(sourcesOf(*model, firstNodeWithOp(*model, "aten::cat")),
                ElementsAre("aten::convolution", "aten::sigmoid"));
    EXPECT_THAT(model->warnings, IsEmpty());
}

TEST(ExecuTorchDataflow, ShowsBoundsAndComputedSizes) {
    const auto model = sample("et141_dynamic_shapes.pte");
    const Graph& graph = model->graphs[model->roots[0]];
    EXPECT_EQ(typeText(*model, graph.inputs[0]), "float32[≤4,≤10,≤8]");
    EXPECT_EQ(typeText(*model, graph.outputs[1]), "int");
    const Node& view = firstNodeWithOp(*model, "executorch_prim::et_view");
    EXPECT_THAT(sourcesOf(*model, view), ElementsAre("input_0", "executorch_prim::mul"));
    EXPECT_EQ(attributeText(*model, view.attributes, "size"), "[\"%9\", 8]");

    const auto unbounded = sample("et021_free_unbounded.pte");
    EXPECT_EQ(typeText(*unbounded, outputOf(firstNodeWithOp(*unbounded, "aten::relu"))), "float32[?,?]");
}

TEST(ExecuTorchDataflow, FollowsDimOrder) {
    const auto model = sample("et141_channels_last.pte");
    const Node& conv = firstNodeWithOp(*model, "aten::convolution");
    EXPECT_EQ(typeText(*model, outputOf(conv)), "float32[1,5,6,7] channels_last");
    EXPECT_THAT(weightOf(*model, conv, 1).strides, ElementsAre(18, 1, 6, 3));
}

TEST(ExecuTorchDataflow, GivesStackTracesAndStructure) {
    const auto model = sample("et110_stack_traces.pte");
    const Node& relu = firstNodeWithOp(*model, "aten::relu");
    EXPECT_EQ(attributeText(*model, relu.properties, "Instruction"), "2");
    EXPECT_EQ(*findAttribute(relu.properties, "Stack trace")->as<Str>(),
              "File \"torch/nn/modules/container.py\", line 253, in forward\n    input = module(input)\n"
              "File \"torch/nn/modules/activation.py\", line 143, in forward\n    return F.relu(input, "
              "inplace=self.inplace)");
    EXPECT_EQ(attributeText(*model, model->graphs[0].attributes, "Input structure"), "((input_0,), {})");
}

TEST(ExecuTorchDataflow, WritesBuffersBackInEveryRelease) {
    for (const auto& [file, name] : {std::pair("et141_transformer_named_buffers.pte", "layers.0.k_cache"),
                                     std::pair("et060_transformer_kv_cache.pte", "state_0")}) {
        const auto model = sample(file);
        const Signature& signature = model->graphs[0].signature;
        ASSERT_EQ(signature.inputs.size(), 6);
        ASSERT_EQ(signature.outputs.size(), 5);
        EXPECT_EQ(signature.inputs[0].kind, "buffer");
        EXPECT_EQ(signature.outputs[0].target, name);
        EXPECT_EQ(sourceOf(*model, signature.outputs[0].value), "aten::copy_");
        EXPECT_EQ(attributeText(*model, firstNodeWithOp(*model, "aten::index_put").attributes, "indices"),
                  "[None, None, \"input_1\"]");
        EXPECT_EQ(firstNodeWithOp(*model, "aten::split_with_sizes_copy").outputs.at(0).values.size(), 3);
    }
}

TEST(ExecuTorchDataflow, LinksAViewButNotScratchSpace) {
    Writer out;
    const int x = out.tensor({{2, 2}, 0});
    const int relu = out.tensor({{2, 2}, 16});
    const int view = out.tensor({{4}, 16});
    const int scratch = out.tensor({{3}, 0});
    const int result = out.tensor({{4}, 32});
    out.unary("aten::relu", x, relu);
    out.kernel("vendor::op", "out", {view, scratch, out.integer(INT64_MAX), result, result});
    const auto model = loadBytes(out.finish({x}, {result}));

    const Node& vendor = firstNodeWithOp(*model, "vendor::op");
    EXPECT_THAT(sourcesOf(*model, vendor), ElementsAre("view", "%3"));
    EXPECT_THAT(sourcesOf(*model, firstNodeWithOp(*model, "view")), ElementsAre("aten::relu"));
    EXPECT_EQ(attributeText(*model, vendor.attributes, "2"), "9223372036854775807");
    EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("vendor::op")));
}

TEST(ExecuTorchDataflow, AKernelThatChangesACacheComesBeforeItsReader) {
    Writer out;
    const int cache = out.planned();
    const int x = out.planned();
    const int dummy = out.planned();
    const int result = out.planned();
    out.kernel("llama::update_cache", "out", {x, cache, out.integer(0), dummy, dummy});
    out.unary("aten::relu", cache, result);
    const auto model = loadBytes(out.finish({x}, {result}));
    EXPECT_THAT(sourcesOf(*model, firstNodeWithOp(*model, "aten::relu")), ElementsAre("llama::update_cache"));
    EXPECT_EQ(model->graphs[0].signature.outputs[0].kind, "buffer_mutation");
}

TEST(ExecuTorchDataflow, AnUnknownInstructionCostsOneNode) {
    Writer out;
    const int x = out.planned();
    out.unknownInstruction();
    out.unary("aten::relu", x, out.planned());
    const auto model = loadBytes(out.finish({x}, {1}));
    EXPECT_THAT(opsOf(*model, 0), ElementsAre("Unknown", "relu"));
    EXPECT_EQ(model->warnings.size(), 1);
}

TEST(ExecuTorchControlFlow, NestsConds) {
    const auto model = sample("et141_cond.pte");
    EXPECT_THAT(opsOf(*model, 0), ElementsAre("sum", "gt", "tanh", "cond", "neg", "abs"));
    const Node& outer = model->nodes[model->graphs[0].nodes[3]];
    EXPECT_THAT(sourcesOf(*model, outer), ElementsAre("aten::gt"));
    EXPECT_THAT(opsOf(*model, outer.subgraphs.at(0)), ElementsAre("sum", "gt", "add", "cond"));
    EXPECT_THAT(opsOf(*model, outer.subgraphs.at(1)), ElementsAre("mm", "relu"));
    ASSERT_EQ(model->graphs[outer.subgraphs[1]].outputs.size(), 1);
    EXPECT_EQ(sourceOf(*model, model->graphs[outer.subgraphs[1]].outputs[0]), "aten::relu");
    EXPECT_THAT(sourcesOf(*model, firstNodeWithOp(*model, "aten::mm")), ElementsAre("aten::tanh", "input_1"));
    EXPECT_EQ(inputOf(firstNodeWithOp(*model, "aten::neg")), outputOf(outer));
}

TEST(ExecuTorchControlFlow, FoldsAMap) {
    const auto model = sample("et141_map_loop.pte");
    EXPECT_THAT(opsOf(*model, 0), ElementsAre("exp", "sym_size", "map_impl", "sub", "sum", "sqrt"));
    const Node& map = firstNodeWithOp(*model, "higher_order::map_impl");
    EXPECT_THAT(opsOf(*model, map.subgraphs.at(0)),
                ElementsAre("select_copy", "mul", "sigmoid", "add", "et_copy_index", "add", "eq"));
    EXPECT_THAT(sourcesOf(*model, firstNodeWithOp(*model, "aten::sum")), ElementsAre("higher_order::map_impl"));
}

TEST(ExecuTorchControlFlow, ALoopCarriesNothingOfTheLoopsWithin) {
    // A map in a cond in a map.
    const auto model = sample("nested_loops.pte");
    const std::vector<const Node*> maps = nodesWithOp(*model, "higher_order::map_impl");
    ASSERT_EQ(maps.size(), 2);
    for (const Node* map : maps) EXPECT_EQ(model->graphs[map->subgraphs.at(0)].inputs.size(), 2);
    EXPECT_EQ(model->graphs[maps[0]->graph].name, "true_graph");
    EXPECT_THAT(sourcesOf(*model, firstNodeWithOp(*model, "aten::exp")), ElementsAre("higher_order::map_impl"));
}

TEST(ExecuTorchControlFlow, AScanCarriesATensor) {
    Writer out;
    const int x = out.planned();
    const int carry = out.planned();
    const int next = out.planned();
    const int index = out.integer(0);
    const int done = out.boolean(false);
    out.kernel("aten::copy_", "", {carry, x, out.boolean(false), carry});
    out.unary("aten::relu", carry, next);
    out.kernel("aten::copy_", "", {carry, next, out.boolean(false), carry});
    out.kernel("executorch_prim::add", "Scalar", {index, out.integer(1), index});
    out.kernel("executorch_prim::eq", "Scalar", {index, out.integer(3), done});
    out.jumpFalse(done, 1);
    const auto model = loadBytes(out.finish({x}, {carry}));
    EXPECT_THAT(opsOf(*model, 0), ElementsAre("copy_", "scan"));
    EXPECT_THAT(sourcesOf(*model, firstNodeWithOp(*model, "aten::relu")), ElementsAre("aten::copy_"));
    EXPECT_EQ(sourceOf(*model, model->graphs[0].outputs[0]), "higher_order::scan");
}

TEST(ExecuTorchControlFlow, AnIfWithoutElseStaysAJumpWithAMerge) {
    Writer out;
    const int x = out.planned();
    const int condition = out.boolean(false);
    const int y = out.planned();
    out.unary("aten::relu", x, y);
    out.jumpFalse(condition, 3);
    out.unary("aten::sin", x, y);
    out.unary("aten::cos", y, out.planned());
    const auto model = loadBytes(out.finish({x, condition}, {3}));
    EXPECT_THAT(opsOf(*model, 0), ElementsAre("relu", "JumpFalse", "sin", "Merge", "cos"));
    EXPECT_THAT(sourcesOf(*model, firstNodeWithOp(*model, "Merge")), ElementsAre("aten::relu", "aten::sin"));
    EXPECT_THAT(sourcesOf(*model, firstNodeWithOp(*model, "aten::cos")), ElementsAre("Merge"));
    EXPECT_THAT(firstNodeWithOp(*model, "aten::sin").controlInputs, ElementsAre(1));
}

TEST(ExecuTorchControlFlow, AnotherKindOfLoopMergesWhatComesRound) {
    Writer out;
    const int x = out.planned();
    const int condition = out.boolean(false);
    const int y = out.planned();
    out.unary("aten::relu", x, y);
    out.unary("aten::sin", y, x);
    out.jumpFalse(condition, 0);
    const auto model = loadBytes(out.finish({x, condition}, {x}));
    EXPECT_THAT(opsOf(*model, 0), ElementsAre("Merge", "relu", "sin", "JumpFalse"));
    EXPECT_THAT(sourcesOf(*model, model->nodes[0]), ElementsAre("input_0", "aten::sin"));
}

bool isVisibleFrom(const Model& model, ValueId value, GraphId graph) {
    const NodeId producer = model.values[value].producer;
    if (producer == kNone || model.nodes[producer].graph == graph) return true;
    const NodeId owner = model.graphs[graph].owner;
    return owner != kNone && isVisibleFrom(model, value, model.nodes[owner].graph);
}

TEST(ExecuTorchControlFlow, AnyJumpsKeepEveryKernelAndEveryValueInScope) {
    std::mt19937 random(1);
    constexpr int kSteps = 9;
    for (int round = 0; round < 1500; ++round) {
        Writer out;
        const Writer::Slots tensors{out.planned(), out.planned(), out.planned(), out.tensor({{2, 2}, 16})};
        const int condition = out.boolean(false);
        const int never = out.boolean(false);
        const auto any = [&] { return tensors[random() % tensors.size()]; };
        std::size_t kernels = 0;
        for (int step = 0; step < kSteps; ++step) {
            switch (random() % 6) {
            case 0: out.jumpFalse(condition, random() % (kSteps + 1)); break;
            case 1: out.jumpFalse(never, random() % (kSteps + 1)); break;
            case 2: out.move(any(), any()); break;
            case 3: out.kernel("executorch_prim::eq", "Scalar", {never, never, condition}); break;
            default: out.unary("aten::relu", any(), any()); ++kernels;
            }
        }
        const auto model = loadBytes(out.finish({tensors[0], condition}, {any()}));
        ASSERT_EQ(model->roots.size(), 1);
        ASSERT_EQ(nodesWithOp(*model, "aten::relu").size(), kernels);
        for (const Node& node : model->nodes) {
            for (const Port& port : node.inputs) {
                for (const ValueId value : port.values) ASSERT_TRUE(isVisibleFrom(*model, value, node.graph)) << round;
            }
        }
        for (GraphId graph = 0; graph < model->graphs.size(); ++graph) {
            for (const ValueId value : model->graphs[graph].outputs)
                ASSERT_TRUE(isVisibleFrom(*model, value, graph)) << round;
        }
    }
}

/// If the lifetimes are too long, the exporter's reuse of memory shows as a collision.
void expectSoundPlan(const Model& model, const std::string& file) {
    for (const GraphId root : model.roots) {
        const MemoryPlan& plan = model.graphs[root].memoryPlan;
        for (const MemoryPlan::Block& a : plan.blocks) {
            ASSERT_LE(a.offset + a.size, plan.arenas.at(a.arena).size) << file;
            ASSERT_LE(a.firstStep, a.lastStep) << file;
            ASSERT_LT(a.lastStep, plan.steps.size()) << file;
            for (const MemoryPlan::Block& b : std::span(plan.blocks.data(), &a)) {
                const bool space = a.arena == b.arena && a.offset < b.offset + b.size && b.offset < a.offset + a.size;
                ASSERT_FALSE(space && a.firstStep <= b.lastStep && b.firstStep <= a.lastStep)
                    << file << ": " << model.values[a.value].name << " and " << model.values[b.value].name;
            }
        }
    }
}

TEST(ExecuTorchMemory, LiveTensorsNeverOverlap) {
    for (const char* file :
         {"et021_cnn_constant_segment.pte", "et060_transformer_kv_cache.pte", "et060_xnnpack_partial.pte",
          "et060_opaque_mps_delegate.pte", "et110_multi_method.pte", "et141_cond.pte", "et141_dynamic_shapes.pte",
          "et141_map_loop.pte", "nested_loops.pte", "et141_transformer_named_buffers.pte"}) {
        const auto model = sample(file);
        EXPECT_THAT(model->graphs[0].memoryPlan.blocks, testing::Not(IsEmpty())) << file;
        expectSoundPlan(*model, file);
    }
}

TEST(ExecuTorchMemory, AViewKeepsItsSourceAlive) {
    constexpr std::int64_t kFar = (std::int64_t{1} << 32) + 64;
    Writer out;
    const int x = out.tensor({{4}, 0});
    const int kept = out.tensor({{4}, kFar});
    const int other = out.tensor({{4}, 16});
    const int result = out.tensor({{2, 2}, 0});
    out.unary("aten::relu", x, kept);
    out.unary("aten::sin", x, other);
    out.unary("aten::cos", out.tensor({{2, 2}, kFar}), result);
    const auto model = loadBytes(out.finish({x}, {result}, kFar + 16));

    const MemoryPlan& plan = model->graphs[0].memoryPlan;
    std::vector<std::tuple<std::uint64_t, int, int>> blocks;
    for (const MemoryPlan::Block& block : plan.blocks)
        blocks.emplace_back(block.offset, block.firstStep, block.lastStep);
    EXPECT_THAT(blocks,
                ElementsAre(std::tuple(0, 0, 1), std::tuple(kFar, 0, 2), std::tuple(16, 1, 1), std::tuple(0, 2, 2)));
    const Value& view = model->values[outputOf(firstNodeWithOp(*model, "view"))];
    EXPECT_EQ(attributeText(*model, view.properties, "Offset"), std::to_string(kFar));
    EXPECT_EQ(attributeText(*model, view.properties, "Size"), "16 B");
    EXPECT_EQ(&model->nodes[plan.steps.at(2)], &firstNodeWithOp(*model, "aten::cos"));
}

TEST(ExecuTorchMemory, BuffersAndWhatALoopReadsLiveToTheEnd) {
    const auto lifeOf = [](const Model& model, ValueId value) {
        const auto& blocks = model.graphs[0].memoryPlan.blocks;
        const auto& block = blocks.at(std::ranges::find(blocks, value, &MemoryPlan::Block::value) - blocks.begin());
        return std::pair<std::size_t, std::size_t>(block.firstStep, block.lastStep);
    };
    const auto loop = sample("et141_map_loop.pte");
    EXPECT_THAT(lifeOf(*loop, outputOf(firstNodeWithOp(*loop, "aten::exp"))), testing::Pair(0, 9));
    const auto decoder = sample("et141_transformer_named_buffers.pte");
    EXPECT_THAT(lifeOf(*decoder, test::valueNamed(*decoder, "layers.0.v_cache")),
                testing::Pair(0, decoder->graphs[0].memoryPlan.steps.size() - 1));
}

TEST(ExecuTorchDataflow, AnEmptyTensorDoesNotTakeOverAnAddress) {
    const auto model = test::loadData("executorch/batch_norm_then_view.pte");
    const NodeId view = model->values[firstNodeWithOp(*model, "aten::_softmax").inputs[0].values[0]].producer;
    ASSERT_NE(view, kNone);
    const NodeId norm = model->values[model->nodes[view].inputs[0].values[0]].producer;
    EXPECT_THAT(std::string(model->operatorOf(model->nodes.at(norm)).name), testing::HasSubstr("batch_norm"));
}

TEST(ExecuTorchDataflow, TheExampleSizesOfOldReleasesAreNoBounds) {
    const auto model = test::loadData("executorch/et021_free_unbounded.pte");
    for (const Type& type : model->types) {
        for (const Dim& dim : type.shape.value_or(Shape())) EXPECT_EQ(dim.symbol, "");
    }
    EXPECT_EQ(model->typeOf(model->graphs[0].inputs.at(0)).shape->at(0), Dim());
}

} // namespace
} // namespace netlens::executorch
