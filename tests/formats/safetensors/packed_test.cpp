#include "core/analysis/tensor/element_reader.h"
#include "core/report/report.h"
#include "formats/safetensors/packed/bands.h"
#include "tests/support/files.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>

#include <numeric>

namespace netlens::test {
namespace {

class PackedScheme : public testing::TestWithParam<std::string> {};

TEST_P(PackedScheme, HasTheValuesThatItsOwnLibraryGives) {
    const std::string folder = "safetensors/" + GetParam();
    const auto model = loadData(folder);
    const auto expected = loadBytes(readData(folder + "/expected.safetensors"));
    EXPECT_THAT(model->warnings, testing::IsEmpty());
    EXPECT_EQ(listedTensors(*model).size(), expected->tensors.size());
    EXPECT_EQ(totalsOfModel(*model).parameters, totalsOfModel(*expected).parameters);
    const std::string file = readData(folder + "/model.safetensors");
    EXPECT_EQ(totalsOfModel(*model).bytes, file.size() - 8 - Bytes::owning(file).number<std::uint64_t>(0));
    for (const Tensor& wanted : expected->tensors) {
        const auto isWeight = [&](const Tensor& each) { return each.name == wanted.name && each.encodedSize; };
        const auto found = std::ranges::find_if(model->tensors, isWeight);
        ASSERT_NE(found, model->tensors.end()) << wanted.name;
        ASSERT_EQ(found->shape, wanted.shape) << wanted.name;
        // bitsandbytes multiplies its 8-bit codes by a rounded 1/127.
        const double slack = wanted.name == "int8.weight" ? 1e-6 : 0;
        for (const auto& [first, count] : {std::pair<std::size_t, std::size_t>(0, wanted.elementCount()), {77, 131}}) {
            EXPECT_THAT(ElementReader(*found).numbers(first, count),
                        testing::Pointwise(testing::DoubleNear(slack), ElementReader(wanted).numbers(first, count)))
                << wanted.name;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Safetensors, PackedScheme, testing::Values("gptq", "awq", "bitsandbytes", "float8", "mxfp4"),
                         [](const auto& scheme) { return scheme.param; });

TEST(PackedWeights, WithoutAKnownSchemeTheCountSaysThatItIsOfStoredElements) {
    const TemporaryFolder folder;
    folder.write("model.safetensors", readData("safetensors/awq/model.safetensors"));
    for (const char* config : {"{}", R"({"quantization_config": {"quant_method": "awq", "version": "gemv"}})",
                               R"({"quantization_config": {"quant_method": "gptq", "group_size": 32}})"}) {
        folder.write("config.json", config);
        const auto model = loadFile(folder.path());
        EXPECT_EQ(tensorNamed(*model, "fc.qweight").role, Tensor::Role::Parameter);
        EXPECT_THAT(summarize({*model}), testing::HasSubstr("256 stored elements")) << config;
    }
    EXPECT_THAT(summarize({*loadData("safetensors/awq")}), testing::Not(testing::HasSubstr("stored elements")));
}

TEST(PackedWeights, AReadMayCrossBandsAndMatrices) {
    constexpr std::int64_t kRows = 40;
    constexpr std::int64_t kColumns = 16384;
    int decoded = 0;
    const auto decode = [&](const safetensors::Band& band, float* numbers) {
        ++decoded;
        std::iota(numbers, numbers + band.rows * kColumns, (band.matrix * kRows + band.firstRow) * kColumns);
    };
    const ElementReader reader(
        safetensors::bandedTensor("test", {2, kRows, kColumns}, safetensors::makeBandCache(), decode)
            .value_or(Tensor()));
    for (const double edge : {32 * kColumns, kRows * kColumns})
        EXPECT_THAT(reader.numbers(edge - 1, 2), testing::ElementsAre(edge - 1, edge));
    EXPECT_EQ(decoded, 3);
}

} // namespace
} // namespace netlens::test
