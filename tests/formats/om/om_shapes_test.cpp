#include "tests/support/files.h"
#include "tests/support/inference.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>

namespace netlens::test {
namespace {

std::string describedOp(std::string_view name, std::string_view type, std::string_view dims, std::string_view layout) {
    const std::string desc = fmt::format("dtype: DT_FLOAT shape {{ dim: [{}] }} layout: '{}'", dims, layout);
    const std::string value = type == "Const" ? "attr { key: 'value' value { t { desc { " + desc + " } } } }" : "";
    return fmt::format("op {{ name: '{}' type: '{}' {} output_desc {{ {} }} }} ", name, type, value, desc);
}

/// An operator as the compiler first has it, with a blank descriptor.
std::string blankOp(std::string_view name, std::string_view type, std::string_view inputs,
                    const std::string& attributes = {}, std::string_view layout = "NCHW") {
    return fmt::format("op {{ name: '{}' type: '{}' input: [{}] {} output_desc {{ dtype: DT_FLOAT layout: '{}' }} }} ",
                       name, type, inputs, attributes, layout);
}

std::string intsAttr(std::string_view name, std::string_view numbers) {
    return fmt::format("attr {{ key: '{}' value {{ list {{ i: [{}] }} }} }} ", name, numbers);
}

std::string oneAttr(std::string_view name, std::string_view content) {
    return fmt::format("attr {{ key: '{}' value {{ {} }} }} ", name, content);
}

std::shared_ptr<const Model> loadDump(const std::string& ops) {
    return loadBytes("graph { name: 'g' " + ops + "}");
}

TEST(OmShapes, AreInferredForADumpFromBeforeCompiling) {
    const auto loaded = loadDump(
        describedOp("x", "Data", "1, 3, 32, 30", "NCHW") + describedOp("w", "Const", "8, 3, 3, 3", "NCHW") +
        blankOp("conv", "Conv2D", "'x:0', 'w:0'",
                intsAttr("strides", "1, 1, 2, 1") + intsAttr("pads", "1, 1, 0, 0") +
                    oneAttr("data_format", "s: 'NHWC'")) +
        blankOp("relu", "LeakyRelu", "'conv:0'") +
        blankOp("both", "ConcatD", "'conv:0', 'relu:0'", oneAttr("concat_dim", "i: 1")) +
        blankOp("pool", "Pooling", "'both:0'", intsAttr("window", "3, 3") + intsAttr("stride", "2, 2")) +
        blankOp("turned", "TransposeD", "'pool:0'", intsAttr("perm", "0, 2, 3, 1")) +
        blankOp("flat", "Flatten", "'turned:0'") + blankOp("half", "Cast", "'flat:0'", oneAttr("dst_type", "i: 1")));
    EXPECT_FALSE(loaded->typeOf(valueNamed(*loaded, "conv:0")).shape);
    const auto model = inferred(*loaded);
    EXPECT_EQ(typeText(*model, "conv:0"), "float32[1,8,16,28] NCHW");
    EXPECT_EQ(typeText(*model, "pool:0"), "float32[1,16,8,14] NCHW");
    EXPECT_EQ(typeText(*model, "half:0"), "float16[1,1792] NCHW");
    EXPECT_EQ(costOf(*model).flops, 2U * 8 * 16 * 28 * 27);
}

TEST(OmShapes, FollowTheDescriptorsOrderOfAxes) {
    const std::string same = oneAttr("padding", "s: 'SAME'") + intsAttr("strides", "1, 2, 2, 1");
    const auto model = inferred(
        *loadDump(describedOp("x", "Data", "1, 9, 9, 3", "NHWC") + describedOp("w", "Const", "3, 3, 3, 8", "HWCN") +
                  blankOp("conv", "Conv2D", "'x:0', 'w:0'", same, "NHWC") +
                  blankOp("pool", "MaxPool", "'conv:0'", same + intsAttr("ksize", "1, 2, 2, 1"), "NHWC")));
    EXPECT_EQ(typeText(*model, "pool:0"), "float32[1,3,3,8] NHWC");
}

TEST(OmShapes, AScalarAmongWorkedOutShapesStaysOne) {
    const auto model = loadDump(describedOp("x", "Data", "4", "ND") + describedOp("r", "Relu", "4", "ND") +
                                blankOp("sum", "ReduceSum", "'r:0'", {}, "ND"));
    EXPECT_EQ(typeText(*model, "sum:0"), "float32[]");
}

TEST(OmShapes, AreNotGuessedInABlockedLayout) {
    const auto model = inferred(
        *loadDump(describedOp("x", "Data", "1, 2, 4, 4, 16", "NC1HWC0") + blankOp("flat", "Flatten", "'x:0'")));
    EXPECT_FALSE(model->typeOf(valueNamed(*model, "flat:0")).shape);
    EXPECT_EQ(model->shapeLosses.at(0).cause, ShapeLoss::Cause::NoRule);
}

} // namespace
} // namespace netlens::test
