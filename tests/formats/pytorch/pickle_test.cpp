#include "core/model/describe.h"
#include "formats/pytorch/pickle/describer.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

#include <random>

namespace netlens::pickle {
namespace {

Pickle unpickled(std::string bytes) {
    return {Bytes::owning(std::move(bytes)), Progress()};
}

std::string shownPickle(std::string bytes, std::size_t limit = 200) {
    const Progress progress;
    ModelBuilder builder;
    TensorReader tensors({}, builder, progress);
    const Pickle pickle = unpickled(std::move(bytes));
    return describeDatum(builder.model(), Describer(tensors).describe(pickle.root(), "x"), limit);
}

std::string samplePickle(int protocol) {
    return test::readData(fmt::format("pickle/protocol{}.pkl", protocol));
}

TEST(Pickle, ReadsEveryProtocolAlike) {
    for (int protocol = 0; protocol <= 5; ++protocol) {
        EXPECT_EQ(shownPickle(samplePickle(protocol)), R"({a: [1, "-1180591620717411303424", 2.5, None, True], )"
                                                       R"(b: ["é\x0a🙂", "b'\xff'"], c: [7], d: …})")
            << protocol;
    }
}

TEST(Pickle, KeepsCallsAsData) {
    const Pickle pickle = unpickled("c__builtin__\nthing\n(K\1tR(K\2e(Vk\nK\3u}Vs\nK\4sb.more");
    const Value object = pickle.root();
    EXPECT_EQ(object.className(), "builtins.thing");
    EXPECT_EQ(object.arguments()[0].integer(), 1);
    EXPECT_EQ(object[0].integer(), 2);
    EXPECT_EQ(object.find("k").integer(), 3);
    EXPECT_EQ(object.state().find("s").integer(), 4);
    EXPECT_THAT(pickle.globals(), testing::ElementsAre(Global{"builtins", "thing"}));
    EXPECT_EQ(shownPickle("(Vx\nia\nb\n."), "a.b(\"x\")");
    EXPECT_EQ(shownPickle("(ca\nb\nS'\\x41\\''\no."), "a.b(\"A'\")");
}

TEST(Pickle, DecodesLongBytesOnlyWhenAsked) {
    constexpr std::uint32_t kCount = 1U << 20U;
    std::string bytes = std::string("c_codecs\nencode\n(X") + '\0' + '\0' + '\x20' + '\0';
    for (std::uint32_t index = 0; index < kCount; ++index) bytes += "\xc3\xa9";
    const Pickle pickle = unpickled(bytes + "Vlatin1\ntR.");
    EXPECT_TRUE(pickle.root().bytes().missing());
    EXPECT_TRUE(pickle.root().bytes(kCount).readAll() == std::string(kCount, '\xe9'));
}

TEST(Pickle, SharedValuesDoNotMultiply) {
    std::string doubling = "K\1";
    for (int level = 0; level < 200; ++level) doubling += "2\x86";
    EXPECT_LT(shownPickle(doubling + ".", SIZE_MAX).size(), 1'000'000U);

    std::string copying = "cbuiltins\nlist\nq\1((" + std::string(20'000, 'N') + "ltq\2";
    for (int copy = 0; copy < 20'000; ++copy) copying += "h\1h\2R";
    EXPECT_THROW(unpickled(copying + "."), Error);
}

TEST(Pickle, RefusesEveryCutAndSurvivesDamage) {
    std::mt19937 random(3);
    for (int protocol = 0; protocol <= 5; ++protocol) {
        const std::string whole = samplePickle(protocol);
        for (std::size_t size = 0; size < whole.size(); ++size) EXPECT_THROW(unpickled(whole.substr(0, size)), Error);
        for (int round = 0; round < 300; ++round) {
            std::string damaged = whole;
            damaged[random() % whole.size()] = whole[random() % whole.size()];
            try {
                EXPECT_FALSE(shownPickle(damaged).empty());
            } catch (const Error& error) {
                EXPECT_THAT(error.what(), testing::HasSubstr("pickle"));
            }
        }
    }
}

} // namespace
} // namespace netlens::pickle
