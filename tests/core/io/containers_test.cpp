#include "core/io/archive.h"
#include "core/io/json_datum.h"
#include "core/io/json_stream.h"
#include "core/io/registry.h"
#include "core/model/describe.h"
#include "tests/formats/common/protobuf/watched_bytes.h"
#include "tests/support/archives.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

namespace netlens::test {
namespace {

using testing::HasSubstr;

Archive indexOf(std::string content) {
    return Archive::open(Bytes::owning(std::move(content))).value();
}

TEST(Archive, GivesEveryEntryInEveryPacking) {
    const ArchiveFiles files = {
        {"a/b/data/0", std::string(9000, 'x')}, {"a/b/data/", ""},       {"a/b/empty", ""},
        {"__MACOSX/a/._b", "litter"},           {"a/b/data.pkl", "old"}, {"a/b/data.pkl", "new"}};
    for (const Packing packing : {Packing::Stored, Packing::Deflated, Packing::Zip64, Packing::Tar}) {
        const Archive archive = indexOf(makeArchive(files, packing));
        EXPECT_EQ(archive.topFolder(), "a/b/");
        EXPECT_EQ(archive.entries().size(), 3U);
        EXPECT_EQ(archive.under("data/").size(), 1U);
        EXPECT_EQ(archive.require("data/0").readAll(), files[0].second);
        EXPECT_EQ(archive.require("data.pkl").readAll(), "new");
        EXPECT_TRUE(archive.contains("empty"));
        EXPECT_FALSE(archive.contains("data"));
        EXPECT_THROW(static_cast<void>(archive.require("other")), Error);
    }
}

// The next four pin what libarchive does without promising it.

TEST(Archive, FindsTheDataBehindHeadersOfAnyLength) {
    for (const Packing packing : {Packing::Stored, Packing::Deflated, Packing::Zip64, Packing::Tar}) {
        ArchiveFiles files;
        for (const std::size_t length : {1, 99, 101, 4000, 4096, 9000})
            files.emplace_back(std::string(length, 'n'),
                               std::string(length + 5, static_cast<char>('a' + files.size())));
        const Archive archive = indexOf(makeArchive(files, packing));
        for (const auto& [name, content] : files) EXPECT_EQ(archive.require(name).readAll(), content) << name.size();
    }
}

TEST(Archive, TellsEachEntrysMethodOfCompression) {
    std::string zip = makeArchive({{"first", "one"}, {"second", "two"}});
    constexpr char kBzip2 = 12;
    zip[zip.find("PK\3\4") + 8] = zip[zip.find("PK\1\2") + 10] = kBzip2;
    const Archive archive = indexOf(zip);
    EXPECT_THROW(static_cast<void>(archive.require("first").readAll()), Error);
    EXPECT_EQ(archive.require("second").readAll(), "two");
}

TEST(Archive, GivesNamesThatAreNotAsciiInAnyLocale) {
    std::string zip = makeArchive({{"abc", "x"}});
    constexpr char kUtf8Flag = 8;
    zip[zip.find("PK\3\4") + 7] = zip[zip.find("PK\1\2") + 9] = kUtf8Flag;
    for (std::size_t at = zip.find("abc"); at != std::string::npos; at = zip.find("abc")) zip.replace(at, 3, "模");
    EXPECT_EQ(indexOf(zip).require("模").readAll(), "x");
}

TEST(Archive, IndexesWithoutReadingOrCheckingTheContent) {
    std::string zip = makeArchive({{"weights", std::string(4'000'000, 'w')}});
    zip[zip.size() / 2] = 'x';
    const auto watched = std::make_shared<test::WatchedFile>(zip);
    const Archive archive = Archive::open({watched, zip.size()}).value();
    EXPECT_LT(watched->bytesRead(), 100'000U);
    EXPECT_NE(archive.require("weights").readAll().find('x'), std::string::npos);
}

TEST(Archive, AStrayFileDoesNotMoveTheTopFolder) {
    for (const char* version : {"a/m/version", "a/m/.data/version"}) {
        const Archive archive = indexOf(makeArchive(
            {{"README.md", "x"}, {"z/notes", "y"}, {version, "3"}, {"a/m/extra/version", ""}, {"a/m/data.pkl", "p"}}));
        EXPECT_EQ(archive.topFolder(), "a/m/");
        EXPECT_EQ(archive.require("data.pkl").readAll(), "p");
        EXPECT_EQ(archive.entries().size(), 3U);
        ASSERT_EQ(archive.strays().size(), 2U);
        EXPECT_EQ(archive.strays().back().name, "z/notes");
    }
    EXPECT_EQ(indexOf(makeArchive({{"a/version", "3"}, {"b/version", "3"}})).topFolder(), "");
}

TEST(Archive, ReadsALongDeflatedEntryInAnyOrder) {
    std::mt19937 random(1);
    std::string content;
    while (content.size() < 9'000'000) content += std::to_string(random()) + std::string(300, ' ');
    const Bytes entry = indexOf(makeArchive({{"a", content}}, Packing::Deflated)).require("a");
    for (int round = 0; round < 30; ++round) {
        const std::size_t offset = random() % (content.size() - 100'000);
        const std::size_t size = random() % 100'000;
        ASSERT_TRUE(entry.slice(offset, size).readAll() == content.substr(offset, size)) << offset;
    }
    EXPECT_TRUE(entry.readAll() == content);
}

TEST(Archive, OpensAnArchiveInsideAnother) {
    const std::string inner = makeArchive({{"top/x", "1"}, {"top/y", "2"}});
    const Archive outer = indexOf(makeArchive({{"inner.zip", inner}, {"z", "3"}}, Packing::Deflated));
    EXPECT_EQ(Archive::open(outer.require("inner.zip")).value().require("y").readAll(), "2");
    EXPECT_FALSE(Archive::open(outer.require("z")));
}

TEST(Archive, RefusesEveryCutOfAZipThatHoldsAZip) {
    const std::string whole = makeArchive({{"a", "1"}, {"inner.zip", makeArchive({{"x", "1"}})}, {"b", "2"}});
    for (std::size_t size = 4; size < whole.size(); ++size) EXPECT_THROW(indexOf(whole.substr(0, size)), Error) << size;
}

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

TEST(Registry, NamesWhatARefusedFileIs) {
    const std::string zip = makeArchive({{"notes.txt", "Pack a towel."}});
    EXPECT_THAT(refusalOf(""), HasSubstr("empty"));
    EXPECT_THAT(refusalOf("\n<!DOCTYPE HTML><title>Sign in</title>"), HasSubstr("web page"));
    EXPECT_THAT(refusalOf("version https://git-lfs.github.com/spec/v1\nsize 1\n"), HasSubstr("Git LFS"));
    EXPECT_THAT(refusalOf(R"({"hidden_size": 8})"), HasSubstr("JSON file holds no model"));
    EXPECT_THAT(refusalOf("\x1f\x8b\x08 and more"), HasSubstr("unpack"));
    EXPECT_THAT(refusalOf(zip), HasSubstr("archive holds no model"));
    EXPECT_THAT(refusalOf(zip.substr(0, 60)), HasSubstr("truncated"));
}

template <typename Failure>
struct FailingFormat : Format {
    [[nodiscard]] Match match(const Source&) const override { return Match::Certain; }
    void read(const Source&, LoadContext&, ModelBuilder&) const override { throw Failure(); }

    static void load() {
        FormatRegistry registry;
        registry.add(std::make_unique<FailingFormat>());
        Progress progress;
        LoadContext context({}, progress);
        static_cast<void>(registry.load(Bytes::owning("x"), context));
    }
};

TEST(Registry, TurnsEveryFailureButCancellingIntoAnError) {
    EXPECT_THROW(FailingFormat<std::bad_alloc>::load(), Error);
    EXPECT_THROW(FailingFormat<std::bad_cast>::load(), Error);
    EXPECT_THROW(FailingFormat<Cancelled>::load(), Cancelled);
}

} // namespace
} // namespace netlens::test
