#include "core/analysis/tensor/element_reader.h"
#include "core/model/describe.h"
#include "core/report/report.h"
#include "tests/formats/gguf/gguf_writer.h"
#include "tests/support/comparing.h"
#include "tests/support/files.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>

namespace netlens::test {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Gguf, EachBlockTypeHasTheValuesThatTheGgufPackageGives) {
    const auto model = loadData("gguf/every_block.gguf");
    const auto expected = loadData("safetensors/last_blocks.safetensors");
    ASSERT_EQ(expected->tensors.size(), 21U);
    for (const Tensor& wanted : expected->tensors) {
        const ElementReader reader(tensorNamed(*model, wanted.name));
        EXPECT_EQ(reader.numbers(reader.count() - 256, 256), ElementReader(wanted).numbers(0, 256)) << wanted.name;
        EXPECT_EQ(reader.numbers(reader.count() - 201, 77), ElementReader(wanted).numbers(55, 77)) << wanted.name;
    }
}

TEST(Gguf, NewerAndBigEndianBlocksHaveTheirMeans) {
    const auto meansOf = [](const char* file) {
        Progress progress;
        std::vector<float> means;
        for (const TensorFindings& each : surveyTensors(*loadData(file), progress))
            means.push_back(static_cast<float>(each.statistics.value_or(Statistics()).mean()));
        return means;
    };
    const auto near = [](const std::vector<float>& means) {
        return testing::Pointwise(testing::FloatNear(1e-7F), means);
    };
    EXPECT_THAT(meansOf("gguf/newer_blocks.gguf"), near({0.01802572F, 0.02411524F, 0.01024723F}));
    EXPECT_THAT(meansOf("gguf/big_endian_blocks.gguf"), near({0.01566709F, 0.01799833F, 0.02410872F}));
}

TEST(Gguf, TellsTheBitsOfTheModelOfEachTypeAndOfEachLayer) {
    const auto model = loadData("gguf/llama_q8_0.gguf");
    EXPECT_EQ(describeType(tensorNamed(*model, "blk.0.attn_k.weight")), "q8_0[16,32]");
    EXPECT_EQ(bitsPerWeight(tensorNamed(*model, "blk.0.attn_k.weight")), 8.5);
    EXPECT_EQ(model->nodes.front().name, "token_embd");
    EXPECT_EQ(model->nodes.at(1).name, "blk.0.attn_norm");
    EXPECT_EQ(model->nodes.back().name, "output");
    // 6,656 weights of 8.5 bits and 96 of 32; of those, 6,144 and 64 are in the layer.
    EXPECT_THAT(summarize({*model}),
                testing::AllOf(ContainsRegex("Model .* 8.83\n"), ContainsRegex("q8_0 .* 8.50\n"),
                               ContainsRegex("blk.0 .* 8.74\n"), ContainsRegex("llama.attention.head_count +4\n")));
}

std::string ggufWithVocabulary(std::string_view lastToken) {
    constexpr std::uint64_t kTokens = 5000;
    std::string tokens = GgufWriter::bytesOf(8) + GgufWriter::bytesOf(kTokens);
    for (std::uint64_t token = 1; token < kTokens; ++token) tokens += GgufWriter::text(std::to_string(token));
    return GgufWriter().key("tokenizer.ggml.tokens", 9, tokens + GgufWriter::text(lastToken)).number("after", 7).file();
}

TEST(Gguf, ALongArrayIsCutAndStillCompared) {
    const auto model = loadBytes(ggufWithVocabulary("a"));
    const Attributes& keys = model->graphs.at(0).attributes;
    EXPECT_EQ(attributeText(*model, keys, "after"), "7");
    const Attributes& tokens = *keys.at(0).value.as<Attributes>();
    EXPECT_EQ(attributeText(*model, tokens, "Length"), "5000");
    EXPECT_EQ(findAttribute(tokens, "First items")->as<DatumList>()->size(), 1000U);
    EXPECT_TRUE(isCalledSame(model, ggufWithVocabulary("a")));
    EXPECT_THAT(differenceLines(compared(model, loadBytes(ggufWithVocabulary("b")))),
                ElementsAre(HasSubstr("tokenizer.ggml.tokens")));
}

TEST(Gguf, AnyFileOfASplitModelOpensAllOfIt) {
    const TemporaryFolder folder;
    const auto write = [&](std::uint32_t index, const std::string& name) {
        GgufWriter split;
        if (index == 0) split.string("general.name", "whole");
        split.number("split.no", index).number("split.count", 3).floats("w" + std::to_string(index), {1}, {1});
        return folder.write(name, split.file());
    };
    write(0, "m-00001-of-00003.GGUF");
    const std::string second = write(1, "m-00002-of-00003.GGUF");
    EXPECT_THAT(loadFile(second)->warnings, ElementsAre(HasSubstr("m-00003-of-00003.GGUF")));
    write(1, "m-00003-of-00003.GGUF");
    EXPECT_THAT(loadFile(second)->warnings, ElementsAre(HasSubstr("not file 3 of 3")));
    write(2, "m-00003-of-00003.GGUF");
    for (const std::string& path : {second, folder.path()}) {
        const auto model = loadFile(path);
        EXPECT_EQ(model->tensors.size(), 3U);
        EXPECT_EQ(propertyText(*model, "general.name"), "whole");
        EXPECT_TRUE(model->warnings.empty() && model->choices.empty());
    }
    const auto renamed = loadFile(write(1, "renamed.gguf"));
    EXPECT_EQ(renamed->tensors.size(), 1U);
    EXPECT_THAT(renamed->warnings, ElementsAre(HasSubstr("file 2 of 3")));
}

TEST(Gguf, ATensorThatCannotBeReadCostsOnlyItself) {
    const std::string file = GgufWriter()
                                 .tensor("future", {2, 64}, 999, std::string(64, 'x'))
                                 .tensor("ragged", {2, 5}, 8, std::string(34, 'x'))
                                 .floats("fine", {2}, {1, 2})
                                 .file();
    const auto model = loadBytes(file);
    EXPECT_EQ(describeType(tensorNamed(*model, "future")), "type_999[2,64]");
    EXPECT_EQ(tensorNamed(*model, "future").storedByteCount(), 64U);
    EXPECT_THAT(ElementReader(tensorNamed(*model, "fine")).numbers(0, 2), ElementsAre(1, 2));
    EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("999"), HasSubstr("ragged")));
    for (std::size_t size = 4; size < file.size(); ++size)
        EXPECT_THAT(refusalOf(file.substr(0, size)), HasSubstr("truncated")) << size;
}

TEST(Gguf, ADamagedHeaderIsRefusedWithItsCause) {
    EXPECT_THAT(refusalOf("GGUF" + GgufWriter::bytesOf(9) + std::string(16, '\0')), HasSubstr("Version 9"));
    EXPECT_THAT(refusalOf(GgufWriter().key("a", 77, "").file()), HasSubstr("unknown type 77"));
    EXPECT_THAT(refusalOf(GgufWriter().number("general.alignment", 0).floats("w", {1}, {1}).file()),
                HasSubstr("alignment"));
    std::string nested;
    for (int level = 0; level < 1000; ++level) nested += GgufWriter::bytesOf(9) + GgufWriter::bytesOf<std::uint64_t>(1);
    EXPECT_THAT(refusalOf(GgufWriter().key("a", 9, nested).file()), HasSubstr("which is the limit"));
    EXPECT_THAT(refusalOf("GGUF files are on the hub."), HasSubstr("not a model"));
}

} // namespace
} // namespace netlens::test
