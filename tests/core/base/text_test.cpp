#include "core/base/natural_order.h"
#include "core/base/text.h"

#include <gtest/gtest.h>

namespace netlens {

TEST(Text, EscapesWhatCouldActInATerminal) {
    EXPECT_EQ(printable("a\x1b[2J\n模型"), "a\\x1b[2J\\x0a模型");
    EXPECT_EQ(printable("\xff\xc0\xaf"), "\\xff\\xc0\\xaf");
    EXPECT_EQ(printableLines("a\n\tb\r"), "a\n\tb\\x0d");
    EXPECT_EQ(validUtf8("a\n\xed\xa0\x80"), "a\n\\xed\\xa0\\x80");
}

TEST(Text, ElidesBetweenCharacters) {
    EXPECT_EQ(elided("模型模型", 4), "模型模型");
    EXPECT_EQ(elided("模型模型", 3), "模型…");
}

TEST(Text, NumbersInNamesSortByValue) {
    EXPECT_LT(naturalKey("layers.2.weight"), naturalKey("layers.10.bias"));
    EXPECT_LT(naturalKey("layers.10"), naturalKey("layers.10.bias"));
    EXPECT_LT(naturalKey("layers.10"), naturalKey("layers.norm"));
}

TEST(Text, PrintsThreeDigitsWithAUnit) {
    EXPECT_EQ(formatCount(999), "999");
    EXPECT_EQ(formatCount(11'689'512), "11.7 M");
    EXPECT_EQ(formatCount(999'999), "1 M");
    EXPECT_EQ(formatBytes(1536), "1.5 KiB");
}

} // namespace netlens
