#include "tests/formats/onnx/onnx_graph.h"
#include "tests/support/comparing.h"

#include <gmock/gmock.h>

namespace netlens::test {
namespace {

TEST(OnnxMissingOperands, ComparesAPowerOfAPowerThatHasNoExponent) {
    const auto withExponent = [](std::string_view exponent) {
        OnnxGraph graph;
        graph.input("x", {"3", "2"}).constant("e", "", exponent);
        return graph.node("Pow", "'x'", "p").node("Pow", "'p', 'e'", "y").raw("output { name: 'y' }").load();
    };
    const auto lines = [&](std::string_view a, std::string_view b) {
        return differenceLines(compared(withExponent(a), withExponent(b), compare::Level::Lifted));
    };
    EXPECT_THAT(lines("2", "2"), testing::IsEmpty());
    EXPECT_THAT(lines("2", "3"), testing::ElementsAre(testing::HasSubstr("exponent: 2 → 3")));
}

} // namespace
} // namespace netlens::test
