#include "tests/support/files.h"
#include "tests/support/simple_view.h"

#include <gtest/gtest.h>

namespace netlens::test {
namespace {

TEST(LiftingDamagedGraphs, ADequantizationWithoutInputsIsNoKnownFactor) {
    const auto model = loadBytes(R"(
        ir_version: 10
        opset_import { version: 21 }
        graph {
            node { op_type: "DequantizeLinear" output: "factor" }
            node { op_type: "Sigmoid" input: "x" output: "gate" }
            node { op_type: "Mul" input: "gate" input: "factor" output: "scaled" }
            node { op_type: "Mul" input: "scaled" input: "x" output: "y" }
            input { name: "x" type { tensor_type { elem_type: 1 shape { dim { dim_value: 4 } } } } }
            value_info { name: "factor" type { tensor_type { elem_type: 1 shape {} } } }
            output { name: "y" }
        })");
    const auto view = simpleView(model);
    EXPECT_EQ(countOfKind(*view, "silu"), 0U);
    EXPECT_EQ(countOfKind(*view, "sigmoid"), 1U);
    EXPECT_EQ(countOfKind(*view, "multiply"), 2U);
}

} // namespace
} // namespace netlens::test
