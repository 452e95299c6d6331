#include "core/io/json_datum.h"
#include "core/io/json_stream.h"
#include "core/model/builder.h"
#include "core/model/describe.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

namespace netlens::test {
namespace {

TEST(Json, ReadsWhatPythonWrites) {
    const JsonDocument document("\xEF\xBB\xBF"
                                R"({"a": -Infinity, "b": NaN, "c": 9223372036854775807, "d": "NaN \" 1",
        "e": 123456789012345678901234567890, "f": "\udc80 \ud83d\ude42", "g": "12", "h": [1, 2.5, null, true]})");
    const Json root = document.root();
    EXPECT_EQ(root["a"].real(), -INFINITY);
    EXPECT_TRUE(std::isnan(root["b"].real().value_or(0)));
    EXPECT_EQ(root["c"].integer(), INT64_MAX);
    EXPECT_EQ(root["d"].string(), "NaN \" 1");
    EXPECT_EQ(root["e"].string(), "123456789012345678901234567890");
    EXPECT_EQ(root["f"].string(), "\\udc80 🙂");
    EXPECT_EQ(root["g"].integer(), 12);
    EXPECT_EQ(JsonDocument("7.0").root().integer(), 7);
    EXPECT_FALSE(JsonDocument("7.5").root().integer());
    EXPECT_TRUE(root["absent"]["deeper"].items().empty());
    ModelBuilder builder;
    EXPECT_EQ(describeDatum(builder.model(), datumOf(root["h"], builder)), "[1, 2.5, None, True]");
    EXPECT_THROW(JsonDocument(R"({"a": [1, )"), Error);
}

std::vector<std::string> streamedItems(const std::string& text) {
    Progress progress;
    JsonStream stream(Bytes::owning(text), progress);
    std::vector<std::string> items;
    stream.members([&](std::string_view key) {
        if (key != "items") return static_cast<void>(items.emplace_back(stream.value().root().string()));
        stream.batches([&](Json batch) {
            for (const Json item : batch.items()) items.emplace_back(item["text"].string());
        });
    });
    return items;
}

TEST(JsonStream, CutsOnlyBetweenValues) {
    std::mt19937 random(2);
    std::vector<std::string> expected = {"a, b"};
    std::string text = "{\"fir:st\" : \"a, b\",\r\n \"items\": [";
    for (int index = 0; index < 9000; ++index) {
        std::string& item = expected.emplace_back();
        text += index == 0 ? R"({"text": ")" : R"(, {"more": [{}, Infinity], "text": ")";
        for (auto length = index == 4000 ? 400'000 : random() % 90; length > 0; --length) {
            item += "\\\\\"[]{},:x"[random() % 10];
            if (item.back() == '\\' || item.back() == '"') text += '\\';
            text += item.back();
        }
        text += "\"}";
    }
    expected.emplace_back("end");
    EXPECT_TRUE(streamedItems(text + "], \"last\": \"end\"}") == expected);
}

TEST(JsonStream, ALargeDocumentKeepsItsOrderAndItsErrors) {
    std::vector<std::string> expected;
    std::string text = R"({"items": [)";
    while (text.size() < 9'000'000) {
        expected.push_back(std::to_string(expected.size()) + std::string(200, ','));
        text += R"({"text": ")" + expected.back() + R"("}, )";
    }
    expected.insert(expected.end(), {"last", "after"});
    EXPECT_TRUE(streamedItems(text + R"({"text": "last"}], "next": "after"})") == expected);
    EXPECT_THROW(streamedItems(text), Error);
    EXPECT_THROW(streamedItems(text + "{]]}"), Error);
}

TEST(JsonStream, RefusesEveryCut) {
    const std::string text = R"({"a": "b", "items": [{"text": "c"}, {"text": "d"}], "items": []})";
    EXPECT_THAT(streamedItems(text), testing::ElementsAre("b", "c", "d"));
    for (std::size_t size = 0; size < text.size(); ++size) EXPECT_THROW(streamedItems(text.substr(0, size)), Error);
}

} // namespace
} // namespace netlens::test
