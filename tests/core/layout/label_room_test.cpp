#include "core/layout/geometry/metrics.h"
#include "tests/support/diagrams.h"
#include "tests/support/graphs.h"

#include <gtest/gtest.h>

namespace netlens {
namespace {

TEST(LabelRoom, FollowsTheTextOfEachLineAmongValuesOfOneType) {
    test::GraphMaker maker;
    const ValueId ids = maker.input("ids");
    maker.builder().value(ids).type = maker.builder().addType({dtypeNamed("int64"), Shape{{1}, {64}}});
    const ValueId cast = maker.node("cast", {ids});
    const ValueId relu = maker.node("relu", {cast});
    maker.output(relu);
    const LayoutRequest request = test::requestFor(maker.finish());
    const Hierarchy& hierarchy = *request.hierarchy;
    const NetId withDType = hierarchy.netOfValue[cast];
    const NetId plain = hierarchy.netOfValue[relu];
    ASSERT_EQ(netLabel(hierarchy, withDType), "float32 1×64");
    ASSERT_EQ(netLabel(hierarchy, plain), "1×64");

    const TextMeasure measure = [](std::string_view text, TextRole) { return 10.0F * static_cast<float>(text.size()); };
    const Frames frames(hierarchy.elements.size());
    const Bundles bundles(hierarchy, request.folds);
    for (const NetId measuredFirst : {withDType, plain}) {
        LayoutMetrics metrics(hierarchy, request.style, measure, frames, bundles);
        EXPECT_GT(metrics.labelReach(measuredFirst), 0);
        EXPECT_EQ(metrics.labelReach(withDType) - metrics.labelReach(plain), measure("float32 ", TextRole::Detail));
    }
}

} // namespace
} // namespace netlens
