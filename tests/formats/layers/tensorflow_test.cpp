#include "tests/formats/layers/support.h"
#include "tests/support/archives.h"

namespace netlens::test {
namespace {

std::string tfConstant(std::string_view name, std::string_view type, std::initializer_list<int> shape,
                       std::string_view values) {
    std::string dims;
    for (const int size : shape) dims += fmt::format("dim {{ size: {} }} ", size);
    return fmt::format("node {{ name: '{}' op: 'Const' attr {{ key: 'value' value {{ tensor {{ dtype: {} tensor_shape "
                       "{{ {} }} {} }} }} }} }}\n",
                       name, type, dims, values);
}

/// A graph of one operator on the input "x" and on constant integers.
std::shared_ptr<const Model> tfOperator(std::string_view op, const std::vector<std::vector<int>>& operands,
                                        std::string_view attributes) {
    std::string text = "node { name: 'x' op: 'Placeholder' }\n";
    std::string inputs = "input: 'x'";
    for (const std::vector<int>& numbers : operands) {
        const std::string name = fmt::format("c{}", &numbers - operands.data());
        std::string values;
        for (const int number : numbers) values += fmt::format("int_val: {} ", number);
        text += tfConstant(name, "DT_INT32", {static_cast<int>(numbers.size())}, values);
        inputs += fmt::format(" input: '{}'", name);
    }
    return loadBytes(text + fmt::format("node {{ name: 'y' op: '{}' {} {} }}", op, inputs, attributes));
}

std::string tfAttribute(std::string_view key, std::string_view value) {
    return fmt::format("attr {{ key: '{}' value {{ {} }} }} ", key, value);
}

TEST(TensorFlow, AFrozenGraphHasShapesFlopsAndASimpleView) {
    const auto model = loadData("tensorflow/cnn_frozen.pb");
    EXPECT_THAT(model->warnings, IsEmpty());
    EXPECT_THAT(nodesWithOp(*model, "Identity"), IsEmpty());
    EXPECT_EQ(outputTypeOf(*model), "float32[batch,5]");
    EXPECT_EQ(costOf(*inferred(*model, {"float32[1,12,12,3]"})).flops, 2U * (12 * 12 * 4 * 27 + 6 * 6 * 6 * 36 + 15));
    EXPECT_EQ(simpleTitlesOf("tensorflow/cnn_frozen.pb"),
              "Conv+BatchNorm+ReLU6 Conv+BatchNorm+ReLU6 MaxPool Mean Split Sigmoid Mul Linear Softmax");
    const auto conv = firstOperation<ops::Convolution>(*model, "Conv2D");
    EXPECT_TRUE(conv.channelsLast);
    EXPECT_EQ(conv.filter.shape, (ops::Sizes{4, 3, 3, 3}));
    EXPECT_THAT(conv.filter.order, ElementsAre(4, 3, 1, 2, 0, 0, 0));
}

TEST(TensorFlow, AConvolutionTakesInItsBias) {
    const std::string window = tfAttribute("strides", "list { i: [1, 2, 2, 1] }") + tfAttribute("padding", "s: 'SAME'");
    const auto model = loadBytes(
        "node { name: 'x' op: 'Placeholder' }" + tfConstant("w", "DT_FLOAT", {3, 3, 4, 2}, "") +
        tfConstant("b", "DT_FLOAT", {8}, "") + "node { name: 'c' op: 'DepthwiseConv2dNative' input: ['x', 'w'] " +
        window + "} node { name: 'a' op: 'BiasAdd' input: ['c', 'b'] } node { name: 'y' op: 'Relu' input: 'a' }");
    const auto sized = inferred(*model, {"float32[1,9,9,4]"});
    EXPECT_EQ(typeText(*sized, "y"), "float32[1,5,5,8]");
    EXPECT_EQ(costOf(*sized).flops, 2U * 5 * 5 * 8 * 9);
    EXPECT_EQ(boxTitles(*simpleView(sized)), "Conv+ReLU");
}

TEST(TensorFlow, OperatorsTakeTheirArgumentsFromConstants) {
    const auto result = [](std::string_view op, const std::vector<std::vector<int>>& operands,
                           const std::string& attributes = "") {
        return outputTypeOf(*tfOperator(op, operands, attributes), {"float32[2,6,8,4]"});
    };
    EXPECT_EQ(result("Mean", {{1, 2}}), "float32[2,4]");
    EXPECT_EQ(result("Sum", {{}}), "float32[2,6,8,4]");
    EXPECT_EQ(result("Pad", {{0, 0, 1, 2, 3, 4, 0, 0}}), "float32[2,9,15,4]");
    EXPECT_EQ(result("ResizeBilinear", {{3, 5}}), "float32[2,3,5,4]");
    EXPECT_EQ(result("Slice", {{0, 1, 2, 0}, {1, -1, 3, -1}}), "float32[1,5,3,4]");
    EXPECT_EQ(result("SpaceToBatchND", {{2, 2}, {1, 1, 0, 0}}), "float32[8,4,4,4]");
    EXPECT_EQ(result("DepthToSpace", {}, tfAttribute("block_size", "i: 2")), "float32[2,12,16,1]");
    // x[1, ..., None, ::-2]
    EXPECT_EQ(result("StridedSlice", {{1, 0, 0, 0}, {2, 0, 0, 0}, {1, 1, 1, -2}},
                     tfAttribute("shrink_axis_mask", "i: 1") + tfAttribute("ellipsis_mask", "i: 2") +
                         tfAttribute("new_axis_mask", "i: 4") + tfAttribute("begin_mask", "i: 8") +
                         tfAttribute("end_mask", "i: 8")),
              "float32[6,8,1,2]");
}

TEST(TensorFlow, AShortListOfElementsIsFilledOutButNeverExpanded) {
    const auto model =
        loadBytes(tfConstant("padded", "DT_INT8", {4}, "int_val: [1, -2]") + tfConstant("zeros", "DT_FLOAT", {2}, "") +
                  tfConstant("half", "DT_HALF", {2}, "half_val: 15360") +
                  tfConstant("huge", "DT_FLOAT", {1 << 30, 1 << 20}, "float_val: 7"));
    EXPECT_THAT(numbersOf(*model, "padded"), ElementsAre(1, -2, -2, -2));
    EXPECT_THAT(numbersOf(*model, "zeros"), ElementsAre(0, 0));
    EXPECT_THAT(numbersOf(*model, "half"), ElementsAre(1, 1));
    EXPECT_THAT(ElementReader(tensorNamed(*model, "huge")).numbers(1ULL << 40U, 1), ElementsAre(7));
    EXPECT_THAT(loadBytes(tfConstant("a", "DT_FLOAT", {1 << 30}, "float_val: [1, 2]"))->warnings,
                Contains(HasSubstr("does not fit")));
}

TEST(TensorFlow, FunctionsOpenInTheirCallers) {
    const auto model = loadData("tensorflow/functions.pb");
    EXPECT_EQ(firstNodeWithOp(*model, "PartitionedCall").kind, Node::Kind::Wrapper);
    EXPECT_EQ(firstNodeWithOp(*model, "StatelessCase").subgraphs.size(), 3U);
    EXPECT_THAT(std::string(model->graphs[firstNodeWithOp(*model, "StatelessWhile").subgraphs.at(0)].name),
                HasSubstr("cond"));
    EXPECT_THAT(std::string(model->graphs[firstNodeWithOp(*model, "StatelessIf").subgraphs.at(0)].name),
                HasSubstr("true"));
    EXPECT_EQ(typeText(*inferred(*model), "Softmax"), "float32[2,4]");
}

TEST(TensorFlow, CallsThatRecurseOrMultiplyAreShownClosed) {
    const auto function = [](int own, int called) {
        return fmt::format("function {{ signature {{ name: 'f{0}' }} node_def {{ name: 'a' op: 'f{1}' }} node_def {{ "
                           "name: 'b' op: 'f{1}' }} }}",
                           own, called);
    };
    const std::string call = "node { name: 'call' op: 'f0' } library {";
    EXPECT_THAT(loadBytes(call + function(0, 0) + "}")->warnings, Contains(HasSubstr("calls itself")));
    // A long attribute makes each copy dear, which keeps the test short.
    std::string library;
    for (int level = 0; level < 40; ++level) library += function(level, level + 1);
    library += "function { signature { name: 'f40' } node_def { name: 'a' op: 'Foo' " +
               tfAttribute("text", "s: '" + std::string(100'000, 'x') + "'") + "} }";
    EXPECT_THAT(loadBytes(call + library + "}")->warnings, Contains(HasSubstr("shown closed")));
}

TEST(TensorFlow, ALoopOfTheFirstKindIsACycleWhoseFlopsAreABound) {
    const auto model = inferred(*loadData("tensorflow/loop_v1.pbtxt"));
    EXPECT_EQ(nodesWithOp(*model, "NextIteration").size(), 2U);
    EXPECT_EQ(firstNodeWithOp(*model, "Abs").controlInputs.size(), 2U);
    EXPECT_EQ(typeText(*model, "y"), "float32[?,?]");
    EXPECT_EQ(costOf(*model).flopsFigure().bound, CostFigure::Bound::Lower);
}

TEST(TensorFlow, EachSignatureReadsItsOwnVariables) {
    const auto model = loadData("tensorflow/module_saved_model");
    EXPECT_THAT(model->warnings, IsEmpty());
    ASSERT_EQ(model->roots.size(), 2U);
    EXPECT_EQ(model->graphs[model->roots[1]].name, "embed");
    // Two variables have the name "kernel".
    const auto keyOfOperand = [&](std::string_view op) {
        const ValueId weight = firstNodeWithOp(*model, op).inputs.back().values.back();
        return attributeText(*model, model->tensors.at(model->values[weight].tensor).properties, "Key");
    };
    EXPECT_THAT(keyOfOperand("MatMul"), HasSubstr("heads/0/.ATTRIBUTES"));
    EXPECT_THAT(keyOfOperand("Einsum"), HasSubstr("heads/1/.ATTRIBUTES"));
    EXPECT_GT(countShapesLikeStored(*model), 5);
    EXPECT_EQ(simpleTitlesOf("tensorflow/v1_saved_model"), "Linear LeakyReLU Linear Sigmoid");
}

TEST(TensorFlow, ShapesPassThroughTheListsAndTheLoopOfAnLstm) {
    const auto path = corpusPath("more/public/tensorflow/tfnet_lstm");
    if (!path) GTEST_SKIP();
    const auto model = inferred(*loadFile(*path), {"float32[1,5,3]"});
    EXPECT_EQ(typeText(*model, model->graphs[0].outputs[0]), "float32[1,1]");
    // Five steps, one more that only tells the size of the state, and the head.
    EXPECT_EQ(costOf(*model).flops, 2U * (6 * 35 * 128 + 32));
}

TEST(TensorFlow, ASavedModelOpensZippedAndWithoutItsVariables) {
    ArchiveFiles files;
    for (const std::string name :
         {"saved_model.pb", "variables/variables.index", "variables/variables.data-00000-of-00001"})
        files.emplace_back("export/1/" + name, readData("tensorflow/v1_saved_model/" + name));
    EXPECT_EQ(numbersOf(*loadBytes(makeArchive(files)), "hidden/bias"),
              numbersOf(*loadData("tensorflow/v1_saved_model"), "hidden/bias"));
    const auto bare = loadBytes(files[0].second);
    EXPECT_THAT(bare->warnings, Contains(HasSubstr("variables/variables.index")));
    EXPECT_THAT(tensorNamed(*bare, "hidden/kernel").shape, ElementsAre(4, 5));
}

TEST(TensorFlow, ACheckpointJoinsThePiecesOfAVariable) {
    const auto model = loadData("tensorflow/sharded.ckpt-500.index");
    EXPECT_THAT(model->warnings, IsEmpty());
    EXPECT_EQ(model->tensors.size(), 5U);
    EXPECT_EQ(tensorNamed(*model, "embedding").data.readAll(),
              readData("tensorflow/sharded.ckpt-500.data-00000-of-00003"));
    EXPECT_THAT(loadBytes(readData("tensorflow/sharded.ckpt-500.index"))->warnings,
                Contains(HasSubstr("data-00001-of-00003")));
}

TEST(TensorFlow, OnlyAUsersOperatorCostsAWarning) {
    EXPECT_THAT(tfOperator("ZeroOut", {}, "")->warnings, ElementsAre(HasSubstr("ZeroOut is not known")));
    for (const char* own : {"MatrixInverse", "Eig", "UniformDequantize", "AnonymousSeedGenerator", "RiscAdd"})
        EXPECT_THAT(tfOperator(own, {}, "")->warnings, IsEmpty()) << own;
}

TEST(TensorFlow, WhatChangesAResultIsAnAttribute) {
    const auto model = tfOperator("PartitionedCall", {},
                                  tfAttribute("config_size", "i: 3") +
                                      tfAttribute("f", "func { name: 'g' " + tfAttribute("k", "i: 8") + "}"));
    EXPECT_EQ(attributeText(*model, model->nodes[0].attributes, "config_size"), "3");
    EXPECT_EQ(attributeText(*model, model->nodes[0].attributes, "f.k"), "8");
}

TEST(TensorFlow, TheOldSelectPicksRows) {
    const auto model = loadBytes("node { name: 'x' op: 'Placeholder' }" + tfConstant("c", "DT_BOOL", {2}, "") +
                                 "node { name: 'y' op: 'Select' input: ['c', 'x', 'x'] }");
    EXPECT_EQ(outputTypeOf(*model, {"float32[2,5]"}), "float32[2,5]");
}

TEST(TensorFlow, ACheckpointOfVersion1IsNamed) {
    // A block of one entry with an empty key, no places to search from, and no compression.
    const auto blockOf = [](const std::string& value) {
        return varint(0) + varint(0) + varint(value.size()) + value + std::string(5, '\0');
    };
    const std::string data = blockOf(delimitedField(1, delimitedField(1, delimitedField(1, "weights"))));
    const std::string index = blockOf(varint(0) + varint(data.size() - 1));
    std::string footer = varint(0) + varint(0) + varint(data.size()) + varint(index.size() - 1);
    footer.resize(40);
    EXPECT_EQ(refusalOf(data + index + footer + rawBytes<std::uint64_t>({0xDB4775248B80FB57})),
              "netlens does not read this format: TensorFlow checkpoint, version 1.");
}

/// As `dynamic_rnn` starts: one range gives the axes that put time first, and another the places of the steps.
TEST(TensorFlow, RangesThatOnlyArrangeATensorAreNoPositions) {
    const auto titlesWith = [](const std::string& more) {
        return boxTitles(*simpleView(loadBytes(
            "node { name: 'x' op: 'Placeholder' attr { key: 'dtype' value { type: DT_FLOAT } } }" +
            tfConstant("zero", "DT_INT32", {}, "int_val: 0") + tfConstant("one", "DT_INT32", {}, "int_val: 1") +
            tfConstant("two", "DT_INT32", {}, "int_val: 2") + tfConstant("three", "DT_INT32", {}, "int_val: 3") +
            tfConstant("swap", "DT_INT32", {2}, "int_val: [1, 0]") +
            "node { name: 'rest' op: 'Range' input: ['two', 'three', 'one'] }"
            "node { name: 'axes' op: 'ConcatV2' input: ['swap', 'rest', 'zero'] }"
            "node { name: 't' op: 'Transpose' input: ['x', 'axes'] }"
            "node { name: 'list' op: 'TensorArrayV3' input: 'three' }"
            "node { name: 'steps' op: 'Range' input: ['zero', 'three', 'one'] }"
            "node { name: 'y' op: 'TensorArrayScatterV3' input: ['list', 'steps', 't', 'list:1'] }" +
            more)));
    };
    EXPECT_EQ(titlesWith(""), "TensorArrayV3 TensorArrayScatterV3");
    EXPECT_THAT(titlesWith(tfConstant("table", "DT_FLOAT", {3, 2}, "float_val: 1") +
                           "node { name: 'rows' op: 'GatherV2' input: ['table', 'steps', 'zero'] }"),
                HasSubstr("Positions"));
}

} // namespace
} // namespace netlens::test
