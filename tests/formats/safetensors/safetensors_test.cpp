#include "core/model/describe.h"
#include "tests/support/bytes.h"
#include "tests/support/files.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>

namespace netlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Safetensors, ReadsEveryDTypeAndTheMetadata) {
    const auto model = loadData("safetensors/dtypes.safetensors");
    EXPECT_EQ(model->format, "safetensors");
    for (const char* name : {"bfloat16", "float8_e4m3fn", "uint64", "bool", "complex64"}) {
        const Tensor& tensor = tensorNamed(*model, name);
        EXPECT_EQ(tensor.dtype.name, name);
        EXPECT_EQ(tensor.data.size(), tensor.byteCount());
    }
    EXPECT_EQ(tensorNamed(*model, "scalar").data.number<float>(0), 3);
    EXPECT_EQ(propertyText(*model, "note"), "größe");
}

TEST(Safetensors, OrdersLayersByNumberAndKeepsWhatItDoesNotKnow) {
    const std::string file = safetensorsFile(R"({"l.10.w": {"dtype": "U8", "shape": [1], "data_offsets": [0, 1]},
        "l.2.w": {"dtype": "Q9", "shape": [2], "data_offsets": [1, 3]}, "bad": {"shape": [-1]}}  )",
                                             "abc");
    const auto model = loadBytes(file);
    ASSERT_EQ(model->nodes.size(), 2U);
    EXPECT_EQ(model->nodes[0].name, "l.2");
    EXPECT_EQ(model->scopes.at(model->nodes[0].scope).path, "l");
    EXPECT_EQ(describeType(tensorNamed(*model, "l.2.w")), "Q9[2]");
    EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("bad")));
    for (std::size_t size = 10; size < file.size(); ++size) {
        EXPECT_THAT(refusalOf(file.substr(0, size)), HasSubstr("truncated"));
    }
}

TEST(Safetensors, AnIndexBringsInTheShardsThatAreBesideIt) {
    const auto whole = loadData("safetensors/sharded/model.safetensors.index.json");
    EXPECT_THAT(whole->warnings, testing::IsEmpty());
    EXPECT_EQ(describeType(tensorNamed(*whole, "model.embed_tokens.weight")), "bfloat16[32,8]");

    const TemporaryFolder folder;
    const auto copy = [&](const std::string& name) {
        return folder.write(name, readData("safetensors/sharded/" + name));
    };
    copy("model-00001-of-00002.safetensors");
    const auto part = loadFile(copy("model.safetensors.index.json"));
    EXPECT_THAT(part->warnings, ElementsAre(HasSubstr("model-00002-of-00002.safetensors")));
    EXPECT_LT(part->tensors.size(), whole->tensors.size());
    EXPECT_EQ(part->nodes.size(), whole->nodes.size());
}

TEST(Safetensors, AnIndexCannotLeadOutOfItsFolder) {
    const TemporaryFolder folder;
    folder.write("outside.safetensors", readData("safetensors/dtypes.safetensors"));
    const auto model = loadFile(folder.write("model/index.json", R"({"weight_map": {"a": "../outside.safetensors"}})"));
    EXPECT_TRUE(model->tensors.empty());
    EXPECT_EQ(model->warnings.size(), 1U);
}

} // namespace
} // namespace netlens::test
