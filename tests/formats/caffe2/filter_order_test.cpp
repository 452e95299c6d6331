#include "core/operations/rules.h"
#include "tests/support/files.h"
#include "tests/support/inference.h"

#include <gmock/gmock.h>

namespace netlens::test {
namespace {

TEST(Caffe2Rules, AChannelsLastFilterTellsTheOrderOfItsAxes) {
    // A 3 by 3 filter on three channels has the same shape in both orders, so only the order tells them apart.
    const std::string net = R"(op { type: "Conv" input: "x" input: "w" output: "y" arg { name: "order" s: "NHWC" } })";
    const auto model = inferred(*loadBytes(net), {"float32[1,9,9,3]", "float32[6,3,3,3]"});
    shapes::FactSource types(*model);
    const auto op = std::get<ops::Convolution>(ops::operationOf(ops::Call(types, model->nodes[0])).value());
    EXPECT_EQ(op.filter.shape, (ops::Sizes{6, 3, 3, 3}));
    EXPECT_THAT(op.filter.order, testing::ElementsAre(1, 4, 2, 3, 0, 0, 0));
}

} // namespace
} // namespace netlens::test
