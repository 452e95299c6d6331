#include "core/model/builder.h"
#include "formats/pytorch/operators/catalog.h"
#include "tests/support/files.h"
#include "tests/support/inference.h"

#include <gtest/gtest.h>

// FLOPs that are counted from the shapes that a file stores, without inference.
namespace netlens::test {
namespace {

std::string onnxTensor(std::string_view field, std::string_view name, const std::vector<int>& shape) {
    std::string dims;
    for (const int size : shape) dims += fmt::format("dim {{ dim_value: {} }} ", size);
    return fmt::format(R"({} {{ name: "{}" type {{ tensor_type {{ elem_type: 1 shape {{ {} }} }} }} }} )", field, name,
                       dims);
}

std::uint64_t onnxFlops(std::string_view op, const std::vector<std::vector<int>>& inputs,
                        const std::vector<int>& output, std::string_view attribute = "") {
    std::string node = fmt::format(R"(node {{ op_type: "{}" output: "y" {} )", op, attribute);
    std::string values = onnxTensor("output", "y", output);
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        node += fmt::format(R"(input: "x{}" )", index);
        values += onnxTensor("input", fmt::format("x{}", index), inputs[index]);
    }
    return costOf(*loadBytes(fmt::format("ir_version: 8 graph {{ {} }} {} }}", node, values))).flops;
}

TEST(Flops, OfOnnxLayers) {
    EXPECT_EQ(onnxFlops("Conv", {{1, 4, 9, 9}, {6, 2, 3, 3}}, {1, 6, 7, 7}), 2U * 6 * 49 * 18);
    EXPECT_EQ(onnxFlops("ConvTranspose", {{1, 4, 5, 5}, {4, 6, 3, 3}}, {1, 6, 7, 7}), 2U * 4 * 25 * 54);
    EXPECT_EQ(onnxFlops("MatMul", {{7, 2, 3}, {3, 5}}, {7, 2, 5}), 2U * 70 * 3);
    EXPECT_EQ(onnxFlops("Gemm", {{2, 3}, {5, 3}}, {2, 5}, R"(attribute { name: "transB" i: 1 type: INT })"),
              2U * 10 * 3);
    EXPECT_EQ(onnxFlops("LSTM", {{4, 1, 6}, {2, 20, 6}, {2, 20, 5}}, {4, 2, 1, 5}), 2U * 4 * 2 * 20 * 11);
}

TEST(Flops, OfAnOmConvolutionLeaveOutThePaddingOfItsLayout) {
    const auto described = [](std::string_view layout, std::string_view dims, std::string_view format,
                              std::string_view original) {
        return fmt::format(R"(output_desc {{ dtype: DT_FLOAT16 layout: "{}" shape {{ dim: [{}] }}
            attr {{ key: "origin_format" value {{ s: "{}" }} }}
            attr {{ key: "origin_shape" value {{ list {{ i: [{}] }} }} }} }})",
                           layout, dims, format, original);
    };
    const auto model = loadBytes(fmt::format(R"(graph {{ name: "g"
        op {{ name: "x" type: "Data" {} }} op {{ name: "w" type: "Data" {} }}
        op {{ name: "conv" type: "Conv2D" input: "x:0" input: "w:0" {} }} }})",
                                             described("NC1HWC0", "1,1,28,28,16", "NHWC", "1,28,28,3"),
                                             described("FRACTAL_Z", "25,1,16,16", "HWCN", "5,5,3,8"),
                                             described("NC1HWC0", "1,1,14,14,16", "NHWC", "1,14,14,8")));
    EXPECT_EQ(costOf(*model).flops, 2U * 14 * 14 * 8 * 75);
}

TEST(Flops, OfAnXnnpackDelegateAreThoseOfThePortableKernels) {
    const Cost portable = costOf(*loadData("executorch/et021_cnn_inline_constants.pte"));
    const Cost delegated = costOf(*loadData("executorch/et141_xnnpack_int8.pte"));
    EXPECT_GT(portable.flops, 0U);
    EXPECT_EQ(delegated.flops, portable.flops);
    EXPECT_EQ(delegated.withoutFlops, 0U);
    EXPECT_EQ(costOf(*loadData("executorch/et060_opaque_mps_delegate.pte")).withoutFlops, 2U);
}

TEST(Flops, OfAnOperatorThatHidesItsWorkAreLeftOut) {
    for (const char* op : {"cortex_m::quantized_conv2d", "cadence::quantized_fully_connected", "prim::CallMethod",
                           "higher_order::auto_functionalized_v2"}) {
        ModelBuilder builder;
        builder.addNode(builder.addGraph("forward"), {.op = builder.addOperator(torch::operatorInfo, op)});
        EXPECT_EQ(costOf(*std::move(builder).finish()).withoutFlops, 1U) << op;
    }
}

} // namespace
} // namespace netlens::test
