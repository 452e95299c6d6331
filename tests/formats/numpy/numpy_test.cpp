#include "core/analysis/tensor/element_reader.h"
#include "core/model/describe.h"
#include "tests/support/arrays.h"
#include "tests/support/comparing.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

namespace netlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> arraysIn(const Model& model) {
    std::vector<std::string> lines;
    for (const Tensor& tensor : model.tensors) lines.push_back(std::string(tensor.name) + " " + describeType(tensor));
    return lines;
}

TEST(Numpy, ReadsEitherByteOrderAndEitherOrderOfAxes) {
    const auto second = [](const char* file) {
        return ElementReader(loadData(file)->tensors.at(0)).numbers(1, 1).front();
    };
    EXPECT_EQ(second("numpy/big_endian.npy"), -1.0006957054138184);
    EXPECT_EQ(second("numpy/fortran.npy"), 0.4855056117302252);
    EXPECT_EQ(loadData("numpy/fortran.npy")->format, "numpy");
    EXPECT_EQ(loadData("numpy/scalar.npy")->tensors.at(0).elementCount(), 1U);
    EXPECT_EQ(loadData("numpy/empty.npy")->tensors.at(0).elementCount(), 0U);
}

TEST(Numpy, ParsesAHeaderAsAnyPythonWroteIt) {
    for (const char* header : {"{'descr': '<i2', 'fortran_order': False, 'shape': (2, 1), }",
                               R"({"shape":(2L,1L,),"fortran_order":True,"descr":"=i2"})"})
        EXPECT_THAT(arraysIn(*loadBytes(npyWithHeader(header, "abcd"))), ElementsAre("array int16[2,1]")) << header;
    const std::string record = R"({'descr': [('a]\'', '<i2', (1,)), ("b", [('c', '|O')])], 'shape': (3,)})";
    EXPECT_THAT(arraysIn(*loadBytes(npyWithHeader(record))), ElementsAre("array record[3]"));
    EXPECT_THAT(arraysIn(*loadData("numpy/objects.npy")), ElementsAre("array object[3]"));
}

TEST(Numpy, RefusesADamagedFileWithItsCause) {
    for (const char* header : {"", "{'descr': '<f4'}", "{'descr': '<f4', 'shape': (-1,)}", "{'descr': '<f4",
                               "{'descr': [(, 'shape': ()}", "{'descr': open('x'), 'shape': ()}"})
        EXPECT_EQ(refusalOf(npyWithHeader(header)), "The array's header is damaged.") << header;
    EXPECT_THAT(refusalOf(npyOf({1, 2}, "3")), HasSubstr("truncated"));
    EXPECT_THAT(refusalOf(std::string("\x93NUMPY\4\0\0\0\0\0", 12)), HasSubstr("Version 4"));
}

TEST(Numpy, MembersKeepTheirWholeNamesAndAreGroupedBySlashes) {
    const auto model = loadBytes(npzOf({{"/net/10/w", npyOf({1})}, {"/net/2/w", npyOf({1, 2})}}, Packing::Deflated));
    EXPECT_THAT(arraysIn(*model), ElementsAre("/net/2/w float32[2]", "/net/10/w float32[1]"));
    EXPECT_EQ(model->values.at(0).name, "/net/2/w");
    EXPECT_EQ(model->scopes.at(model->nodes.at(0).scope).path, "net");
}

TEST(Numpy, ADamagedMemberCostsAWarning) {
    const auto model = loadBytes(npzOf({{"good", npyOf({1})}, {"bad", "text that is no array"}}));
    EXPECT_THAT(arraysIn(*model), ElementsAre("good float32[1]"));
    EXPECT_THAT(model->warnings, ElementsAre("bad.npy is not shown. This is not a NumPy array."));
}

TEST(Numpy, AZippedModelOpensBeforeItsSampleInputs) {
    EXPECT_EQ(loadBytes(makeArchive({{"x.npy", npyOf({1})}, {"model.onnx", threeNodeModel()}}))->format, "onnx");
}

TEST(Numpy, WhatIsNotShownIsStillCompared) {
    const auto text = [](const char* content) { return npyWithHeader("{'descr': '|S2', 'shape': (1,)}", content); };
    EXPECT_TRUE(isCalledSame(loadBytes(text("ab")), text("ab")));
    EXPECT_FALSE(isCalledSame(loadBytes(text("ab")), text("ac")));
    EXPECT_FALSE(isCalledSame(loadBytes(npyOf({1}) + npyOf({2})), npyOf({1}) + npyOf({3})));
}

} // namespace
} // namespace netlens::test
