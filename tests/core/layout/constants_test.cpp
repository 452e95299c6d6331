#include "core/analysis/tensor/small_values.h"
#include "core/io/inflate.h"
#include "core/layout/card.h"
#include "tests/formats/common/protobuf/wire_writer.h"
#include "tests/support/files.h"
#include "tests/support/layered_model.h"

#include <gmock/gmock.h>

namespace netlens::test {
namespace {

using testing::ElementsAre;

std::shared_ptr<const Hierarchy> hierarchyWithValues(const std::shared_ptr<const Model>& model) {
    Progress progress;
    return buildHierarchy(model, model->roots[0], {}, progress, cachedSmallTensors());
}

std::vector<std::string> weightRowsOf(const Hierarchy& hierarchy, std::string_view node) {
    std::vector<std::string> texts;
    for (const Card::Row& row : boxCard(hierarchy, elementNamed(hierarchy, node), {}).rows) {
        if (row.kind == Card::Row::Kind::Weight) texts.push_back(row.label + " " + row.text);
        EXPECT_EQ(row.showsValue, row.text.starts_with("= "));
    }
    return texts;
}

std::string smallText(Tensor tensor) {
    Model model;
    model.tensors.push_back(std::move(tensor));
    return describeSmallTensor(model, 0);
}

TEST(SmallConstants, AValueAndAShapeLookDifferent) {
    const auto hierarchy = hierarchyWithValues(loadBytes(
        "ir_version: 10 graph { initializer { name: 's' data_type: 1 dims: 4 float_data: [1, 1, 2, 2] }"
        "initializer { name: 'q' data_type: 1 float_data: 0.1 }"
        "initializer { name: 'long' data_type: 1 dims: 4 float_data: [0.1234567, 0.1234567, 0.1234567, 0.1234567] }"
        "node { name: 'resize' op_type: 'Resize' input: ['long', '', 's'] output: 'a' }"
        "node { name: 'quantize' op_type: 'QuantizeLinear' input: ['a', 'q'] output: 'b' } }"));
    EXPECT_THAT(weightRowsOf(*hierarchy, "resize"), ElementsAre("X ‹4›", "scales = [1, 1, 2, 2]"));
    EXPECT_THAT(weightRowsOf(*hierarchy, "quantize"), ElementsAre("y_scale = 0.1"));
}

TEST(SmallConstants, WhatALoopStartsWithIsNotTheValueInsideIt) {
    const auto hierarchy = hierarchyWithValues(loadBytes(
        "ir_version: 10 graph { initializer { name: 'zero' data_type: 1 float_data: 0 }"
        "node { op_type: 'Loop' input: ['', '', 'zero'] output: 'y' attribute { name: 'body' g {"
        "  input { name: 'i' } input { name: 'c' } input { name: 'total' } output { name: 'c' } output { name: 'next' }"
        "  node { name: 'add' op_type: 'Add' input: ['total', 'zero'] output: 'next' } } } } }"));
    EXPECT_THAT(weightRowsOf(*hierarchy, "add"), ElementsAre("A ‹scalar›", "B = 0"));
}

TEST(SmallConstants, AreNestedAndDequantized) {
    Tensor tensor{.dtype = dtypeNamed("int8"), .shape = {2, 1, 2}, .data = Bytes::owning("\1\2\3\4")};
    EXPECT_EQ(smallText(tensor), "[[[1, 2]], [[3, 4]]]");
    tensor.quantization = {.scale = 0.5, .zeroPoint = 1};
    EXPECT_EQ(smallText(tensor), "[[[0, 0.5]], [[1, 1.5]]]");
    EXPECT_EQ(smallText({.dtype = dtypeNamed("int8"), .shape = {0}, .data = Bytes::owning("")}), "[]");
    EXPECT_EQ(smallText({.dtype = dtypeNamed("int8"), .shape = {5}, .data = Bytes::owning("\1")}), "");
}

TEST(SmallConstants, NothingLargeIsReadOrDecoded) {
    int reads = 0;
    const auto counted = [&](std::size_t size) {
        return Bytes::deferred(size, [&reads, size] {
            ++reads;
            return std::string(size, '\7');
        });
    };
    EXPECT_EQ(smallText({.dtype = dtypeNamed("int8"), .shape = {13}, .data = counted(13)}), "");
    EXPECT_EQ(smallText({.dtype = dtypeNamed("int8"), .data = counted(1 << 20).slice(0, 1)}), "");
    EXPECT_EQ(
        smallText({.dtype = dtypeNamed("int8"), .data = Inflater(counted(9999)).stream(0, 1 << 20).from(999'999)}), "");
    EXPECT_EQ(reads, 0);
    EXPECT_EQ(smallText({.dtype = dtypeNamed("int8"), .data = counted(1)}), "7");
}

TEST(SmallConstants, ABoxKeepsItsTextWhenTheFileChanges) {
    const TemporaryFolder folder;
    folder.write("w.bin", rawBytes<float>({3}));
    const auto model = loadFile(folder.write(
        "m.pbtxt",
        "ir_version: 10 graph { initializer { name: 'w' data_type: 1 external_data { key: 'location' value: 'w.bin' } }"
        "node { name: 'neg' op_type: 'Neg' input: 'w' output: 'y' } }"));
    const auto before = hierarchyWithValues(model);
    EXPECT_THAT(weightRowsOf(*before, "neg"), ElementsAre("X = 3"));
    folder.write("w.bin", "");
    EXPECT_THAT(weightRowsOf(*before, "neg"), ElementsAre("X = 3"));
    EXPECT_THAT(weightRowsOf(*hierarchyWithValues(model), "neg"), ElementsAre("X ‹scalar›"));
}

} // namespace
} // namespace netlens::test
