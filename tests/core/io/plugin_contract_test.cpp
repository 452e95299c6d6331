#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/survey.h"
#include "core/io/registry.h"
#include "core/model/block_encoding.h"
#include "core/model/describe.h"
#include "core/model/weights.h"
#include "tests/support/files.h"
#include "tests/support/single_format.h"

#include <gmock/gmock.h>

namespace netlens::test {
namespace {

/// A scale, and then four integers.
constexpr BlockEncoding kScaledBytes{"q8", 4, 5, [](const char* block, float* numbers) {
                                         for (int index = 0; index < 4; ++index)
                                             numbers[index] = static_cast<float>(block[0] * block[1 + index]);
                                     }};

/// A folder whose "Data/manifest" names a file of blocks.
class FolderFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override {
        return source.hasAt(0, "weights=") ? Match::Certain : Match::No;
    }
    [[nodiscard]] std::optional<std::string> entryOfFolder(LoadContext&) const override { return "Data/manifest"; }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        Tensor tensor{.name = "w", .shape = {2, 4}};
        setBlockData(tensor, kScaledBytes, context.requireSibling(source.head().substr(source.head().find('=') + 1)));
        builder.addTensor(std::move(tensor));
    }
};

class PluginContract : public testing::Test {
protected:
    std::shared_ptr<const Model> load(std::string_view relative) {
        return registryWithOnly<FolderFormat>().load(folder.path(relative), progress);
    }

    void SetUp() override {
        folder.write("model/Data/manifest", "weights=blocks");
        folder.write("model/blocks", "\2\1\2\3\4\3\1\2\3\4");
    }

    TemporaryFolder folder;
    Progress progress;
};

TEST_F(PluginContract, AModelMayBeAFolderAndReadsNothingOutsideIt) {
    EXPECT_EQ(load("model")->tensors.size(), 1U);
    folder.write("other/Data/manifest", "weights=../model/blocks");
    EXPECT_THAT([&] { load("other"); }, testing::ThrowsMessage<Error>(testing::HasSubstr("not in the model's folder")));
    folder.write("notes/blocks", "text");
    EXPECT_THAT([&] { load("notes"); }, testing::ThrowsMessage<Error>(testing::HasSubstr("holds no model")));
}

TEST_F(PluginContract, BlocksReadAsNumbersAndCountAsStored) {
    const std::shared_ptr<const Model> model = load("model");
    EXPECT_EQ(describeType(model->tensors[0]), "q8[2,4]");
    EXPECT_THAT(ElementReader(model->tensors[0]).numbers(3, 3), testing::ElementsAre(8, 3, 6));
    EXPECT_EQ(surveyTensors(*model, progress).at(0).statistics->max, 12);
    WeightCounter counter(*model);
    counter.addTensor(0);
    EXPECT_EQ(counter.totals().parameters, 8U);
    EXPECT_EQ(counter.totals().bytes, 10U);
}

} // namespace
} // namespace netlens::test
