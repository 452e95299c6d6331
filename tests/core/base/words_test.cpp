#include "core/base/words.h"

#include <gtest/gtest.h>

namespace netlens {

TEST(Words, MatchWholeNamesOrTheirOpenEnds) {
    constexpr std::string_view kWords = "add conv* *_norm *pool*";
    for (const char* name : {"add", "conv", "conv2d", "layer_norm", "max_pool2d", "pool"})
        EXPECT_TRUE(matchesAnyWord(kWords, name)) << name;
    for (const char* name : {"", "ad", "addmm", "Add", "deconv", "layer_norm_", "poo"})
        EXPECT_FALSE(matchesAnyWord(kWords, name)) << name;
}

TEST(Words, MayIgnoreCaseAndUnderscores) {
    EXPECT_TRUE(matchesAnyWord("Relu LeakyRelu", "leaky_ReLU", Spelling::Loose));
    EXPECT_TRUE(matchesAnyWord("*Fill", "given_tensor_fill", Spelling::Loose));
    EXPECT_FALSE(matchesAnyWord("Relu LeakyRelu", "relu6", Spelling::Loose));
}

} // namespace netlens
