#include "core/analysis/tensor/content.h"
#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/heat_map.h"
#include "core/analysis/tensor/views.h"
#include "tests/support/files.h"
#include "tests/support/tensors.h"
#include "tests/support/weights.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

namespace netlens {
namespace {

using test::makeTensor;
using test::numbersOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Indices = std::vector<std::int64_t>;

/// The content of the first tensor; the others are its parts.
TensorContent contentOf(const std::vector<Tensor>& tensors, Reading reading = Reading::Stored) {
    Progress progress;
    return {*test::modelOf(tensors), 0, reading, progress};
}

Tensor dequantizedWith(Quantization quantization, const std::vector<float>& scales) {
    Tensor tensor = makeTensor<std::int8_t>("qint8", {1, 2, 3, 4, 5, 6}, {2, 3});
    tensor.quantization = quantization;
    return contentOf({tensor, makeTensor("float32", scales), makeTensor("int64", Indices{1, 2, 3})},
                     Reading::Dequantized)
        .elements();
}

TensorContent sparseContent(SparseParts::Layout layout, Indices shape, const Tensor& values, const Tensor& indices,
                            const Tensor& compressed = {}, Reading reading = Reading::Stored) {
    const Tensor tensor{.dtype = values.dtype, .shape = std::move(shape), .sparse = SparseParts{layout, 1, 2, 3}};
    return contentOf({tensor, values, indices, compressed}, reading);
}

TEST(TensorViews, DequantizingTakesScalesByTensorAxisOrGroup) {
    EXPECT_THAT(numbersOf(dequantizedWith({.scale = 0.5, .zeroPoint = 2}, {})), ElementsAre(-0.5, 0, 0.5, 1, 1.5, 2));
    EXPECT_THAT(numbersOf(dequantizedWith({.scales = 1, .axis = 0}, {1, 10})), ElementsAre(1, 2, 3, 40, 50, 60));
    EXPECT_THAT(numbersOf(dequantizedWith({.scales = 1, .groupSize = 2}, {1, 10, 100})),
                ElementsAre(1, 2, 30, 40, 500, 600));
    const Tensor byColumn = dequantizedWith({.scales = 1, .zeroPoints = 2, .axis = -1}, {1, 10, 100});
    EXPECT_THAT(numbersOf(byColumn), ElementsAre(0, 0, 0, 3, 30, 300));
    EXPECT_THAT(ElementReader(byColumn).numbers(2, 4), ElementsAre(0, 3, 30, 300));
    EXPECT_THAT(
        [] {
            dequantizedWith({.scales = 1, .axis = 1}, {1, 2});
        },
        ThrowsMessage<Error>(HasSubstr("quantization")));
}

TEST(TensorViews, OfATransposedTensorKeepItsStrides) {
    Tensor codes = makeTensor<std::int8_t>("qint8", {1, 4, 2, 5, 3, 6}, {2, 3});
    codes.strides = {1, 2};
    codes.quantization = {.scales = 1, .axis = -1};
    const Tensor real = contentOf({codes, makeTensor<float>("float32", {1, 10, 100})}, Reading::Dequantized).elements();
    EXPECT_THAT(numbersOf(real), ElementsAre(1, 20, 300, 4, 50, 600));
    EXPECT_EQ(real.strides, codes.strides);

    Tensor complex = makeTensor<float>("complex64", {1, 0, 3, 4, 0, 2, 0, -7}, {2, 2});
    complex.strides = {1, 2};
    EXPECT_THAT(numbersOf(magnitudes(complex)), ElementsAre(1, 2, 5, 7));
}

TEST(TensorViews, ASingleScaleIsRoundedAsPyTorchDoes) {
    const std::vector<double> numbers = numbersOf(dequantizedWith({.scale = 0.03}, {}));
    for (std::size_t i = 0; i < numbers.size(); ++i) EXPECT_EQ(numbers[i], 0.03F * static_cast<float>(i + 1));
}

TEST(TensorViews, AComplexTensorGivesItsPartsAndMagnitudes) {
    const Tensor tensor = makeTensor<float>("complex64", {3, -4, 0, 1, INFINITY, NAN}, {3});
    EXPECT_THAT(numbersOf(contentOf({tensor}, Reading::RealPart).elements()), ElementsAre(3, 0, INFINITY));
    EXPECT_THAT(numbersOf(contentOf({tensor}, Reading::ImaginaryPart).elements()),
                ElementsAre(-4, 1, testing::IsNan()));
    EXPECT_THAT(numbersOf(contentOf({tensor}).realElements()), ElementsAre(5, 1, testing::IsNan()));
}

TEST(TensorViews, PairsOfFourBitFloatsDoubleTheLastDimension) {
    const Tensor unpacked = contentOf({makeTensor<std::uint8_t>("float4_e2m1fn_x2", {0x71, 0xD2}, {2, 1})}).elements();
    EXPECT_THAT(unpacked.shape, ElementsAre(2, 2));
    EXPECT_THAT(numbersOf(unpacked), ElementsAre(0.5, 6, 1, -3));
}

TEST(TensorViews, ASliceAndAWindowPickTheirElements) {
    std::vector<float> counting(24);
    std::iota(counting.begin(), counting.end(), 0);
    const Tensor matrix = matrixOf(makeTensor("float32", counting, {2, 3, 4}), {2, 0, {0, 1, 0}});
    EXPECT_THAT(numbersOf(matrix), ElementsAre(4, 16, 5, 17, 6, 18, 7, 19));
    EXPECT_THAT(numbersOf(windowOf(matrix, 2, 1, 2, 1)), ElementsAre(18, 19));
    EXPECT_EQ(firstSlice(Indices{64, 32, 1, 1}), (Slice{0, 1, {0, 0, 0, 0}}));
    EXPECT_EQ(firstSlice(Indices{5}), (Slice{0, -1, {0}}));
}

TEST(Sparse, CoordinatesStoredTwiceAddUp) {
    const TensorContent content =
        sparseContent(SparseParts::Layout::Coo, {2, 3}, makeTensor<float>("float32", {1, NAN, 2}),
                      makeTensor("int64", Indices{1, 0, 1, 2, 0, 2}, {2, 3}));
    EXPECT_THAT(numbersOf(content.elements()), ElementsAre(testing::IsNan(), 0, 0, 0, 0, 3));
    Progress progress;
    const Statistics found = content.statistics(progress);
    EXPECT_EQ(std::tuple(found.count, found.zeros.count, found.zeros.first, found.nan.first), std::tuple(6, 4, 1, 0));
    EXPECT_DOUBLE_EQ(found.deviation(), 1.2);
    EXPECT_THAT(content.histogram(found, 2, progress).counts, ElementsAre(4, 1));
}

TEST(Sparse, CompressedLayoutsReadAsDenseAndBadIndicesAreRefused) {
    using enum SparseParts::Layout;
    const auto dense = [](SparseParts::Layout layout, const Indices& shape, const Indices& valueShape,
                          const Indices& plain, const Indices& starts) {
        return numbersOf(sparseContent(layout, shape, makeTensor<float>("float32", {1, 2, 3, 4}, valueShape),
                                       makeTensor("int64", plain), makeTensor("int64", starts))
                             .elements());
    };
    EXPECT_THAT(dense(Csr, {2, 3}, {4}, {0, 2, 1, 2}, {0, 2, 4}), ElementsAre(1, 0, 2, 0, 3, 4));
    EXPECT_THAT(dense(Csc, {3, 2}, {4}, {0, 2, 1, 2}, {0, 2, 4}), ElementsAre(1, 0, 0, 3, 2, 4));
    EXPECT_THAT(dense(Bsr, {2, 4}, {1, 2, 2}, {1}, {0, 1}), ElementsAre(0, 0, 1, 2, 0, 0, 3, 4));
    EXPECT_THAT(dense(Bsc, {2, 4}, {1, 2, 2}, {0}, {0, 1, 1}), ElementsAre(1, 2, 0, 0, 3, 4, 0, 0));
    EXPECT_THROW(dense(Csr, {2, 3}, {4}, {0, 3, 1, 2}, {0, 2, 4}), Error);
    EXPECT_THROW(dense(Csr, {2, 3}, {4}, {0, 2, 1, 2}, {0, 5, 4}), Error);
    EXPECT_THROW(dense(Bsr, {2, 4}, {4}, {1}, {0, 1}), Error);
}

TEST(Sparse, ComplexEntriesCanBeReadAsOnePart) {
    const TensorContent content =
        sparseContent(SparseParts::Layout::Coo, {3}, makeTensor<float>("complex64", {1, 2}, {1}),
                      makeTensor("int64", Indices{1}, {1, 1}), {}, Reading::ImaginaryPart);
    EXPECT_THAT(numbersOf(content.elements()), ElementsAre(0, 2, 0));
}

TEST(Sparse, AHugeShapeCostsOnlyItsEntries) {
    const TensorContent content =
        sparseContent(SparseParts::Layout::Coo, {1'000'000, 1'000'000}, makeTensor<float>("float32", {9}),
                      makeTensor("int64", Indices{5, 7}, {2, 1}));
    Progress progress;
    EXPECT_EQ(content.statistics(progress).zeros.count, 999'999'999'999U);
    EXPECT_THAT(ElementReader(content.elements()).numbers(5'000'006, 2), ElementsAre(0, 9));
    const test::TemporaryFolder folder;
    EXPECT_THAT([&] { content.saveNpy(folder.path("x.npy"), progress); }, ThrowsMessage<Error>(HasSubstr("claims")));
}

TEST(Npy, TypesThatNumpyLacksBecomeFloat32) {
    Tensor tensor = makeTensor<std::uint16_t>("bfloat16", {0x3F80, 0x4000, 0x4040, 0x4080}, {2, 2});
    tensor.strides = {1, 2};
    const test::TemporaryFolder folder;
    Progress progress;
    contentOf({tensor}).saveNpy(folder.path("x.npy"), progress);
    const std::string file = test::readFile(folder.path("x.npy"));
    EXPECT_EQ(file.substr(0, 10), std::string("\x93NUMPY\x01\x00\x76\x00", 10));
    EXPECT_THAT(file.substr(10, 118),
                testing::AllOf(testing::StartsWith("{'descr': '<f4', 'fortran_order': False, 'shape': (2,2,)}"),
                               testing::EndsWith(" \n")));
    EXPECT_EQ(file.substr(128), makeTensor<float>("float32", {1, 3, 2, 4}).data.readAll());
}

TEST(HeatMap, KeepsEachCellsMostExtremeElement) {
    std::vector<float> elements(35, 1);
    elements[8] = -9;
    elements[33] = NAN;
    elements[34] = 50;
    Progress progress;
    const HeatMap map = computeHeatMap(matrixOf(makeTensor("float32", elements, {5, 7}), {0, 1, {0, 0}}), 2, progress);
    EXPECT_THAT(map.cells, ElementsAre(-9, 1, 1, testing::IsNan()));
    EXPECT_THAT(map.positions, ElementsAre(8, 4, 21, 33));
    EXPECT_EQ(std::pair(map.low, map.high), std::pair(-9.0, 1.0));
}

} // namespace
} // namespace netlens
