// Graphs that resemble something that the simple view would merge, hide or mark, and are not that.

#include "tests/support/files.h"
#include "tests/support/queries.h"
#include "tests/support/simple_view.h"
#include "tests/support/torch_program.h"

#include <gtest/gtest.h>

namespace netlens::test {
namespace {

TEST(Lifting, CallsAnAttentionGroupedOrCachedOnlyIfItIs) {
    const auto titlesWith = [](std::string_view keys) {
        return boxTitles(*simpleView(torchProgram(fmt::format(R"(
            q = input 2 4 5 8
            {}
            y = scaled_dot_product_attention query=q key=k value=k
            return y)",
                                                              keys))));
    };
    EXPECT_EQ(titlesWith("k = input 2 2 5 8"), "Attention+grouped");
    EXPECT_EQ(titlesWith("one = input 1 4 5 8\nk = expand self=one size=[2,4,5,8]").find("grouped"), std::string::npos);
    EXPECT_EQ(titlesWith("a = input 2 4 5 4\nb = sin self=a\nk = cat tensors=[a,b] dim=-1"), "Sin Concat Attention");
}

TEST(Lifting, FindsNoActivationInArithmeticOnIntegers) {
    const auto view = simpleView(torchProgram(R"(
        x = ids 2 8
        a = add self=x other=3
        b = clamp self=a min=0 max=6
        c = mul self=x other=b
        y = div self=c other=6
        return y)"));
    EXPECT_EQ(countOfKind(*view, "hard_swish"), 0U);
}

TEST(Lifting, MatchesNoPatternAcrossAWrite) {
    auto model = std::make_shared<Model>(*torchProgram(R"(
        x = input 2 8
        a = exp self=x
        g = sigmoid self=a
        written = zero_ self=a
        y = mul self=a other=g
        return y)"));
    const auto nodeGiving = [&](std::string_view value) { return model->values[valueNamed(*model, value)].producer; };
    model->nodes.edit()[nodeGiving("y")].controlInputs = {nodeGiving("written")};
    EXPECT_EQ(countOfKind(*simpleView(model), "silu"), 0U);
}

/// An ONNX graph from `x`, of this element type and the shape [2, 2], to `y`.
std::shared_ptr<const Hierarchy> viewOfOnnx(int type, std::string_view nodes) {
    return simpleView(loadBytes(
        fmt::format("ir_version: 10 opset_import {{ version: 21 }} graph {{ input {{ name: 'x' type {{ tensor_type {{ "
                    "elem_type: {} "
                    "shape {{ dim {{ dim_value: 2 }} dim {{ dim_value: 2 }} }} }} }} }} output {{ name: 'y' }} {} }}",
                    type, nodes)));
}

TEST(Lifting, TakesNoArithmeticOnPixelsForPositions) {
    const auto view = viewOfOnnx(2, R"(
        initializer { name: 'one' data_type: 1 float_data: 1 } initializer { name: 'end' data_type: 1 float_data: 3 }
        node { op_type: 'Range' input: ['one', 'end', 'one'] output: 'r' }
        node { op_type: 'Cast' input: 'x' output: 'f' attribute { name: 'to' i: 1 } }
        node { op_type: 'Mul' input: ['f', 'r'] output: 'm' }
        node { op_type: 'Tanh' input: 'm' output: 't' } node { op_type: 'Exp' input: 't' output: 'y' })");
    EXPECT_EQ(countOfKind(*view, "tanh"), 1U);
}

TEST(Lifting, KeepsAQuantizationThatIsUndoneAlongAnotherAxis) {
    const auto view = viewOfOnnx(1, R"(
        initializer { name: 's' dims: 2 data_type: 1 float_data: [0.5, 2] }
        node { op_type: 'QuantizeLinear' input: ['x', 's'] output: 'q' attribute { name: 'axis' i: 0 } }
        node { op_type: 'DequantizeLinear' input: ['q', 's'] output: 'd' attribute { name: 'axis' i: 1 } }
        node { op_type: 'Exp' input: 'd' output: 'y' })");
    EXPECT_EQ(countOfKind(*view, "dequantize"), 1U);
}

} // namespace
} // namespace netlens::test
